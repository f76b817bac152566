import Platform

/// What an outline covers of one row: where each of the row's eight slices starts and ends, in eighths of a column.
struct RowSlices {
  private var starts: SIMD8<Int> = SIMD8(repeating: .max / 2)
  private var ends: SIMD8<Int> = SIMD8(repeating: .min / 2)

  /// Returns nil if the outline covers none of the row.
  init?(_ outline: Outline, row: Int) {
    for slice in 0..<8 {
      guard let span = outline.span(at: Double(row) * 2 + (Double(slice) + 0.5) / 4, steps: 8) else { continue }
      starts[slice] = span.lowerBound
      ends[slice] = span.upperBound
    }
    guard starts.min() < ends.max() else { return nil }
  }

  var touchedColumns: Range<Int> { (starts.min() >> 3)..<((ends.max() + 7) >> 3) }

  /// The columns that are wholly covered.
  var solidColumns: Range<Int> {
    let first = (starts.max() + 7) >> 3
    let end = ends.min() >> 3
    return first < end ? first..<end : 0..<0
  }

  /// Returns the covered part of a cell, as an 8×8 mask like those of `Block`.
  func coverage(ofColumn column: Int) -> UInt64 {
    var coverage: UInt64 = 0
    for slice in 0..<8 {
      let from = (starts[slice] - column * 8).clamped(to: 0...8)
      let to = (ends[slice] - column * 8).clamped(to: 0...8)
      if from < to { coverage |= UInt64((1 &<< to) - (1 &<< from)) &<< UInt64(8 * slice) }
    }
    return coverage
  }
}
