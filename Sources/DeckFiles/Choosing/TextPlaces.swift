import Content
import Learning
import Platform
import UnicodeText

/// Turns offsets in a text into lines and columns.
struct TextPlaces {
  /// The offset of each line after the first.
  private var starts: [Int] = []
  private let end: Int

  init(_ text: String, path: String) throws {
    end = text.utf8.count
    while let lineEnd = text.offset(of: "\n", from: starts.last ?? 0) {
      starts.append(lineEnd + 1)
      guard starts.count <= InputLimits.lines else {
        throw Failure("has more than \(counted(InputLimits.lines, "line")); split it", file: path)
      }
    }
  }

  /// Each line's number and bytes.
  var lines: some Sequence<(number: Int, range: Range<Int>)> {
    (1...starts.count + 1).lazy.map { ($0, start(ofLine: $0)..<(starts[safe: $0 - 1] ?? end)) }
  }

  func range(ofLines lines: ClosedRange<Int>) -> Range<Int> {
    start(ofLine: lines.lowerBound)..<(starts[safe: lines.upperBound - 1].map { $0 - 1 } ?? end)
  }

  func line(at offset: Int) -> Int { starts.insertionIndex(of: offset + 1) + 1 }

  func span(of range: Range<Int>) -> SourceSpan {
    let (first, last) = (line(at: range.lowerBound), line(at: max(range.lowerBound, range.upperBound - 1)))
    return SourceSpan(
      lines: first...last, columns: (range.lowerBound - start(ofLine: first), range.upperBound - start(ofLine: last)))
  }

  private func start(ofLine line: Int) -> Int { starts[safe: line - 2] ?? 0 }
}
