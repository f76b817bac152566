import Platform
import UnicodeText

/// All that was guessed about a file. It is stored when the file is first used, so that a change to one card never
/// changes how the others are read.
package struct Layout: Equatable, Sendable {
  /// What a format guesses about a file as a whole. The names are stored.
  package enum Fact: String, Sendable {
    case separator, cardSeparator, cells, bullets, unmarkedCards, inlineCards, inlineProperties, askingDepth,
      answerLabels, asksInHeadings, asksInSummaries, opener, closer, rule, angles
  }

  /// How a table's cells are to be taken.
  package enum Markup: String, Sendable {
    case plain, html, markdown
    /// HTML only in a cell that plainly holds it, so that one `<b>` does not cost another cell its `a<b`.
    case taggedCells
    /// Like `taggedCells`, but a cell that has entities and no tags is HTML too.
    case someHTML
  }

  /// How a question bank says which choice is right.
  package enum AnswerKey: String, Sendable {
    case text, letter, fromZero, fromOne
    /// Each choice is itself marked as right or wrong.
    case mark
    /// The choices are the wrong ones, and the answer stands apart from them.
    case apart
  }

  package struct Table: Equatable, Sendable {
    /// The table's sheet, list or note type. Nil for a table in a page of notes, where tables come and go.
    package var place: String?
    /// The names in the header; nil if the table has no header.
    package var names: [String]?
    /// How many rows of several cells stand above the header.
    package var titles: Int = 0
    /// Each column's role; nil for a column that has always been empty.
    package var roles: [ParsedDeck.Role?] = []
    /// How many cells the table's rows usually have.
    package var width: Int = 2
    /// The columns that name pictures or sounds, and those of tags that are shown on the back too.
    package var media: [Int] = []
    package var shownTags: [Int] = []
    package var markup: Markup = .plain
    package var key: AnswerKey?
    /// The separator between the choices, if one cell holds them all.
    package var choiceSeparator: String?

    package init(place: String?, names: [String]?) { (self.place, self.names) = (place, names) }

    package subscript(role: ParsedDeck.Role) -> Int? { roles.firstIndex(of: role) }

    package var columns: [ParsedDeck.Column] {
      roles.indices.map { ParsedDeck.Column(name: names?[safe: $0]?.nonEmpty, role: roles[$0] ?? .ignored) }
    }
  }

  /// The format that picks the reader. That reader may also read related formats.
  package var format: DeckFormat
  package var facts: [Fact: String] = [:]
  package var tables: [Table] = []

  package init(format: DeckFormat) { self.format = format }
}

/// Why the learner should look at how a file is read.
package enum Doubt: Equatable, Sendable {
  /// The guess is the best of several.
  case unsure
  /// Nothing in a question bank shows whether its numeric answers count the choices from 0, from 1, or not at all.
  case firstChoice
  /// The stored layout no longer fits, for this reason, and the cards are those of a new guess.
  case misfit(String)

  /// Whether the cards could be wrong without looking so, and must wait until the learner confirms them.
  package var withholdsCards: Bool { self != .unsure }

  /// Throws if this doubt withholds the cards. It is for callers that cannot ask the learner.
  package func refuseCards(of file: String) throws(Failure) {
    switch self {
    case .unsure: return
    case .firstChoice:
      throw Failure(
        "its answers are numbers, and nothing shows how they count the choices; give --first-choice 0 or 1, or none if they are the choices themselves",
        file: file)
    case .misfit(let reason):
      throw Failure(
        "no longer fits how it was read: \(reason); `kuchi check --reread` shows a new reading, and studying it offers that",
        file: file)
    }
  }
}
