import Content
import JSONCoding
import Learning
import Markup
import Platform
import UnicodeText

/// The text of a JSON file, for finding where its values stand. The parser does not keep positions.
struct JSONSource {
  let bytes: [UInt8]

  /// Refuses a text that is over the limits, before any of it is parsed.
  init(_ text: String, path: String) throws {
    guard text.utf8.count <= InputLimits.jsonBytes else {
      throw Failure("is over the limit of \(byteSize(InputLimits.jsonBytes)) for JSON; split it", file: path)
    }
    let bytes = Array(text.utf8)
    self.bytes = bytes
    // Each value but the outermost follows a comma, or is the first inside a bracket.
    var values = 1
    forEachMark(in: bytes.indices) { _, mark in if mark != .closer { values += 1 } }
    guard values <= InputLimits.jsonValues else {
      throw Failure("has more than \(counted(InputLimits.jsonValues, "value")); split it", file: path)
    }
  }

  func text(in range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  /// The elements of the array, or the members of the object with their keys, that stands in a range.
  func children(in range: Range<Int>) -> [Range<Int>] {
    var children: [Range<Int>] = []
    var start = 0
    var depth = 0
    forEachMark(in: range) { offset, mark in
      if depth == 1, mark != .opener { children.append(trimmed(start..<offset)) }
      if depth == 0 || (depth == 1 && mark == .comma) { start = offset + 1 }
      if mark != .comma { depth += mark == .opener ? 1 : -1 }
    }
    return children.filter { !$0.isEmpty }
  }

  /// The key, in its quotes, and the value of the member that stands in a range.
  func parts(ofMember range: Range<Int>) -> (key: Range<Int>, value: Range<Int>) {
    let end = endOfString(at: range.lowerBound, before: range.upperBound)
    let colon = bytes[end..<range.upperBound].firstIndex(of: UInt8(ascii: ":")) ?? range.upperBound - 1
    return (range.lowerBound..<end, trimmed(colon + 1..<range.upperBound))
  }

  /// Returns a range without the white space at either end.
  func trimmed(_ range: Range<Int>) -> Range<Int> {
    guard let first = range.first(where: { bytes[$0] > 0x20 }), let last = range.last(where: { bytes[$0] > 0x20 })
    else {
      return range.lowerBound..<range.lowerBound
    }
    return first..<last + 1
  }

  private enum Mark { case opener, closer, comma }

  /// Visits the brackets and commas that are outside strings.
  private func forEachMark(in range: Range<Int>, _ visit: (Int, Mark) -> Void) {
    var offset = range.lowerBound
    while offset < range.upperBound {
      switch Unicode.Scalar(bytes[offset]) {
      case "\"": offset = endOfString(at: offset, before: range.upperBound) - 1
      case "[", "{": visit(offset, .opener)
      case "]", "}": visit(offset, .closer)
      case ",": visit(offset, .comma)
      default: break
      }
      offset += 1
    }
  }

  /// The offset just past the string that opens at `start`.
  private func endOfString(at start: Int, before end: Int) -> Int {
    var offset = start + 1
    while offset < end, bytes[offset] != UInt8(ascii: "\"") { offset += bytes[offset] == UInt8(ascii: "\\") ? 2 : 1 }
    return min(offset + 1, end)
  }

}
