import Strokes

extension Verdict {
  /// A few slips are Almost, and in a long word so is a stroke that had to be shown. Another character never is.
  package init(on attempt: Attempt) {
    let isWhole = attempt.isComplete && attempt.mistaken == nil
    if isWhole, attempt.slips + attempt.shownStrokes == 0 {
      self = .correct
    } else {
      let isNear = attempt.slips <= 2 + attempt.strokeCount / 5 && 8 * attempt.shownStrokes <= attempt.strokeCount
      self = isWhole && isNear ? .almost : .notQuite
    }
  }
}
