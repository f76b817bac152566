/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`, or nil if that is
/// more than `limit`. This is Ukkonen's method, which follows each diagonal for as long as the two agree, so that
/// texts that differ little cost little more than reading them.
@inlinable
package func editDistance<Element: Equatable>(_ a: [Element], _ b: [Element], limit: Int) -> Int? {
  guard abs(a.count - b.count) <= limit else { return nil }
  let middle = limit + 1
  // For each diagonal, where `b` is that far ahead of `a`: how much of `a` is matched with the edits made so far.
  var reach = [Int](repeating: -2, count: 2 * middle + 1)
  reach[middle] = -1
  var previous = reach
  for edits in 0...limit {
    swap(&previous, &reach)
    for lead in -min(edits, a.count)...min(edits, b.count) {
      let same = previous[middle + lead]
      let end = min(a.count, b.count - lead)
      let isSwap = same >= 0 && same + 2 <= end && a[same] == b[same + lead + 1] && a[same + 1] == b[same + lead]
      var row = min(end, max(same + (isSwap ? 2 : 1), previous[middle + lead - 1], previous[middle + lead + 1] + 1))
      while row < end, a[row] == b[row + lead] { row += 1 }
      reach[middle + lead] = row
    }
    if reach[middle + b.count - a.count] == a.count { return edits }
  }
  return nil
}

/// Returns the candidate that `word` is most likely a typo for, or nil if none is close.
package func closest(to word: String, among candidates: [String]) -> String? {
  let foldedWord = word.searchFolded
  let typed = Array(foldedWord.unicodeScalars)
  let mostEdits = 3
  let limit = max(1, min(mostEdits, (typed.count + 1) / 3))
  let scored = candidates.compactMap { candidate -> (candidate: String, distance: Int)? in
    let folded = candidate.searchFolded
    if let distance = editDistance(typed, Array(folded.unicodeScalars), limit: limit) { return (candidate, distance) }
    // A candidate that merely contains the word ranks below every typo.
    return typed.count >= 3 && folded.includes(foldedWord) ? (candidate, mostEdits + 1) : nil
  }
  return scored.min { $0.distance < $1.distance }?.candidate
}
