import Content
import UnicodeText

/// CSS, as far as it hides, shows, colours and stresses. A card is taken to be on a desktop, in light mode, with the
/// pointer elsewhere.
package struct StyleSheet: Sendable {
  struct Declaration: Sendable {
    let property: Property
    let value: String
    let isImportant: Bool
    private(set) var hides: Bool = false
    /// For a margin or padding: whether it leaves room at the side.
    private(set) var leavesRoom: Bool = false
    private(set) var color: CSSColor?
    /// A font size or a height, as a multiple of Anki's usual font size.
    private(set) var relativeSize: Double?
    /// Whether the declaration stands in an element's own `style` attribute.
    var isInline: Bool = false

    init(property: Property, value: String, isImportant: Bool) {
      (self.property, self.value, self.isImportant) = (property, value, isImportant)
      (hides, leavesRoom) = (Appearance.isHiding(self), Appearance.leavesRoom(self))
      if property == .color || property == .background { color = value.includes("gradient") ? nil : CSSColor(value) }
      if property == .fontSize || ((property == .height || property == .maxHeight) && !value.ends("%")) {
        relativeSize = Appearance.relativeSize(of: value)
      }
    }
  }

  enum Property: String, Sendable {
    case display, visibility, opacity, color, position, filter, height, overflow, margin, padding, background
    case listStyle = "list-style"
    case fontWeight = "font-weight"
    case fontStyle = "font-style"
    case fontFamily = "font-family"
    case marginRight = "margin-right"
    case fontSize = "font-size"
    case maxHeight = "max-height"
    case whiteSpace = "white-space"
    case decoration = "text-decoration"
  }

  struct Rule: Sendable {
    let selector: Selector
    let declarations: [Declaration]
  }

  private static let displays: [String] =
    "none block inline flex grid table contents list-item flow ruby initial unset revert inherit -webkit- -moz-".words
  private static let longhands: [String: String] = [
    "text-decoration-line": "text-decoration", "background-color": "background", "list-style-type": "list-style",
  ]
  private static let longestSelectors: Int = 4096

  private(set) var rules: [Rule] = []
  /// Indices in `rules`, by the id, class or tag that they ask for, so that an element is tried against only a few.
  private var byID: [String: [Int]] = [:]
  private var byClass: [String: [Int]] = [:]
  private var byTag: [String: [Int]] = [:]
  private var universal: [Int] = []
  /// The `Selector.nameBits` of each rule.
  private var nameBits: [UInt64] = []
  /// The files that `@import` names.
  package private(set) var imports: [String] = []

  package init(_ css: String = "") {
    guard !css.isEmpty else { return }
    let text = Self.withVariablesFilled(Self.withoutComments(css))
    // The selectors of each open block: none for a group such as `@media screen`, and nil where nothing applies.
    var blocks: [[String]?] = [[]]
    var declarations = ""
    var start = 0
    for (offset, byte) in text.utf8.enumerated() where "{};".utf8.contains(byte) {
      let piece = text.slice(start..<offset).trimmed
      let selectors = blocks.last ?? nil
      start = offset + 1
      if let target = piece.after("@import") {
        imports.append(target.substituting("url(", "").keeping { !"\"')".unicodeScalars.contains($0) }.trimmed)
      } else if byte != UInt8(ascii: "{") {
        declarations += piece + ";"
      }
      guard byte != UInt8(ascii: ";") else { continue }
      add(selectors: selectors ?? [], declarations: exchange(&declarations, with: ""))
      if byte == UInt8(ascii: "{") {
        blocks.append(selectors.flatMap { Self.selectors(of: piece, within: $0) })
      } else if blocks.count > 1 {
        blocks.removeLast()
      }
    }
  }

  /// Whether any rule hides something.
  package var hidesAnything: Bool { rules.contains { $0.declarations.contains { $0.hides } } }

  package mutating func append(_ later: StyleSheet) { for rule in later.rules { add(rule) } }

  /// Returns the indices of the rules that may match an element, in order.
  func candidates(for element: HTMLElement) -> [Int] {
    guard !rules.isEmpty else { return [] }
    var places: [Int] = []
    func take(_ own: [Int]?) {
      for place in own ?? [] where nameBits[place] & ~element.nameBits == 0 { places.append(place) }
    }
    take(universal)
    take(byTag[element.tag])
    if let id = element.id { take(byID[id]) }
    for name in element.classes { take(byClass[name]) }
    return places.sorted()
  }

  private mutating func add(_ rule: Rule) {
    guard !rule.selector.neverMatches else { return }
    let key = rule.selector.key
    if let id = key?.after("#") {
      byID[id, default: []].append(rules.count)
    } else if let name = key?.after(".") {
      byClass[name, default: []].append(rules.count)
    } else if let key {
      byTag[key, default: []].append(rules.count)
    } else {
      universal.append(rules.count)
    }
    rules.append(rule)
    nameBits.append(rule.selector.nameBits)
  }

  static func declarations(in block: String) -> [Declaration] {
    block.lowercased().pieces(";").compactMap { declaration in
      guard let (name, value) = declaration.cut(at: ":"),
        let property = Property(rawValue: longhands[name.trimmed] ?? name.trimmed)
      else { return nil }
      let marked = value.cut(at: "!")
      // A browser drops a value that it does not know, which leaves the earlier one in force.
      if property == .display, !displays.contains(where: value.trimmed.begins) { return nil }
      return Declaration(
        property: property, value: (marked?.before ?? value).trimmed, isImportant: marked?.after.trimmed == "important")
    }
  }

  private mutating func add(selectors: [String], declarations block: String) {
    guard !selectors.isEmpty, case let declarations = Self.declarations(in: block), !declarations.isEmpty else {
      return
    }
    for selector in Selector.list(selectors.joined(separator: ",")) {
      add(Rule(selector: selector, declarations: declarations))
    }
  }

  /// Returns the selectors of a block nested in a block with the selectors `outer`, or nil if its rules do not apply.
  private static func selectors(of prelude: String, within outer: [String]) -> [String]? {
    if prelude.begins("@") { return isGroupInForce(prelude) ? outer : nil }
    guard !outer.isEmpty else { return [prelude] }
    let (parents, own) = (outer.flatMap { $0.pieces(",") }, prelude.pieces(","))
    guard parents.joined().utf8.count * prelude.utf8.count <= longestSelectors * 16 else { return nil }
    let nested = parents.flatMap { parent in
      own.map { $0.includes("&") ? $0.substituting("&", parent) : "\(parent) \($0)" }
    }
    return nested.joined().utf8.count <= longestSelectors ? nested : nil
  }

  /// Replaces each `var(--name)` with the first value that the sheet gives it, which is nearly always the root's.
  private static func withVariablesFilled(_ css: String) -> String {
    guard css.includes("var(--") else { return css }
    let definitions = css.pieces("--").dropFirst().compactMap { piece in
      String(piece.prefix(80).prefix { $0 != ";" && $0 != "}" }).cut(at: ":").map { ($0.before.trimmed, $0.after) }
    }
    let values = Dictionary(definitions) { first, _ in first }
    return css.replacingEnclosed(from: "var(--", to: ")") { _, inside in
      values[inside.pieces(",")[0].trimmed] ?? inside.cut(at: ",")?.after ?? "unset"
    }
  }

  private static func isGroupInForce(_ prelude: String) -> Bool {
    guard let query = prelude.lowercased().after("@media") else {
      return prelude.begins("@layer") || (prelude.begins("@supports") && !prelude.includes("not "))
    }
    let smallOrOdd = ["print", "max-", "dark", "portrait", "coarse", "none", "not ", "reduce"]
    return query.pieces(",").contains { condition in !smallOrOdd.contains(where: condition.includes) }
  }

  /// Removes comments and `<style>` tags. Note types often wrap their CSS in those, which Anki's page takes as its own.
  private static func withoutComments(_ css: String) -> String {
    var text = ""
    var position = 0
    while let start = css.offset(of: "/*", from: position) {
      text += css.slice(position..<start)
      position = css.offset(of: "*/", from: start + 2).map { $0 + 2 } ?? css.utf8.count
    }
    return (text + css.slice(from: position)).substituting("<style>", "").substituting("</style>", "")
  }
}
