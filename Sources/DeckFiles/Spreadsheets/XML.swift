import CExpat
import Platform

/// Streams an XML document through expat. Names come without their namespace prefix.
enum XML {
  enum Event {
    case start(String, attributes: [String: String])
    case end(String)
    case text(String)
  }

  private final class Context {
    let handle: (Event) -> Void
    var parser: OpaquePointer?
    var depth: Int = 0

    init(_ handle: @escaping (Event) -> Void) { self.handle = handle }

    static func of(_ pointer: UnsafeMutableRawPointer?) -> Context? {
      pointer.map { Unmanaged<Context>.fromOpaque($0).takeUnretainedValue() }
    }
  }

  static func parse(_ bytes: [UInt8], file: String, handle: @escaping (Event) -> Void) throws {
    let (parser, context) = (XML_ParserCreate(nil), Context(handle))
    defer { XML_ParserFree(parser) }
    context.parser = parser
    XML_SetUserData(parser, Unmanaged.passUnretained(context).toOpaque())
    XML_SetElementHandler(
      parser,
      { data, name, pairs in
        guard let context = Context.of(data), var pair = pairs else { return }
        context.depth += 1
        if context.depth > Limits.nesting { XML_StopParser(context.parser, 0) }
        var attributes: [String: String] = [:]
        while let key = pair[0], let value = pair[1] {
          attributes[XML.localName(key)] = String(cString: value)
          pair += 2
        }
        context.handle(.start(XML.localName(name), attributes: attributes))
      },
      { data, name in
        Context.of(data)?.depth -= 1
        Context.of(data)?.handle(.end(XML.localName(name)))
      })
    XML_SetCharacterDataHandler(parser) { data, text, count in
      Context.of(data)?.handle(
        .text(String(decoding: UnsafeRawBufferPointer(start: text, count: Int(count)), as: UTF8.self)))
    }
    let status = withExtendedLifetime(context) {
      bytes.withUnsafeBytes { XML_Parse(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), 1) }
    }
    guard status != XML_STATUS_OK else { return }
    let isTooDeep = XML_GetErrorCode(parser) == XML_ERROR_ABORTED
    let cause =
      isTooDeep ? "nested more than \(Limits.nesting) deep" : String(cString: XML_ErrorString(XML_GetErrorCode(parser)))
    throw Failure("is damaged (\(cause)); save it again", file: file)
  }

  private static func localName(_ name: UnsafePointer<CChar>?) -> String {
    guard let name else { return "" }
    return strchr(name, 0x3A).map { String(cString: $0 + 1) } ?? String(cString: name)
  }
}
