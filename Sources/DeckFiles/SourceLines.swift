import Content
import Learning
import Platform
import UnicodeText

/// A file's lines. Only the start of a very long run of blank ones is kept, so that such a run costs no memory.
struct SourceLines {
  private(set) var lines: [String] = []
  /// The offset of each kept line in the text.
  private(set) var starts: [Int] = []
  /// After each run that was cut short: the number of the next line kept, and how many were dropped in all before it.
  private var cuts: (lines: [Int], dropped: [Int]) = ([], [])

  init(_ text: String, path: String) throws {
    try text.withBytes { bytes in
      var start = 0
      var blankRun = 0
      var dropped = 0
      while start <= bytes.count {
        let end = bytes[start...].firstIndex(of: UInt8(ascii: "\n")) ?? bytes.count
        let line = UnsafeBufferPointer(rebasing: bytes[start..<end])
        start = end + 1
        blankRun = line.allSatisfy { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") } ? blankRun + 1 : 0
        if blankRun > InputLimits.blankRun {
          dropped += 1
          continue
        }
        starts.append(end - line.count)
        lines.append(String(decoding: line, as: UTF8.self))
        if dropped > cuts.dropped.last ?? 0 {
          cuts.lines.append(lines.count)
          cuts.dropped.append(dropped)
        }
        guard lines.count <= InputLimits.lines + 1 else {
          throw Failure("has more than \(counted(InputLimits.lines, "line")); split it", file: path)
        }
      }
    }
  }

  /// Runs a reader on the kept lines, and converts the line numbers in its result to those of the file.
  func read(with reader: ([String]) throws -> ParsedDeck) throws -> ParsedDeck {
    guard !cuts.lines.isEmpty else { return try reader(lines) }
    var deck: ParsedDeck
    do { deck = try reader(lines) } catch var failure as Failure {
      failure.line = failure.line.map(number)
      throw failure
    }
    for index in deck.cards.indices {
      deck.cards[index].origin.span = renumbered(deck.cards[index].origin.span)
      deck.cards[index].origin.repeats = deck.cards[index].origin.repeats.map(renumbered)
    }
    for index in deck.problems.indices { deck.problems[index].line = number(of: deck.problems[index].line) }
    deck.passedOverLines = deck.passedOverLines.map(number)
    return deck
  }

  private func number(of kept: Int) -> Int {
    kept + (cuts.dropped[safe: cuts.lines.insertionIndex(of: kept + 1) - 1] ?? 0)
  }

  private func renumbered(_ span: SourceSpan) -> SourceSpan {
    SourceSpan(lines: number(of: span.lines.lowerBound)...number(of: span.lines.upperBound))
  }
}
