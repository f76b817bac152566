import Content
import UnicodeText

/// How an element comes out, after the cascade and what it inherits.
struct Appearance {
  enum WhiteSpace { case collapsed, keepsLines, kept }

  /// The background colour that a browser gives `<mark>`.
  static let markColor: UInt32 = 0xFFFF00

  private static let usualSizes: [String: Double] = ["px": 20, "pt": 15, "em": 1, "rem": 1.25, "%": 100]
  private static let monospacedFonts: [String] = ["mono", "courier", "consolas", "menlo", "monaco", " code"]
  private static let blocks: Set<String> = Set(
    """
    div p ul ol li table tr h1 h2 h3 h4 h5 h6 hr blockquote pre dl dt dd section details summary center figure
    figcaption caption article aside header footer main nav fieldset
    """.words)
  private static let styles: [String: TextStyle] = [
    "b": .bold, "strong": .bold, "th": .bold, "h1": [.bold, .large], "h2": [.bold, .large], "small": .small,
    "h3": .bold, "h4": .bold, "h5": .bold,
    "h6": .bold, "dt": .bold, "mark": TextStyle(highlight: markColor), "i": .italic,
    "em": .italic, "u": .underline, "ins": .underline, "code": .code, "pre": .code, "kbd": .code, "tt": .code,
    "rt": .furigana, "rp": .furigana, "del": .struck, "s": .struck, "strike": .struck,
  ]

  var style: TextStyle = []
  var whiteSpace: WhiteSpace = .collapsed
  /// Whether the element is hidden so that nothing inside it can show.
  var isRemoved: Bool = false
  /// Three ways of hiding that a descendant can override: `visibility`, a transparent colour, and a font size of 0.
  private var isInvisible: Bool = false
  private var hasClearInk: Bool = false
  private var hasNoSize: Bool = false
  /// The background colour, if known. `isOwn` is false if it is only the page's.
  private var ground: (color: CSSColor, isOwn: Bool)? = (.white, false)
  /// The colour of the letters, and whether a style sheet's rule gave it.
  private var ink: (color: CSSColor, isByRule: Bool)?
  private(set) var listStyle: String = ""
  private(set) var isBlock: Bool = false
  /// Whether the element is an inline box with room round it, which needs no space to stand apart from the next.
  private(set) var isPaddedInlineBox: Bool = false
  /// Whether the element floats over the card, as a menu or a logo does.
  private(set) var isFixed: Bool = false
  /// Whether the element is given no more height than two lines.
  private(set) var isIconHeight: Bool = false

  var isHidden: Bool { isRemoved || isInvisible }
  var hidesText: Bool { isHidden || hasClearInk || hasNoSize }

  static func isHiding(_ declaration: StyleSheet.Declaration) -> Bool {
    switch declaration.property {
    case .display: declaration.value == "none"
    case .visibility: declaration.value == "hidden" || declaration.value == "collapse"
    case .opacity: Double(declaration.value.substituting("%", "")).map { $0 <= 0 } == true
    case .color: declaration.value == "transparent"
    case .filter: declaration.value.after("blur(").map { !isZero($0) } == true
    case .fontSize, .height, .maxHeight: isZero(declaration.value)
    case .position, .whiteSpace, .decoration, .overflow, .margin, .marginRight, .padding, .background, .fontWeight,
      .fontStyle, .fontFamily, .listStyle:
      false
    }
  }

  static func leavesRoom(_ declaration: StyleSheet.Declaration) -> Bool {
    guard [.margin, .marginRight, .padding].contains(declaration.property), case let lengths = declaration.value.words
    else { return false }
    return (lengths[safe: 1] ?? lengths.first).map { !isZero($0) && $0.first?.isNumber == true } == true
  }

  private static func isZero(_ length: String) -> Bool { Double(length.prefix { $0.isNumber || $0 == "." }) == 0 }

  /// Returns the appearance of a child element. With `showsHidden`, nothing is hidden.
  func of(_ element: HTMLElement, sheet: StyleSheet, showsHidden: Bool, stepsLeft: inout Int) -> Appearance {
    var own = self
    if let style = Self.styles[element.tag] { own.style = style.union(own.style) }
    let isGap = element.classes.contains("cloze")
    if isGap { own.style.insert(element.classes.contains(HTMLText.blankClass) ? [.cloze, .blank] : .cloze) }
    // Styles of the page and of a gap are ignored, since kuchi has its own look for both.
    let isPage = isGap || element.tag == "html" || element.tag == "body" || element.id == "qa"
    if element.node.hasAttributes { own.takeColors(fromAttributesOf: element) }
    if element.tag == "pre" { own.whiteSpace = .kept }
    own.isBlock = Self.blocks.contains(element.tag)
    (own.isFixed, own.listStyle) = (false, "")
    let height =
      element.tag == "img"
      ? element.node["height"].flatMap { Self.relativeSize(of: $0.ends("px") ? $0 : $0 + "px") } : nil
    var heights = (own: height, most: Double?.none)
    var isUndisplayed = element.node.hasAttributes && element.node["hidden"] != nil
    var (isFlat, clips, isBox, hasRoom) = (false, false, false, false)
    for declaration in Self.cascade(for: element, sheet: sheet, stepsLeft: &stepsLeft) {
      let hides = declaration.hides
      guard !hides || !showsHidden, declaration.value != "inherit" else { continue }
      if !isPage { own.restyle(by: declaration, of: element) }
      switch declaration.property {
      case .background: own.takeGround(from: declaration)
      case .listStyle: own.listStyle = declaration.value
      case .fontWeight, .fontStyle, .fontFamily, .decoration: break
      case .display:
        isUndisplayed = hides
        if declaration.value == "block" { own.isBlock = true }
        isBox = declaration.value.begins("inline-")
      case .margin, .marginRight, .padding: hasRoom = hasRoom || declaration.leavesRoom
      case .opacity, .filter: own.isRemoved = own.isRemoved || hides
      case .visibility: own.isInvisible = hides
      case .color: own.hasClearInk = hides
      case .fontSize: own.hasNoSize = hides
      case .height: (heights.own, isFlat) = (declaration.relativeSize, isFlat || hides)
      case .maxHeight: (heights.most, isFlat) = (declaration.relativeSize, isFlat || hides)
      case .overflow: clips = declaration.value != "visible"
      case .position: own.isFixed = declaration.value == "fixed"
      case .whiteSpace:
        let keepsSpaces = ["pre", "pre-wrap", "break-spaces"].contains(declaration.value)
        own.whiteSpace = keepsSpaces ? .kept : declaration.value == "pre-line" ? .keepsLines : .collapsed
      }
    }
    if isPage { own.ink = nil }
    if isGap { own.style.ink = nil } else if isPage { own.ground?.isOwn = false }
    own.conceal()
    own.isPaddedInlineBox = isBox && hasRoom
    own.isIconHeight = min(heights.own ?? .infinity, heights.most ?? .infinity) <= 2
    if isUndisplayed || (isFlat && clips), !showsHidden { own.isRemoved = true }
    return own
  }

