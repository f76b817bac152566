import Platform

/// A file's bytes, divided into lines without decoding them.
struct ByteLines {
  let bytes: [UInt8]
  /// A line feed in the file's encoding.
  let newline: [UInt8]
  /// Where each line starts, and where the last one ends. A byte-order mark comes before the first.
  private var starts: [Int]
  private var contentEnds: [Int] = []

  init(_ bytes: [UInt8], newline: [UInt8]) {
    (self.bytes, self.newline) = (bytes, newline)
    let (width, low) = (max(1, newline.count), newline.firstIndex(of: 0x0A) ?? 0)
    starts = [ByteOrderMark.starting(bytes)?.bytes.count ?? 0]
    bytes.withUnsafeBufferPointer { bytes in
      func isUnit(_ value: UInt8, at offset: Int) -> Bool {
        offset + width <= bytes.count && bytes[offset + low] == value
          && (0..<width).allSatisfy { $0 == low || bytes[offset + $0] == 0 }
      }
      var offset = starts[0]
      while offset + width <= bytes.count {
        if bytes[offset + low] <= 0x0D, isUnit(0x0A, at: offset) || isUnit(0x0D, at: offset) {
          contentEnds.append(offset)
          if isUnit(0x0D, at: offset), isUnit(0x0A, at: offset + width) { offset += width }
          starts.append(offset + width)
        }
        offset += width
      }
    }
    guard starts[starts.count - 1] < bytes.count else { return }
    contentEnds.append(bytes.count)
    starts.append(bytes.count)
  }

  var count: Int { contentEnds.count }
  var mark: ArraySlice<UInt8> { bytes[..<starts[0]] }
  var usualEnd: [UInt8] { count > 0 && !end(0).isEmpty ? end(0) : newline }

  /// The bytes of some lines, with their line ends.
  subscript(lines: Range<Int>) -> ArraySlice<UInt8> { bytes[starts[lines.lowerBound]..<starts[lines.upperBound]] }

  func content(_ line: Int) -> ArraySlice<UInt8> { bytes[starts[line]..<contentEnds[line]] }
  func end(_ line: Int) -> [UInt8] { Array(bytes[contentEnds[line]..<starts[line + 1]]) }
  func isBlank(_ line: Int) -> Bool { content(line).allSatisfy { $0 <= 0x20 } }
}
