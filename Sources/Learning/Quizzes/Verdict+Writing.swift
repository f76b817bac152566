import Strokes

extension Verdict {
  /// Judges a handwritten word. A few slips give Almost, and in a long word so does a stroke that had to be shown.
  /// Writing another character is a miss, unless that is of another script, which counts only as a slip.
  package init(on attempt: Attempt) {
    let isOther = attempt.hasExtraStroke || attempt.mistaken.contains { $0.written.script == $0.wanted.script }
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
