import UnicodeText

/// An element with the facts that selectors ask about, read once. Its parent owns it, and must outlive it.
final class HTMLElement {
  let node: HTMLNode
  let tag: String
  let id: String?
  let classes: [String]
  private(set) unowned var parent: HTMLElement?
  private(set) unowned var previous: HTMLElement?
  /// The index among the parent's child elements, from 0.
  private(set) var place: Int = 0
  private(set) var isLast: Bool = true

  /// A bit for each tag, id and class of the element and its ancestors, by which most rules are ruled out at once.
  private(set) var nameBits: UInt64

  init(_ node: HTMLNode) {
    self.node = node
    tag = node.tag
    id = node.hasAttributes ? node["id"] : nil
    classes = node.hasAttributes ? node["class"]?.words ?? [] : []
    nameBits = classes.reduce(Self.bit(of: tag) | (id.map(Self.bit) ?? 0)) { $0 | Self.bit(of: $1) }
  }

  static func bit(of name: String) -> UInt64 { 1 &<< name.utf8.reduce(UInt64(7)) { ($0 &* 31 &+ UInt64($1)) % 1021 } }

  /// The child nodes, each with its `HTMLElement` if it is an element.
  private(set) lazy var children: [(node: HTMLNode, element: HTMLElement?)] = {
    var previous: HTMLElement?
    return node.children().map { node in
      guard node.isElement else { return (node, nil) }
      let element = HTMLElement(node)
      element.parent = self
      element.nameBits |= nameBits
      element.previous = previous
      element.place = previous.map { $0.place + 1 } ?? 0
      previous?.isLast = false
      previous = element
      return (node, element)
    }
  }()

  /// Whether some of a note's own content lies inside, rather than only its template's.
  private(set) lazy var holdsField: Bool = children.contains { node, element in
    element?.holdsField ?? (node.comment?.begins(HTMLText.fieldOpener) == true)
  }
}
