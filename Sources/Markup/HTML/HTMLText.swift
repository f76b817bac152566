import Content
import UnicodeText

/// Renders HTML as one side of a card. One value renders a card's front and then its back, so that they share macros.
package struct HTMLText: Sendable {
  /// The classes of elements in HTML that kuchi makes.
  package static let hintClass: String = "kuchi-hint"
  package static let pronunciationClass: String = "kuchi-pronunciation"
  package static let blankClass: String = "kuchi-blank"
  static let extraClass: String = "kuchi-extra"

  /// The HTML comments round a field's content, which tell it apart from the template's own text.
  static let fieldOpener: String = "kuchi:"
  static let fieldCloser: String = "/kuchi"

  /// The HTML comment that gives a role to what follows it. A value of 0 ends the role.
  static let roleMark: String = "kuchi="

  package var sheet: StyleSheet = StyleSheet()
  package var latex: LaTeX = LaTeX()
  /// The classes of Anki's `body`, for a card that has a template.
  package var bodyClasses: String?
  /// Whether the fields have been marked, so that what is not marked is the template's.
  package var hasMarkedFields: Bool = false
  /// Whether to show what the page would hide.
  package var showsHidden: Bool = false
  /// The fields that were in sight on the side that was rendered last.
  package private(set) var shownFields: Set<Int> = []

  package init() {}

  package static func marked(_ html: String, asField number: Int) -> String {
    "<!--\(fieldOpener)\(number)-->\(html)<!--\(fieldCloser)-->"
  }

  package static func marked(_ html: String, as role: TextStyle) -> String {
    "<!--\(roleMark)\(role.flags)-->\(html)<!--\(roleMark)0-->"
  }

  /// Whether the HTML has any tag besides the comments that mark roles.
  package static func hasTags(_ html: String) -> Bool {
    html.pieces("<").dropFirst().contains { !$0.begins("!--" + roleMark) }
  }

  package static func render(_ html: String, isFront: Bool = false) throws -> CardSide {
    var renderer = HTMLText()
    return try renderer.render(html, isFront: isFront)
  }

  /// Renders one side. On a front, what the page would show on a click goes to the side's hint instead of its text.
  package mutating func render(_ html: String, isFront: Bool = false) throws -> CardSide {
    guard html.utf8.count <= 4 * InputLimits.cardBytes else { throw CardFault.tooLarge }
    shownFields = []
    // Most fields are plain words. A backslash may start maths.
    guard html.containsByte(where: { Self.isMarkupByte($0) || $0 == UInt8(ascii: "\\") }) else {
      return CardSide(html.collapsed)
    }
    var walker = HTMLWalker(self, isFront: isFront)
    defer { (latex, shownFields) = (walker.latex, walker.shownFields) }
    guard html.includes("<") || html.includes("&") else { return try walker.side(ofText: html) }
    let page = bodyClasses.map { "<body class=\"\($0)\"><div id=qa>" + html } ?? html
    return try HTMLNode.parse(page) { try walker.side(ofPage: $0, hasStyles: html.includes("<style")) }
  }

  /// Every file that some HTML names, whether or not it would be shown.
  package static func mediaNames(in html: String) throws -> [String] {
    func names(in node: HTMLNode) -> [String] {
      if let text = node.text { return text.pieces("[sound:").dropFirst().compactMap { $0.cut(at: "]")?.before } }
      guard node.isElement else { return [] }
      return ["src", "data", "poster"].compactMap { node[$0]?.nonEmpty } + node.children().flatMap(names)
    }
    return try HTMLNode.parse(html, names)
  }
}
