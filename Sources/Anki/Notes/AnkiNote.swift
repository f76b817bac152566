import Learning
import Markup
import UnicodeText

/// An Anki note: fields of raw HTML, from which its type's templates make cards.
package struct AnkiNote: Equatable, Sendable {
  /// One card of a note: which template or cloze makes it, and where it is kept.
  package struct Card: Equatable, Sendable {
    package var ordinal: Int
    package var deck: String
    /// The name of the colour of the card's flag.
    package var flag: String?

    /// The card's id in Anki, if known.
    package var id: Int?
    /// The card's id in kuchi, where that does not follow from its note's guid and its ordinal.
    package var name: CardID?

    package init(ordinal: Int, deck: String, flag: String? = nil, id: Int? = nil) {
      (self.ordinal, self.deck, self.flag, self.id) = (ordinal, deck, flag, id)
    }
  }

  package var guid: String
  package var type: String
  package var tags: [String]
  package var fields: [String]
  /// The cards present; nil where the source does not say, and the templates decide.
  package var cards: [Card]?
  package var deck: String
  /// When Anki last changed the note, in seconds.
  package var modified: Int = 0

  /// The note's id in Anki. It is 0 unless the note has been read from a collection.
  package var id: Int = 0

  package init(guid: String, type: String, tags: [String], fields: [String], cards: [Card]? = nil, deck: String = "") {
    self.guid = guid
    self.type = type
    self.tags = tags
    self.fields = fields
    self.cards = cards
    self.deck = deck
  }

  /// The media that the fields name, whether or not a template shows them.
  package var mediaNames: [String] {
    let candidates = fields.filter { $0.includes("src") || $0.includes("data") || $0.includes("[sound:") }
    return candidates.flatMap { (try? HTMLText.mediaNames(in: $0)) ?? [] }
  }

  /// Whether Anki shows some of the note as pictures made by LaTeX, which no field names.
  package var hasLaTeXPictures: Bool {
    fields.contains { field in ["[latex]", "[$]", "[$$]"].contains(where: field.includes) }
  }

  /// A name for the note in messages: the words or the media of its first field that has any, or else its guid.
  package var title: String {
    let sides = fields.lazy.filter { !$0.includes("image-occlusion:") }.compactMap { try? HTMLText.render($0) }
    return sides.compactMap { $0.text.plain.collapsed.nonEmpty ?? $0.media.first?.name }.first ?? guid
  }

  /// The note as plain text, which is kept when it loses a merge so that a person can copy from it.
  package var asText: String {
    let lines = ["\(title.prefix(60)), in \(deck)", "Tags: " + tags.joined(separator: " ")]
    return (lines + fields.enumerated().map { "Field \($0 + 1): \($1)" }).joined(separator: "\n") + "\n\n"
  }

  package func name(of card: Card) -> CardID { card.name ?? CardID(guid: guid, ordinal: card.ordinal) }
}
