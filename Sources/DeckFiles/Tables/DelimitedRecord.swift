import Content
import Learning
import Platform
import UnicodeText

/// One record of a CSV file, and where each of its cells stands, which no C library tells. A cell is quoted if it
/// starts with a quote and ends with one; any other quote, as in `5" nail` or `"Hi" he said`, is only a character.
struct DelimitedRecord {
  private static let quote: UInt8 = UInt8(ascii: "\"")
  private static let space: UInt8 = UInt8(ascii: " ")

  private(set) var cells: [String] = []
  /// Each cell's byte range, with its quotes, counted from the start of the record's first line.
  private(set) var places: [Range<Int>] = []
  private(set) var lineCount: Int = 1
  /// Whether a cell starts with a quote that belongs to no quoting.
  private(set) var hasStrayQuote: Bool = false

  /// Parses the record that the lines start with. Fails if a quoted cell is never closed.
  init?(_ lines: ArraySlice<String>, delimiter: UInt8) {
    var bytes = Array(lines[lines.startIndex].utf8)
    var start = 0
    while start <= bytes.count {
      while bytes[safe: start] == Self.space, delimiter != Self.space { start += 1 }
      var close: Int?
      if bytes[safe: start] == Self.quote {
        var (position, isStray) = (start + 1, false)
        close = Self.closingQuote(in: bytes, from: &position, before: delimiter, isStray: &isStray)
        let isOpen = close == nil && !isStray
        while isOpen, close == nil {
          guard lineCount < lines.count, bytes.count <= 2 * InputLimits.cardBytes else { return nil }
          bytes += [0x0A] + lines[lines.startIndex + lineCount].utf8
          lineCount += 1
          close = Self.closingQuote(in: bytes, from: &position, before: delimiter, isStray: &isStray)
          if isStray { return nil }
        }
        hasStrayQuote = hasStrayQuote || close == nil
      }
      let end = bytes[(close ?? start)...].firstIndex(of: delimiter) ?? bytes.count
      let place = start..<(bytes[start..<end].lastIndex { $0 != Self.space }.map { $0 + 1 } ?? start)
      let text = String(decoding: bytes[close.map { start + 1..<$0 } ?? place], as: UTF8.self)
      cells.append(close == nil ? text : text.substituting("\"\"", "\""))
      places.append(place)
      start = end + 1
    }
  }

  /// Returns the offset of the first quote that is not doubled and ends the cell. Sets `isStray` on passing a single
  /// quote that does not end it.
  private static func closingQuote(
    in bytes: [UInt8], from position: inout Int, before delimiter: UInt8, isStray: inout Bool
  ) -> Int? {
    var isOpen = true
    while let found = bytes[position...].firstIndex(of: quote) {
      let isDoubled = bytes[safe: found + 1] == quote
      position = found + (isDoubled ? 2 : 1)
      let next = bytes[position...].first { $0 != space || $0 == delimiter }
      // In `"say "hi""`, the last quote ends the cell.
      if next == nil || next == delimiter, !isDoubled || isStray { return position - 1 }
      isStray = isStray || !isDoubled
      isOpen = isOpen == isDoubled
      // In `"Hi" he said`, the quotes are paired when the cell ends.
      if !isOpen, bytes[position...].first(where: { $0 == quote || $0 == delimiter }) != quote { break }
    }
    position = bytes.count
    return nil
  }
}
