/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`,
/// or nil if that is more than `limit`. Takes time proportional to the length times the limit.
package func editDistance<Element: Equatable>(_ a: [Element], _ b: [Element], limit: Int) -> Int? {
  guard abs(a.count - b.count) <= limit else { return nil }
  guard !a.isEmpty, !b.isEmpty else { return max(a.count, b.count) }
  var previous = Array(0...b.count)
  var older = previous
  var current = previous
  for row in 1...a.count {
    let band = max(1, row - limit)...min(b.count, row + limit)
    current[band.lowerBound - 1] = band.lowerBound == 1 ? row : limit + 1
    for column in band {
      let substitution = previous[column - 1] + (a[row - 1] == b[column - 1] ? 0 : 1)
      current[column] = min(substitution, previous[column] + 1, current[column - 1] + 1)
      if row > 1, column > 1, a[row - 1] == b[column - 2], a[row - 2] == b[column - 1] {
        current[column] = min(current[column], older[column - 2] + 1)
      }
    }
    if band.upperBound < b.count { current[band.upperBound + 1] = limit + 1 }
    (older, previous, current) = (previous, current, older)
  }
  return previous[b.count] <= limit ? previous[b.count] : nil
}

/// The candidate that `word` is most likely a slip for.
package func closest(to word: String, among candidates: [String]) -> String? {
  let foldedWord = word.searchFolded
  let typed = Array(foldedWord.unicodeScalars)
  let mostEdits = 3
  let limit = max(1, min(mostEdits, (typed.count + 1) / 3))
  let scored = candidates.compactMap { candidate -> (candidate: String, distance: Int)? in
    let folded = candidate.searchFolded
    if let distance = editDistance(typed, Array(folded.unicodeScalars), limit: limit) { return (candidate, distance) }
    // A candidate that merely contains the word ranks below every slip.
    return typed.count >= 3 && folded.includes(foldedWord) ? (candidate, mostEdits + 1) : nil
  }
  return scored.min { $0.distance < $1.distance }?.candidate
}
