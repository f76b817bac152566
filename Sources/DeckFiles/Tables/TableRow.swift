import Learning
import Platform
import UnicodeText

/// The cells of one row, and where it is. A message about it names `line`.
struct TableRow {
  /// Data that few rows have. It is boxed, so that the other rows stay quick to copy.
  struct Details {
    /// Where the row and each of its cells stand in the text of a file that is being edited.
    var range: Range<Int> = 0..<0
    var places: [Range<Int>] = []
    /// By column, the cells that the source gives as lists of choices.
    var lists: [Int: [Choice]] = [:]
  }

  private indirect enum Box { case details(Details) }

  var line: Int
  var span: SourceSpan
  var cells: [String]
  /// The line and its separator, if it had no quotes, so that cells can be joined again should it have too many.
  var unquotedText: (line: String, separator: String)?
  private var box: Box?

  init(line: Int, span: SourceSpan? = nil, cells: [String]) {
    self.line = line
    self.span = span ?? SourceSpan(line: line)
    self.cells = cells
  }

  subscript(column: Int?) -> String { column.flatMap { cells[safe: $0] } ?? "" }

  var details: Details {
    get { if case .details(let details) = box { details } else { Details() } }
    set { box = .details(newValue) }
  }

  var range: Range<Int> { details.range }
  var places: [Range<Int>] { details.places }
  var filledCount: Int { cells.count { !$0.isEmpty } }
  /// The number of cells up to the last filled one.
  var width: Int { cells.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0 }

  /// Removes the empty cells, which come from separators that only lined the others up.
  mutating func removeEmptyCells() {
    if !places.isEmpty { details.places = zip(places, cells).filter { !$1.isEmpty }.map(\.0) }
    cells.removeAll(where: \.isEmpty)
  }

  /// Mends a row in which a cell holds an unquoted separator. Returns a problem if that took a guess.
  mutating func rejoin(to usual: Int, hasHeader: Bool) -> String? {
    guard let (line, separator) = unquotedText, width > usual else { return nil }
    let advice = "put quotes round a cell that holds '\(separator)'"
    let pieces = Array(line.pieces(separator).prefix(width))
    let starts = pieces.indices.filter { $0 == 0 || !pieces[$0].begins(" ") }
    // An extra cell that is no part of a sentence is a column that only some rows use.
    if starts.count == pieces.count, !hasHeader || usual > 2 {
      return hasHeader ? "more cells than the header has; \(advice)" : nil
    }
    let kept = starts.count == usual ? starts : Array(0..<usual)
    let runs = zip(kept, kept.dropFirst() + [pieces.count]).map { $0..<$1 }
    cells = runs.map { pieces[$0].joined(separator: separator).trimmed }
    if !places.isEmpty {
      details.places = runs.map { places[$0.lowerBound].lowerBound..<places[$0.upperBound - 1].upperBound }
    }
    return [1, usual].contains(starts.count)
      ? nil : "more cells than the other rows, so the last ones are joined; \(advice)"
  }
}
