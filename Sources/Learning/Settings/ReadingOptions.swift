/// Corrections to kuchi's guess at how a file is laid out.
package struct ReadingOptions: Hashable, Sendable {
  /// The options by the names that they have on the command line and in the settings file.
  package enum Key: String, CaseIterable, Sendable {
    /// A column's name or number.
    case question, answer, reading
    case separator
    /// `yes` or `no`.
    case header
    case encoding
  }

  private var values: [Key: String] = [:]

  package init(_ values: [Key: String] = [:]) { self.values = values }

  package subscript(key: Key) -> String? {
    get { values[key] }
    set { values[key] = newValue }
  }

  package var isEmpty: Bool { values.isEmpty }
  package var hasHeader: Bool? { values[.header].map { $0 == "yes" } }

  /// A text that is the same for the same options.
  package var fingerprint: String {
    Key.allCases.compactMap { key in values[key].map { "\(key)=\($0)" } }.joined(separator: "\n")
  }

  package func overridden(by other: ReadingOptions) -> ReadingOptions {
    ReadingOptions(values.merging(other.values) { $1 })
  }
}

/// How a file was read: its cards, the guesses that gave them, and what went wrong.
package struct DeckReading: Sendable {
  package enum Role: String, Sendable { case question, pronunciation, answer, hint, tags, id, guid, ord, deck, ignored }

  package struct Column: Equatable, Sendable {
    package var name: String?
    package var role: Role

    package init(name: String?, role: Role) { (self.name, self.role) = (name, role) }
  }

  package struct Problem: Equatable, Sendable {
    package var line: Int
    package var message: String
    /// Whether a row gave no card because of it.
    package var skipsRow: Bool

    package init(line: Int, _ message: String, skipsRow: Bool = true) {
      (self.line, self.message, self.skipsRow) = (line, message, skipsRow)
    }
  }

  package var format: String
  package var encoding: String = "UTF-8"
  package var separator: String?
  package var columns: [Column] = []
  /// A card's `deck` is its place below the file's own deck, unless `namesDecks`.
  package var cards: [FlashCard] = []
  /// Whether the file gives its cards' decks in full, as Anki's do.
  package var namesDecks: Bool = false
  /// The name that the file gives its own deck, if it does.
  package var title: String?
  package var duplicates: Int = 0
  package var problems: [Problem] = []
  /// Lines taken for titles or headings rather than cards.
  package var titleLines: [Int] = []

  package init(format: String) { self.format = format }

  package var skippedRows: Int { problems.count(where: \.skipsRow) }
}
