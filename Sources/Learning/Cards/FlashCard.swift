import Content
import UnicodeText

/// A card's identity, which is the same in every deck and on every machine.
package struct CardID: Hashable, Comparable, Sendable, CustomStringConvertible {
  private static let reversedSuffix: String = "/r"

  package let description: String

  package init(_ text: String) { description = text }

  /// The id of a card from Anki, or from a `guid` column. A guid that kuchi exported gives its own id back.
  package init(guid: String, ordinal: Int) {
    guard let own = guid.after("kuchi-"), ordinal <= 1 else {
      self.init("\(guid):\(ordinal)")
      return
    }
    self = ordinal == 1 ? CardID(own).reversed : CardID(own)
  }

  /// The id of a card that has no guid. Histories are stored under it, so this must never change.
  package init(hashing challenge: Challenge) {
    var question = challenge.question.identifyingText
    var answer = challenge.answer.identifyingText
    for media in challenge.question.media { question += " " + media.name }
    for media in challenge.answer.media { answer += " " + media.name }
    self.init(Digest.hex(question.nfc.collapsed, joinedBy: 0x1F, answer.nfc.collapsed))
  }

  /// The guid and ordinal that give this id.
  package var guid: (guid: String, ordinal: Int) {
    let parts = description.pieces(":")
    guard parts.count > 1, let ordinal = parts.last.flatMap({ Int($0) }) else {
      return ("kuchi-\(base)", isReversed ? 1 : 0)
    }
    return (parts.dropLast().joined(separator: ":"), ordinal)
  }

  /// Whether the id comes from the card's text, and so changes when that is edited.
  package var isHash: Bool { !description.includes(":") }
  package var isReversed: Bool { description.ends(Self.reversedSuffix) }
  /// The id under which the card is studied answer-first.
  package var reversed: CardID { CardID(base.description + Self.reversedSuffix) }
  package var base: CardID { isReversed ? CardID(description.slice(0..<description.utf8.count - 2)) : self }

  package static func < (a: CardID, b: CardID) -> Bool {
    a.description.utf8.lexicographicallyPrecedes(b.description.utf8)
  }
}

/// A challenge with its identity, its place and how well it is known.
package struct FlashCard: Equatable, Sendable {
  package var id: CardID
  package var challenge: Challenge
  package var deck: String
  package var tags: [String]
  package var origin: Origin
  /// The number that the cards of one note share; nil for a card that has no siblings.
  package var note: Int?
  package var fields: NoteFields?
  package var schedule: Schedule = Schedule()

  package init(
    id: CardID, challenge: Challenge, deck: String = "", tags: [String] = [],
    origin: Origin = Origin(), note: Int? = nil
  ) {
    self.id = id
    self.challenge = challenge
    self.deck = deck
    self.tags = tags
    self.origin = origin
    self.note = note
  }

  /// False for a card that is set aside, which is never dealt.
  package var isActive: Bool { schedule.isActive }
}
