import CGumbo
import Content
import UnicodeText

/// A node of a page that Gumbo has parsed. It lasts only as long as `parse` runs.
struct HTMLNode {
  /// Elements that are usually left open, and so add nothing to the depth.
  private static let unclosed: Set<String> = Set("br img hr li p td tr th rt rp rb input dd dt".words)

  private static let blockSize: Int = 100_000

  private let node: UnsafeMutablePointer<GumboNode>

  static func parse<Result>(_ html: String, _ body: (HTMLNode) throws -> Result) throws -> Result {
    // Gumbo takes quadratic time in the depth.
    guard estimatedDepth(of: html) <= InputLimits.nesting else { throw CardFault.tooDeep }
    let memory = UnsafeMutableRawPointer.allocate(byteCount: blockSize, alignment: 16)
    defer { memory.deallocate() }
    let block = UnsafeMutablePointer<KuchiGumboBlock>.allocate(capacity: 1)
    defer { block.deallocate() }
    block.initialize(to: KuchiGumboBlock(start: memory, size: blockSize, used: 0))
    return try html.withCString { source in
      var options = kuchi_gumbo_options(block)
      guard let output = gumbo_parse_with_options(&options, source, html.utf8.count) else { throw CardFault.tooLarge }
      defer { gumbo_destroy_output(&options, output) }
      return try body(HTMLNode(node: output.pointee.root))
    }
  }

  var isElement: Bool { node.pointee.type == GUMBO_NODE_ELEMENT }

  /// A text node's content. Nil for an element or a comment.
  var text: String? {
    guard [GUMBO_NODE_TEXT, GUMBO_NODE_WHITESPACE, GUMBO_NODE_CDATA].contains(node.pointee.type) else { return nil }
    return String(cString: node.pointee.v.text.text)
  }

  var comment: String? { node.pointee.type == GUMBO_NODE_COMMENT ? String(cString: node.pointee.v.text.text) : nil }

  // The members below are valid only for elements.

  var tag: String {
    let element = node.pointee.v.element
    guard element.tag == GUMBO_TAG_UNKNOWN else { return String(cString: gumbo_normalized_tagname(element.tag)) }
    let written = UnsafeRawBufferPointer(start: element.original_tag.data, count: element.original_tag.length)
    let name = written.dropFirst().prefix { $0 > 0x20 && $0 != UInt8(ascii: ">") && $0 != UInt8(ascii: "/") }
    return String(decoding: name, as: UTF8.self).lowercased()
  }

  var hasAttributes: Bool { node.pointee.v.element.attributes.length > 0 }

  subscript(attribute: String) -> String? {
    gumbo_get_attribute(&node.pointee.v.element.attributes, attribute).map { String(cString: $0.pointee.value) }
  }

  func children() -> [HTMLNode] {
    let children = node.pointee.v.element.children
    return (0..<Int(children.length)).compactMap { index in
      children.data[index].map { HTMLNode(node: $0.assumingMemoryBound(to: GumboNode.self)) }
    }
  }

  private static func estimatedDepth(of html: String) -> Int {
    guard html.withBytes({ $0.count { $0 == UInt8(ascii: "<") } }) > InputLimits.nesting else { return 0 }
    let tags = html.pieces("<").dropFirst()
    var open: [String] = []
    var deepest = 0
    for tag in tags where deepest <= InputLimits.nesting {
      let name = String((tag.after("/") ?? tag).prefix { $0.isLetter || $0.isNumber }).lowercased()
      guard !unclosed.contains(name), name.first?.isLetter == true else { continue }
      if !tag.begins("/") {
        open.append(name)
      } else if let index = open.lastIndex(of: name) {
        open.remove(at: index)
      }
      deepest = max(deepest, open.count)
    }
    return deepest
  }
}
