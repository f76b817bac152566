import CExpat
import Content
import Platform

/// Streams an XML document through expat. Names come without their namespace prefix.
package enum XML {
  package enum Event {
    case start(String, attributes: [String: String])
    case end(String)
    case text(String)
  }

  package static func parse(_ bytes: [UInt8], file: String, handle: @escaping (Event) -> Void) throws {
    let parser = XML_ParserCreate(nil)
    defer { XML_ParserFree(parser) }
    let receiver = Receiver(parser: parser, handle: handle)
    XML_SetUserData(parser, Unmanaged.passUnretained(receiver).toOpaque())
    XML_SetStartElementHandler(parser) { data, name, pairs in Receiver.of(data)?.start(name, pairs: pairs) }
    XML_SetEndElementHandler(parser) { data, name in Receiver.of(data)?.end(name) }
    XML_SetCharacterDataHandler(parser) { data, text, count in Receiver.of(data)?.text(text, count: Int(count)) }

    let status = withExtendedLifetime(receiver) {
      bytes.withUnsafeBytes { XML_Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), 1) }
    }
    guard status == XML_STATUS_OK else {
      throw Failure("is damaged (\(describe(XML_GetErrorCode(parser)))); save it again", file: file)
    }
  }

  private static func describe(_ error: XML_Error) -> String {
    // The parser is aborted only when a document nests too deeply.
    if error == XML_ERROR_ABORTED { return "nested more than \(InputLimits.nesting) deep" }
    return String(cString: XML_ErrorString(error))
  }

  /// Turns expat's callbacks into events. It is a class so that they can find it.
  private final class Receiver {
    private let parser: OpaquePointer?
    private let handle: (Event) -> Void
    private var depth: Int = 0

    init(parser: OpaquePointer?, handle: @escaping (Event) -> Void) {
      self.parser = parser
      self.handle = handle
    }

    static func of(_ pointer: UnsafeMutableRawPointer?) -> Receiver? {
      pointer.map { Unmanaged<Receiver>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Handles a start tag. `pairs` alternates between attribute names and values, and ends with nil.
    func start(_ name: UnsafePointer<CChar>?, pairs: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
      guard var pair = pairs else { return }
      depth += 1
      if depth > InputLimits.nesting { XML_StopParser(parser, 0) }
      var attributes: [String: String] = [:]
      while let key = pair[0], let value = pair[1] {
        attributes[Self.localName(key)] = String(cString: value)
        pair += 2
      }
      handle(.start(Self.localName(name), attributes: attributes))
    }

    func end(_ name: UnsafePointer<CChar>?) {
      depth -= 1
      handle(.end(Self.localName(name)))
    }

    func text(_ text: UnsafePointer<CChar>?, count: Int) {
      let bytes = UnsafeRawBufferPointer(start: text, count: count)
      handle(.text(String(decoding: bytes, as: UTF8.self)))
    }

    private static func localName(_ name: UnsafePointer<CChar>?) -> String {
      guard let name else { return "" }
      guard let colon = strchr(name, Int32(UInt8(ascii: ":"))) else { return String(cString: name) }
      return String(cString: colon + 1)
    }
  }
}
