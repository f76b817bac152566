import CJansson
import Platform

extension JSON {
  private static let deepest: Int = 200

  package init(parsing text: String, file: String = "") throws(Failure) {
    var error = json_error_t()
    let flags = Int(JSON_DECODE_ANY | JSON_ALLOW_NUL)
    guard let root = json_loadb(text, text.utf8.count, flags, &error) else {
      let cause = withUnsafeBytes(of: error.text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
      // Jansson leaves the message empty when it runs out of memory.
      guard !cause.isEmpty else { throw Failure("is too large for the memory that is free; split it", file: file) }
      throw Failure("not valid JSON (\(cause)); correct it", file: file, line: max(1, Int(error.line)))
    }
    defer { json_decref(root) }
    guard let value = JSON(root, depth: 0) else {
      throw Failure("nests more than \(Self.deepest) deep; flatten it", file: file)
    }
    self = value
  }

  /// Converts a Jansson node. Returns nil if it nests too deep.
  private init?(_ node: UnsafeMutablePointer<json_t>, depth: Int) {
    guard depth <= Self.deepest else { return nil }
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
      var members: [Member] = []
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
}
