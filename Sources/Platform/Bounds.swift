// Staying inside a range or a collection, which the standard library leaves to its callers.

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

extension RandomAccessCollection where Element: Equatable, Index == Int {
  /// The next or the previous element, going round at the ends.
  package func cycled(from current: Element, by step: Int) -> Element {
    self[((firstIndex(of: current) ?? 0) + step + count) % count]
  }
}

extension Array {
  /// The element at an index that came from input, and so may be out of range.
  @inlinable package subscript(safe index: Int) -> Element? { index >= 0 && index < count ? self[index] : nil }
}

extension RandomAccessCollection where Index == Int {
  /// Returns the first index at which a test holds, given that it holds from there on and nowhere before.
  @inlinable package func partitionPoint(where holds: (Element) -> Bool) -> Int {
    var (low, high) = (startIndex, endIndex)
    while low < high {
      let middle = (low + high) / 2
      if holds(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}

extension [Int] {
  /// Returns the index of the first number that is not below `value`. The numbers must be in rising order.
  package func insertionIndex(of value: Int) -> Int {
    var start = 0
    var length = count
    // The steps do not depend on the comparisons, so the processor has no branch to mispredict.
    while length > 1 {
      let half = length / 2
      start += self[start + half - 1] < value ? half : 0
      length -= half
    }
    return length == 1 && self[start] < value ? start + 1 : start
  }

  /// Returns the index of `value`, if it is there. The numbers must be in rising order.
  package func sortedIndex(of value: Int) -> Int? {
    let index = insertionIndex(of: value)
    return self[safe: index] == value ? index : nil
  }
}