  /// Returns a CSS length as a multiple of Anki's usual font size, 20 pixels.
  static func relativeSize(of length: String) -> Double? {
    let number = length.prefix { $0.isNumber || $0 == "." }
    return Double(number).flatMap { value in usualSizes[String(length.dropFirst(number.count))].map { value / $0 } }
  }

  private mutating func takeColors(fromAttributesOf element: HTMLElement) {
    if element.tag == "font", let color = element.node["color"].flatMap(CSSColor.init) {
      (style.ink, ink) = (color.ink, (color, false))
    }
    if Self.takesHighlight(element), let color = element.node["bgcolor"].flatMap(CSSColor.init) {
      (style.highlight, ground) = (color.highlight, (color, true))
    }
  }

  private mutating func takeGround(from declaration: StyleSheet.Declaration) {
    let isClear =
      ["none", "transparent", "initial", "unset"].contains(declaration.value)
      || (declaration.value.ends(", 0)") && declaration.value.pieces(",").count == 4)
    if !isClear { ground = declaration.value.includes("url(") ? nil : declaration.color.map { ($0, true) } }
  }

  /// Marks text in the colour of its background as concealed. White words in a field are concealed only on a light
  /// page, since they were as often typed in Anki's night mode as meant to be a secret.
  private mutating func conceal() {
    style.remove([.concealed, .concealedOnLight])
    guard let ink, let ground, ink.color.isLike(ground.color) else { return }
    if ink.isByRule || ground.isOwn {
      style.insert(.concealed)
    } else if ink.color.isLike(.white) {
      style.insert(.concealedOnLight)
    }
    if !style.isDisjoint(with: [.concealed, .concealedOnLight]) { (style.ink, style.highlight) = (nil, nil) }
  }

  /// Whether the element's background highlights its words. The background of a whole block is only a panel.
  private static func takesHighlight(_ element: HTMLElement) -> Bool {
    element.tag == "tr" || !(blocks.contains(element.tag) || element.tag == "body" || element.tag == "code")
  }

  private mutating func restyle(by declaration: StyleSheet.Declaration, of element: HTMLElement) {
    let value = declaration.value
    func set(_ changed: TextStyle, _ isOn: Bool) { if isOn { style.insert(changed) } else { style.remove(changed) } }
    switch declaration.property {
    case .color: if let color = declaration.color { (style.ink, ink) = (color.ink, (color, !declaration.isInline)) }
    case .background:
      if let color = declaration.color, Self.takesHighlight(element) { style.highlight = color.highlight }
    case .fontWeight: set(.bold, value.begins("bold") || Int(value) ?? 0 >= 600)
    case .fontSize:
      guard let size = declaration.relativeSize, size > 0 else { break }
      set(.small, size <= 0.7)
      set(.large, (1.6..<2.3).contains(size))
      set(.huge, size >= 2.3)
    case .fontStyle: set(.italic, value != "normal")
    case .fontFamily: set(.monospace, Self.monospacedFonts.contains(where: value.pieces(",")[0].includes))
    case .decoration:
      if value.includes("line-through") { style.insert(.struck) }
      if value.includes("underline"), element.tag != "a" { style.insert(.underline) }
    default: break
    }
  }

  /// Returns the declaration that wins for each property: by importance, then by specificity, and then the later.
  private static func cascade(for element: HTMLElement, sheet: StyleSheet, stepsLeft: inout Int)
    -> [StyleSheet.Declaration]
  {
    var winners: [(declaration: StyleSheet.Declaration, weight: Int)] = []
    func offer(_ declarations: [StyleSheet.Declaration], specificity: Int) {
      for declaration in declarations {
        let weight = specificity + (declaration.isImportant ? 1 << 50 : 0)
        if let index = winners.firstIndex(where: { $0.declaration.property == declaration.property }) {
          if weight >= winners[index].weight { winners[index] = (declaration, weight) }
        } else {
          winners.append((declaration, weight))
        }
      }
    }
    for place in sheet.candidates(for: element)
    where sheet.rules[place].selector.matches(element, stepsLeft: &stepsLeft) {
      offer(sheet.rules[place].declarations, specificity: sheet.rules[place].selector.specificity)
    }
    if element.node.hasAttributes, let inline = element.node["style"] {
      var declarations = StyleSheet.declarations(in: inline)
      for place in declarations.indices { declarations[place].isInline = true }
      offer(declarations, specificity: 1 << 40)
    }
    return winners.map { $0.declaration }
  }
}
