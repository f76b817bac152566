import Strokes

extension Verdict {
  /// A few slips are Almost, and in a long word so is a stroke that had to be shown. Another character never is, though a
  /// likeness to one of another script is only a slip of the hand.
  package init(on attempt: Attempt) {
    let isOther = attempt.hasSurplus || attempt.mistaken.contains { $0.written.script == $0.wanted.script }
    let slips = attempt.slips + attempt.mistaken.count
    if isOther || !attempt.isComplete {
      self = .notQuite
    } else if slips + attempt.shownStrokes == 0 {
      self = .correct
    } else {
      let isNear = slips <= 2 + attempt.strokeCount / 5 && 8 * attempt.shownStrokes <= attempt.strokeCount
      self = isNear ? .almost : .notQuite
    }
  }
}
