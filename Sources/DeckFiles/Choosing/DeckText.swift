import Learning
import Platform
import UnicodeText

/// A file's text with its path and reading options, which each `TextFormat` examines and reads.
final class DeckText {
  private static let openingLines: Int = 400

  let text: String
  let path: String
  let reading: Reading
  let suffix: String
  /// The file's first lines, without the links of any table of contents.
  let opening: [String]
  /// The lines of `opening` that are not blank.
  let sample: [String]
  private var source: SourceLines?

  init(_ text: String, path: String, reading: Reading) {
    (self.text, self.path, self.reading) = (text, path, reading)
    suffix = Path.suffix(of: path)
    var (lines, start): ([String], Int) = ([], 0)
    while lines.count < Self.openingLines, start <= text.utf8.count {
      let line = text.slice(start..<(text.offset(of: "\n", from: start) ?? text.utf8.count))
      if !line.includes("](#") || line.begins("#") { lines.append(line) }
      start += line.utf8.count + 1
    }
    opening = lines
    sample = opening.filter { !$0.trimmed.isEmpty }
  }

  var options: ReadingOptions { reading.options }
  var isNamed: Bool { reading.isNamed }
  /// Whether only text that is marked as a card counts. A note found in a folder is full of lists, tables and headings
  /// that were never meant as cards.
  var givesOnlyMarkedCards: Bool {
    !isNamed && !reading.acceptsBestGuess && options[.format] == nil && (isCalledMarkdown || suffix == "org")
  }
  var chosenFormat: DeckFormat? { options[.format].flatMap(DeckFormat.init(named:)) }
  var isCalledMarkdown: Bool { DeckFile.isMarkdown(path) }
  var isCalledTable: Bool { suffix == "csv" || suffix == "tsv" }
  /// Whether most sampled lines contain a tab. A tab that only indents a line does not count.
  var isMostlyTabbed: Bool { sample.count { $0.trimmed.includes("\t") } * 2 > sample.count }
  /// Whether the file could be someone's notes: it is named as Markdown, or shows no sign of being a table.
  var mayBeNotes: Bool { isCalledMarkdown || !(isCalledTable || isMostlyTabbed || AnkiHeader(opening).isAnki) }

  /// All the lines, for inspection only. A parser gets them from `collect`, which keeps its line numbers right.
  var lines: [String] { get throws { try sourceLines().lines } }

  /// Runs a reader on the lines, with a collector for its cards.
  func collect(_ format: DeckFormat, _ reader: ([String], inout CardCollector) throws -> Void) throws -> ParsedDeck {
    let source = try sourceLines()
    return try source.read { lines in
      var collector = CardCollector(format: format, path: path, reading: reading)
      collector.lineStarts = source.starts
      try reader(lines, &collector)
      return collector.deck
    }
  }

  private func sourceLines() throws -> SourceLines {
    let lines = try source ?? SourceLines(text, path: path)
    source = lines
    return lines
  }
}
