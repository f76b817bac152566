import UnicodeText

extension JSON {
  /// The value as JSON text on one line. Control characters are escaped, C1 included, so it is safe to print.
  package var encoded: String {
    var output: [UInt8] = []
    write(to: &output)
    return String(decoding: output, as: UTF8.self)
  }

  /// The value as JSON text, with every character outside ASCII escaped.
  package var encodedAsASCII: String {
    encoded.utf16.map { UTF16.isASCII($0) ? String(Unicode.Scalar(UInt8($0))) : Self.escape($0) }.joined()
  }

  /// A UTF-16 code unit as `\u` and four digits.
  private static func escape(_ unit: UInt16) -> String {
    let digits = String(unit, radix: 16)
    return "\\u" + String(repeating: "0", count: 4 - digits.utf8.count) + digits
  }

  /// Appends the bytes of `encoded`.
  package func write(to output: inout [UInt8]) {
    switch self {
    case .null: output.add("null")
    case .bool(let value): output.add(value ? "true" : "false")
    case .integer(let number): output.add(number.description)
    case .real(let number): output.add(number.isFinite ? number.description : "null")
    case .text(let text): Self.write(text, to: &output)
    case .array(let elements):
      output.append(UInt8(ascii: "["))
      for index in elements.indices {
        if index > 0 { output.append(UInt8(ascii: ",")) }
        elements[index].write(to: &output)
      }
      output.append(UInt8(ascii: "]"))
    case .object(let members):
      output.append(UInt8(ascii: "{"))
      for index in members.indices {
        if index > 0 { output.append(UInt8(ascii: ",")) }
        Self.write(members[index].key, to: &output)
        output.append(UInt8(ascii: ":"))
        members[index].value.write(to: &output)
      }
      output.append(UInt8(ascii: "}"))
    }
  }

  private static func write(_ text: String, to output: inout [UInt8]) {
    var text = text
    output.append(UInt8(ascii: "\""))
    defer { output.append(UInt8(ascii: "\"")) }
    let isPlain = text.withUTF8 { bytes in
      guard !bytes.contains(where: mayNeedEscape) else { return false }
      output.append(contentsOf: bytes)
      return true
    }
    guard !isPlain else { return }
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": output.add("\\\(scalar)")
      case "\n": output.add("\\n")
      case _ where scalar.isControl: output.add(escape(UInt16(scalar.value)))
      default: output += scalar.utf8
      }
    }
  }

  private static func mayNeedEscape(_ byte: UInt8) -> Bool {
    let delete: UInt8 = 0x7F
    let leadOfC1: UInt8 = 0xC2
    let mayBeControl = byte < UInt8(ascii: " ") || byte == delete || byte == leadOfC1
    return mayBeControl || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
  }
}

extension [UInt8] {
  fileprivate mutating func add(_ text: consuming String) { text.withUTF8 { append(contentsOf: $0) } }
}
