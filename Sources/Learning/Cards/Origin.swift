import Platform
import UnicodeText

/// A stretch of a file that one note or row is written in. In a spreadsheet the lines are rows, and in a package notes.
package struct SourceSpan: Hashable, Sendable {
  /// The lines and columns in 32 bits each, since every card has a span.
  private var numbers: (first: Int32, last: Int32, start: Int32, end: Int32)

  package init(lines: ClosedRange<Int>, columns: (start: Int, end: Int)? = nil) {
    numbers = (
      Int32(clamping: lines.lowerBound), Int32(clamping: lines.upperBound),
      Int32(clamping: columns?.start ?? -1), Int32(clamping: columns?.end ?? -1)
    )
  }

  package init(line: Int) { self.init(lines: line...line) }

  /// The first and last lines, counted from 1.
  package var lines: ClosedRange<Int> { Int(numbers.first)...Int(numbers.last) }

  /// Where cards can share a line, as in JSON: the bytes before the span in its first line, and the bytes up to its
  /// end in its last. Nil for whole lines.
  package var columns: (start: Int, end: Int)? { numbers.start < 0 ? nil : (Int(numbers.start), Int(numbers.end)) }

  package static func == (a: SourceSpan, b: SourceSpan) -> Bool { a.numbers == b.numbers }

  package func hash(into hasher: inout Hasher) { hasher.combine(Int(numbers.first) << 32 ^ Int(numbers.start)) }
}

/// Where a card is written, and how.
package struct Origin: Hashable, Sendable {
  package var file: String
  package var format: DeckFormat
  package var span: SourceSpan
  /// The spans of the card's duplicates, which were merged into it.
  package var repeats: [SourceSpan] = []

  package init(file: String = "", format: DeckFormat = .text, span: SourceSpan = SourceSpan(line: 0)) {
    self.file = file
    self.format = format
    self.span = span
  }

  package var line: Int { span.lines.lowerBound }

  /// Whether the card is written among someone's notes, in a Markdown or Org file.
  package var isNote: Bool {
    file.begins("/") && ["md", "markdown", "mdown", "mkd", "org"].contains(Path.suffix(of: file))
  }
}

/// Where to put a text editor's cursor.
package struct EditorPlace: Equatable, Sendable {
  package var file: String
  package var line: Int

  package init(file: String, line: Int) { (self.file, self.line) = (file, line) }
}
