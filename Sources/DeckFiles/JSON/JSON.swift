import CJansson
import Platform
import UnicodeText

/// A JSON value whose objects keep their keys in order.
package enum JSON: Sendable {
  case null
  case bool(Bool)
  case integer(Int)
  case real(Double)
  case text(String)
  case array([JSON])
  case object([(key: String, value: JSON)])

  package init(parsing text: String, file: String = "") throws(Failure) {
    var error = json_error_t()
    let flags = Int(JSON_DECODE_ANY | JSON_ALLOW_NUL)
    guard let root = json_loadb(text, text.utf8.count, flags, &error) else {
      let cause = withUnsafeBytes(of: error.text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
      throw Failure("not valid JSON (\(cause)); correct it", file: file, line: max(1, Int(error.line)))
    }
    defer { json_decref(root) }
    guard let value = JSON(root, depth: 0) else {
      throw Failure("nests more than \(Limits.nesting) deep; flatten it", file: file)
    }
    self = value
  }

  private init?(_ node: UnsafeMutablePointer<json_t>, depth: Int) {
    guard depth <= Limits.nesting else { return nil }
    switch node.pointee.type {
    case JSON_TRUE, JSON_FALSE: self = .bool(node.pointee.type == JSON_TRUE)
    case JSON_INTEGER: self = .integer(Int(json_integer_value(node)))
    case JSON_REAL: self = .real(json_real_value(node))
    case JSON_STRING:
      let bytes = UnsafeRawBufferPointer(start: json_string_value(node), count: json_string_length(node))
      self = .text(String(decoding: bytes, as: UTF8.self))
    case JSON_ARRAY:
      var elements: [JSON] = []
      for index in 0..<json_array_size(node) {
        guard let element = JSON(json_array_get(node, index), depth: depth + 1) else { return nil }
        elements.append(element)
      }
      self = .array(elements)
    case JSON_OBJECT:
      var members: [(key: String, value: JSON)] = []
      var next = json_object_iter(node)
      while let member = next {
        guard let value = JSON(json_object_iter_value(member), depth: depth + 1) else { return nil }
        members.append((String(cString: json_object_iter_key(member)), value))
        next = json_object_iter_next(node, member)
      }
      self = .object(members)
    default: self = .null
    }
  }

  package init(_ members: KeyValuePairs<String, JSON>) { self = .object(members.map { ($0, $1) }) }
  package init(_ text: String?) { self = text.map(JSON.text) ?? .null }
  package init(_ number: Int?) { self = number.map(JSON.integer) ?? .null }
  package init(_ number: Double?) { self = number.map(JSON.real) ?? .null }
  package init(_ texts: [String]) { self = .array(texts.map(JSON.text)) }

  package subscript(key: String) -> JSON? { members.first { $0.key == key }?.value }

  package var members: [(key: String, value: JSON)] { if case .object(let members) = self { members } else { [] } }
  package var elements: [JSON] { if case .array(let elements) = self { elements } else { [] } }
  package var text: String? { if case .text(let text) = self { text } else { nil } }
  package var isTrue: Bool { if case .bool(true) = self { true } else { false } }

  /// A whole number, which some programs write as a string.
  package var integer: Int? { if case .integer(let number) = self { number } else { text.flatMap { Int($0) } } }

  /// On one line. Control characters are escaped, C1 included, so it is safe to print.
  package var encoded: String {
    var output = ""
    write(to: &output)
    return output
  }

  private func write(to output: inout String) {
    switch self {
    case .null: output += "null"
    case .bool(let value): output += String(value)
    case .integer(let number): output += String(number)
    case .real(let number): output += number.isFinite ? String(number) : "null"
    case .text(let text): Self.write(text, to: &output)
    case .array(let elements):
      output += "["
      for (index, element) in elements.enumerated() {
        if index > 0 { output += "," }
        element.write(to: &output)
      }
      output += "]"
    case .object(let members):
      output += "{"
      for (index, member) in members.enumerated() {
        if index > 0 { output += "," }
        Self.write(member.key, to: &output)
        output += ":"
        member.value.write(to: &output)
      }
      output += "}"
    }
  }

  private static func write(_ text: String, to output: inout String) {
    output += "\""
    defer { output += "\"" }
    let isPlain = text.withBytes {
      $0.allSatisfy { $0 >= 0x20 && $0 != 0x22 && $0 != 0x5C && $0 != 0x7F && $0 != 0xC2 }
    }
    guard !isPlain else {
      output += text
      return
    }
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": output += "\\\(scalar)"
      case "\n": output += "\\n"
      case _ where scalar.isControl: output += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
      default: output.unicodeScalars.append(scalar)
      }
    }
  }
}
