import Learning
import SQLite
import Strokes
import UnicodeText

extension Selection {
  /// A part, and how it is studied.
  package struct Member {
    package let part: DeckPart
    package let settings: Settings
    /// The stroke book, if the part's cards are handwritten. Only cards whose characters the book has are written.
    let strokes: StrokeBook?
    /// For each direction that any of the part's cards is studied in, whether that is answer-first.
    let directions: [Bool]
    /// The part's place in a day that takes decks one after another.
    package var turn: Int = 0
    /// The part's cards that are in a filtered deck, if it is selected only for those. No total counts them.
    package var visitors: Verdicts?
    let leechMisses: Int
    let foldedName: String

    package init(_ part: DeckPart, settings: Settings = Settings(), strokes: StrokeBook? = nil) {
      (self.part, self.settings, self.strokes) = (part, settings, strokes)
      directions = settings.isAnswerFirst ? [true] : settings.isBothWays || strokes != nil ? [false, true] : [false]
      leechMisses = settings.leechMisses
      foldedName = part.name.caseFolded
    }

    var facings: [TodaysAnswers.Facing] { directions.map { TodaysAnswers.Facing(part: part.key, isReversed: $0) } }

    /// Whether the cards that are written face answer-first, and the others question-first.
    var isSplit: Bool { directions.count > 1 && !settings.isBothWays }

    /// SQL for whether a row of `cards` is answer-first in the direction that it is studied in first.
    var startsReversed: String { isSplit ? "has_strokes(word)" : directions[0] ? "1" : "0" }

    /// SQL for whether lists and queries show the answer-first schedule of `c`, a row of `cards`. They do once it has one,
    /// if it is studied only that way or is due sooner that way. Nil if the part is studied only question-first.
    var goesByReversed: String? {
      guard directions != [false] else { return nil }
      let condition = isSplit ? "has_strokes(word)" : directions[0] ? "1" : "(c.due IS NULL OR due_reversed < c.due)"
      return "due_reversed IS NOT NULL AND " + condition
    }

    /// Returns SQL for a card's due day in the direction that it is studied in first, or in the other.
    func dueDay(isOtherWay: Bool = false) -> String {
      let (own, other) = (
        Selection.dueColumn(directions[0] != isOtherWay), Selection.dueColumn(directions[0] == isOtherWay)
      )
      return isSplit ? "iif(has_strokes(word), \(other), \(own))" : own
    }

    /// Returns an SQL condition, starting with `AND`, that a card is studied in this direction. Empty unless `isSplit`.
    func facing(_ isReversed: Bool) -> String { isSplit ? " AND \(isReversed ? "" : "NOT ")has_strokes(word)" : "" }
  }

  static func dueColumn(_ isReversed: Bool) -> String { isReversed ? "due_reversed" : "due" }

  /// Returns the handle of a member's card, in the direction that it is studied in first.
  func handle(_ key: Int, of member: Member) throws -> CardHandle {
    guard member.isSplit else { return CardHandle(key: key, isReversed: member.directions[0]) }
    let isWritten = try database.integer("SELECT has_strokes(word) FROM cards WHERE key = ?", .integer(key)) == 1
    return CardHandle(key: key, isReversed: isWritten)
  }
}
