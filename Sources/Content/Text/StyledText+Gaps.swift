import Platform
import UnicodeText

/// The gaps of a cloze.
extension StyledText {
  /// What the clozes ask for, with a space between; nil if there are none.
  package var askedText: String? {
    spans.filter { !$0.style.contains(.anchor) }.split { !$0.style.contains(.cloze) }.map { $0.map(\.text).joined() }
      .joined(separator: " ").nonEmpty
  }

  /// Where each gap stands, blank or filled. A formula with gaps in it counts as one.
  package var gaps: [Range<Int>] {
    let formulas = inlays.filter(\.isFormula).map(\.bytes)
    var gaps: [(bytes: Range<Int>, number: UInt8)] = []
    for run in runs where run.style.contains(.cloze) {
      let formula = formulas[safe: formulas.partitionPoint { $0.upperBound > run.bytes.lowerBound }]
      let bytes = formula.flatMap { $0.overlaps(run.bytes) ? $0.spanning(run.bytes) : nil } ?? run.bytes
      if let last = gaps.last, last.bytes.overlaps(bytes) || (last.number != 0 && last.number == run.style.gap) {
        gaps[gaps.count - 1].bytes = last.bytes.spanning(bytes)
      } else {
        gaps.append((bytes, run.style.gap))
      }
    }
    return gaps.map(\.bytes)
  }

  /// Returns the text with its first `count` gaps filled from `answer`, and the last of those in focus.
  package func uncovering(_ count: Int, from answer: StyledText) -> StyledText {
    replacing(
      zip(gaps, answer.gaps).prefix(count).enumerated().map { place, gap in
        (gap.0, answer.slice(gap.1).adding(place == count - 1 ? .focus : []))
      })
  }
}

extension Range<Int> {
  package func spanning(_ other: Range<Int>) -> Range<Int> {
    Swift.min(lowerBound, other.lowerBound)..<Swift.max(upperBound, other.upperBound)
  }
}
