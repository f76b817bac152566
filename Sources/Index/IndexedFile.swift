import Learning
import Platform
import SQLite
import UnicodeText

/// A file as it was last read.
package struct IndexedFile {
  /// What is remembered of a file's problems.
  package struct Flaws {
    package var count: Int
    package var skippedRows: Int
    package var firstLine: Int
  }

  let key: Int
  package let path: String
  /// A text that changes when the file does; empty if the file could not be read.
  package let signature: String
  package let flaws: Flaws?
  /// For a note store, what its cards were made from, so that only later changes need be read.
  package let basis: String?
}

extension IndexedFile.Flaws {
  /// Sums up a file's problems. Gives nil if it has none, or is a note store, whose left-out cards are kept one by one.
  package init?(_ deck: ParsedDeck) {
    guard deck.format != .stored, let first = deck.problems.first(where: \.skipsRow) ?? deck.problems.first else {
      return nil
    }
    self.init(count: deck.problems.count, skippedRows: deck.skippedRows, firstLine: first.line)
  }
}

/// A source of decks, with the options that it is read with. The same files read in another way are other cards.
package struct SourceKey: Hashable {
  package let identity: String
  package let optionsKey: String

  package init(identity: String, optionsKey: String) {
    self.identity = identity
    self.optionsKey = optionsKey
  }
}

/// How far the learner has got with the sources in the index.
package struct SourceProgress: Equatable {
  package var begun: Set<SourceKey> = []
  package var withNewCards: Set<SourceKey> = []

  package init() {}
}

/// The cards that one file gives one deck.
package struct DeckPart: Hashable {
  let key: Int
  let file: Int
  package let name: String
  package let size: Int
  package let source: SourceKey
  package let path: String
  package let signature: String
  package let languages: Languages
  /// Whether the part's file is worth reading again to count the cards that will look poor.
  package let mayLookPoor: Bool
  /// Whether the part's file is a note store.
  package let isStored: Bool
  let columnNames: ColumnNaming
}

extension Languages {
  var packed: String {
    [question ?? "", answer ?? "", isJapanese ? "ja" : isChinese ? "zh" : ""].joined(separator: " ")
  }

  init(packed: String) {
    let codes = packed.pieces(" ").map(\.nonEmpty)
    self.init(
      question: codes[0], answer: codes[safe: 1] ?? nil, isJapanese: codes.last == "ja", isChinese: codes.last == "zh")
  }
}

/// What the index holds.
extension DeckIndex {
  package func files(of source: SourceKey) throws -> [IndexedFile] {
    let sql =
      "SELECT key, path, signature, problems, skipped, first_line, basis FROM files WHERE source = ? AND options = ?"
    return try database.all(sql, .text(source.identity), .text(source.optionsKey)) { row in
      let flaws = IndexedFile.Flaws(count: row.integer(3), skippedRows: row.integer(4), firstLine: row.integer(5))
      return IndexedFile(
        key: row.integer(0), path: row.text(1), signature: row.text(2), flaws: flaws.count > 0 ? flaws : nil,
        basis: row.optionalText(6))
    }
  }

  /// The parts of every file that can be read.
  package func parts() throws -> [DeckPart] { try parts(where: "signature != ''", values: []) }

  /// Returns the parts that one file had when it could last be read.
  package func parts(of file: IndexedFile) throws -> [DeckPart] {
    try parts(where: "parts.key >= ? AND parts.key < ?", values: Keys.parts(ofFile: file.key).bounds)
  }

  /// Returns a card's place in the part's file, or nil if the file has no such card.
  package func place(of id: CardID, in part: DeckPart) throws -> Int? {
    let keys = try database.all("SELECT key FROM cards WHERE hash = ?", .integer(Keys.hash(of: id))) {
      Keys.place(of: $0.integer(0))
    }
    return keys.first { $0.file == part.file }?.place
  }

  package func leftOut(of source: SourceKey) throws -> [ParsedDeck.LeftOut] {
    try files(of: source).flatMap { file in
      let keys = Keys.cards(ofFile: file.key)
      return try database.all(
        "SELECT key, deck, message FROM left_out WHERE key >= ? AND key < ?", .integer(keys.lowerBound),
        .integer(keys.upperBound)
      ) { ParsedDeck.LeftOut(place: $0.integer(0) - keys.lowerBound, deck: $0.text(1), message: $0.text(2)) }
    }
  }

  package func ids(in file: IndexedFile) throws -> [CardID] {
    var ids: [CardID] = []
    try database.scan(
      "SELECT id FROM cards WHERE key >= ? AND key < ? ORDER BY key", Keys.cards(ofFile: file.key).bounds
    ) { row in
      ids.append(CardID(row.text(0)))
      return true
    }
    return ids
  }

  func parts(where condition: String, values: [Value]) throws -> [DeckPart] {
    let sql = """
      SELECT parts.key, file, name, size, source, options, path, signature, languages, rich, names, basis IS NOT NULL
      FROM parts JOIN files ON files.key = file WHERE \(condition)
      """
    var parts: [DeckPart] = []
    try database.scan(sql, values) { row in
      parts.append(
        DeckPart(
          key: row.integer(0), file: row.integer(1), name: row.text(2), size: row.integer(3),
          source: SourceKey(identity: row.text(4), optionsKey: row.text(5)), path: row.text(6), signature: row.text(7),
          languages: Languages(packed: row.text(8)), mayLookPoor: row.flag(9), isStored: row.flag(11),
          columnNames: ColumnNaming(packed: row.text(10))))
      return true
    }
    return parts
  }
}

extension Range<Int> {
  /// The range's ends, as the values to bind to `key >= ? AND key < ?`.
  var bounds: [Value] { [.integer(lowerBound), .integer(upperBound)] }
}
