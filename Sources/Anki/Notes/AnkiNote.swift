import Learning
import Markup
import UnicodeText

/// An Anki note: fields of raw HTML, from which its type's templates make cards.
package struct AnkiNote: Equatable, Sendable {
  /// One card of a note: which template or cloze makes it, and where it is kept.
  package struct Card: Equatable, Sendable {
    package var ordinal: Int
    package var deck: String
    /// The colour of its flag.
    package var flag: String?

    /// Anki's, where that is known.
    package var id: Int?
    /// Its id in kuchi, where that does not follow from its note's guid and its ordinal.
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
  /// When Anki last changed it, in seconds.
  package var modified: Int = 0

  /// Known only for a note that has been read from a collection.
  package var id: Int = 0

  package init(guid: String, type: String, tags: [String], fields: [String], cards: [Card]? = nil, deck: String = "") {
    self.guid = guid
    self.type = type
    self.tags = tags
    self.fields = fields
    self.cards = cards
    self.deck = deck
  }

  /// The media that its fields name, whether or not a template shows them.
  package var mediaNames: [String] {
    let candidates = fields.filter { $0.includes("src") || $0.includes("data") || $0.includes("[sound:") }
    return candidates.flatMap { (try? HTMLText.mediaNames(in: $0)) ?? [] }
  }

  /// Whether Anki shows some of it as pictures that LaTeX has made, which no field names.
  package var hasLaTeXPictures: Bool {
    fields.contains { field in ["[latex]", "[$]", "[$$]"].contains(where: field.includes) }
  }

  /// What a person would know it by.
  package var title: String {
    let sides = fields.lazy.filter { !$0.includes("image-occlusion:") }.compactMap { try? HTMLText.render($0) }
    return sides.compactMap { $0.text.plain.collapsed.nonEmpty ?? $0.media.first?.name }.first ?? guid
  }

  /// For keeping a text that has lost to another, where a person can copy it from.
  package var asText: String {
    let lines = ["\(title.prefix(60)), in \(deck)", "Tags: " + tags.joined(separator: " ")]
    return (lines + fields.enumerated().map { "Field \($0 + 1): \($1)" }).joined(separator: "\n") + "\n\n"
  }

  package func name(of card: Card) -> CardID { card.name ?? CardID(guid: guid, ordinal: card.ordinal) }
}
