import Content
import Platform
import UnicodeText

/// Goes through a page, and gathers what a reader would see and hear of it.
struct HTMLWalker {
  private static let unseen: Set<String> = Set("script style head template noscript select textarea dialog".words)
  private static let drawn: Set<String> = ["svg", "iframe", "embed"]
  private static let players: Set<String> = ["audio", "video", "source"]

  private(set) var latex: LaTeX
  private(set) var shownFields: Set<Int> = []
  private var sheet: StyleSheet
  private let hasMarkedFields: Bool
  private var isFront: Bool
  private var showsHidden: Bool
  /// The side so far, apart from its text, which is still in `flow`.
  private var side: CardSide = CardSide()
  private var flow: Flow = Flow()
  private var openFields: Int = 0
  /// The role of the field that is being read.
  private var role: TextStyle = []
  private var gaps: Int = 0
  /// The sounds of hints, which play though nothing of a hint is shown.
  private var hintSounds: [Media] = []
  /// The number of pieces in `flow` when the last padded inline box ended.
  private var endOfInlineBox: Int?
  private var openLists: Int = 0
  private var depth: Int = 0
  private var hiddenReadings: [String] = []
  private var stepsLeft: Int = InputLimits.selectorSteps

  /// Whether the walk is outside every field, in what the template says on every card.
  private var isInTemplate: Bool { hasMarkedFields && openFields == 0 }

  init(_ renderer: HTMLText, isFront: Bool) {
    latex = renderer.latex
    sheet = renderer.sheet
    hasMarkedFields = renderer.hasMarkedFields
    showsHidden = renderer.showsHidden
    self.isFront = isFront
  }

  mutating func side(ofText text: String) throws -> CardSide {
    flow.add(text, Appearance())
    return try finish()
  }

  mutating func side(ofPage root: HTMLNode, hasStyles: Bool) throws -> CardSide {
    let page = HTMLElement(root)
    if hasStyles { addStyles(in: page) }
    try withExtendedLifetime(page) { try walk(page, inheriting: Appearance()) }
    guard stepsLeft > 0 else { throw CardFault.stylesTooCostly }
    if isFront, side.hint == nil { side.hint = hiddenReadings.joined(separator: " ").nonEmpty }
    return try finish()
  }

  private mutating func finish() throws -> CardSide {
    let text = try flow.text(latex: &latex, side: &side).trimmed
    side.text = hintSounds.isEmpty ? text : StyledText(joining: [StyledText(hintSounds), text], with: "")
    side.shortcomings += latex.takeUnknownCommands()
    return side
  }

  private mutating func addStyles(in element: HTMLElement) {
    if element.tag == "style" { return sheet.append(StyleSheet(element.node.children().compactMap(\.text).joined())) }
    for case (_, let child?) in element.children { addStyles(in: child) }
  }

  // MARK: Elements

  private mutating func walk(_ element: HTMLElement, inheriting outer: Appearance) throws {
    guard depth <= InputLimits.nesting + 10 else { throw CardFault.tooDeep }
    guard !Self.unseen.contains(element.tag) else { return }
    depth += 1
    defer { depth -= 1 }
    var look = outer.of(element, sheet: sheet, showsHidden: showsHidden, stepsLeft: &stepsLeft)
    // A template may hide the whole page until its script has run.
    if depth <= 2, look.isHidden { look = outer }
    if isControl(element, look) { look.isRemoved = true }
    if look.style.contains(.cloze), !outer.style.contains(.cloze) {
      look.style.gap = UInt8(gaps % 255 + 1)
      gaps += 1
    }
    if !outer.hidesText, try extractHintOrExtra(element, &look, outer: outer) { return }
    addMedia(of: element.node, tag: element.tag, look)
    guard !look.isRemoved else { return try collectSounds(inside: element.node, look) }

    if look.isBlock { flow.add(.blockEdge) }
    if look.isPaddedInlineBox, endOfInlineBox == flow.count { flow.add(" ", Appearance()) }
    defer { if look.isPaddedInlineBox { endOfInlineBox = flow.count } }
    switch element.tag {
    case "br": flow.add(.lineBreak)
    case "hr": if !look.isHidden { flow.add(.anchor(.rule, [])) }
    case "sup", "sub":
      let text = try text { try $0.walkChildren(of: element, look) }
      flow.add(.ready(StyledText(text.media)))
      flow.add(.ready(MathText.script(text.withoutAnchors, isRaised: element.tag == "sup")))
    case "math" where !look.hidesText:
      let mode: LaTeX.Mode = element.node["display"] == "block" ? .displayed : .inline
      flow.add(.ready(try latex.text(of: MathML.latex(of: element), as: mode)))
    case "table": try walkTable(element, look)
    case "ul", "ol": try walkList(element, look)
    case "ruby", "pre":
      flow.add(.inlayStart)
      try walkChildren(of: element, look)
      flow.add(.inlayEnd(element.tag == "pre" ? .code(language: Self.language(of: element)) : .ruby))
    case "rt" where !look.hidesText && element.parent?.children.prefix(50).contains { $0.element?.tag == "rp" } != true:
      flow.add(.ready(StyledText("(", style: [.ornament, .furigana])))
      try walkChildren(of: element, look)
      flow.add(.ready(StyledText(")", style: [.ornament, .furigana])))
    case "rp" where isBesideHiddenReading(element, outer): break
    case let tag where Self.drawn.contains(tag):
      if !isInTemplate, element.node["aria-hidden"] == nil { side.shortcomings.append(.needsBrowser) }
    case "canvas", "audio", "video", "object":
      look.isRemoved = true
      try collectSounds(inside: element.node, look)
    default: try walkChildren(of: element, look)
    }
    if look.isBlock { flow.add(.blockEdge) }
  }

  private mutating func walkChildren(of element: HTMLElement, _ look: Appearance) throws {
    for (node, child) in element.children {
      if let child { try walk(child, inheriting: look) } else { add(node, in: element, look) }
    }
  }

  /// Walks a removed element for its sounds, which still play. Nothing in it can be seen, so no styles are worked out.
  private mutating func collectSounds(inside parent: HTMLNode, _ look: Appearance) throws {
    guard depth <= InputLimits.nesting + 10 else { throw CardFault.tooDeep }
    depth += 1
    defer { depth -= 1 }
    for node in parent.children() {
      guard node.isElement else {
        add(node, in: nil, look)
        continue
      }
      guard case let tag = node.tag, !Self.unseen.contains(tag) else { continue }
      addMedia(of: node, tag: tag, look)
      try collectSounds(inside: node, look)
    }
  }

  private mutating func add(_ node: HTMLNode, in element: HTMLElement?, _ look: Appearance) {
    if let text = node.text {
      var look = look
      look.style.insert(role)
      flow.add(text, look, isBlank: element?.classes.contains(HTMLText.blankClass) == true)
    } else if let number = node.comment?.after(HTMLText.fieldOpener).flatMap({ Int($0) }) {
      openFields += 1
      if !look.hidesText { shownFields.insert(number) }
    } else if node.comment == HTMLText.fieldCloser {
      openFields = max(0, openFields - 1)
    } else if let flags = node.comment?.after(HTMLText.roleMark).flatMap({ UInt32($0) }) {
      role = TextStyle(flags: flags).role
    }
  }

  /// Returns the language that a class of `pre`, or of the `code` inside it, names for highlighters.
  private static func language(of pre: HTMLElement) -> String {
    let classes = pre.classes + pre.children.prefix(2).flatMap { $0.element?.classes ?? [] }
    return classes.lazy.compactMap { $0.after("language-") ?? $0.after("lang-") }.first ?? ""
  }

  /// Whether the element is a control that needs a script or a browser. A template's control is kept if it holds a
  /// field.
  private func isControl(_ element: HTMLElement, _ look: Appearance) -> Bool {
    let address = element.tag == "a" ? element.node["href"] : nil
    let isButton = element.tag == "button" || address == "#" || address?.begins("javascript:") == true
    guard isInTemplate else { return isButton }
    let isWorked = element.node.hasAttributes && element.node["onclick"] != nil
    return (isButton || isWorked || look.isFixed || ["a", "label", "nav"].contains(element.tag)) && !element.holdsField
  }

  /// Moves a pronunciation, an extra, a hidden reading or a hint out of the side's text. Returns whether that has dealt
  /// with the element.
  private mutating func extractHintOrExtra(_ element: HTMLElement, _ look: inout Appearance, outer: Appearance) throws
    -> Bool
  {
    let waitsForClick =
      element.classes.contains(HTMLText.hintClass) || (element.tag == "details" && element.node["open"] == nil)
    let isNamedHint = isFront && (element.classes + [element.id ?? ""]).contains { $0.lowercased().includes("hint") }
    if element.classes.contains(HTMLText.pronunciationClass) {
      side.pronunciation = try uncoveredSide(of: element).text.plain.nonEmpty
    } else if element.classes.contains(HTMLText.extraClass) {
      side.add(extra: try uncoveredSide(of: element), name: element.node["title"]?.nonEmpty, place: side.extras.count)
    } else if isFront, element.tag == "rt", look.hidesText {
      hiddenReadings.append(try uncoveredSide(of: element).text.plain)
    } else if isFront, waitsForClick || (isNamedHint && look.hidesText && (!isInTemplate || element.holdsField)) {
      let hint = try uncoveredSide(of: element)
      side.hint = [side.hint, hint.text.plain.nonEmpty].compactMap { $0 }.joined(separator: "; ").nonEmpty
      hintSounds += hint.media.filter { $0.kind == .sound }
    } else {
      // On a back, a field that waits for a click is an extra.
      if waitsForClick, isInTemplate, element.holdsField, !showsHidden { look.isRemoved = true }
      if isNamedHint, isInTemplate, element.holdsField, try !showsField(element, look) { look.isRemoved = true }
      return false
    }
    return true
  }

  /// Whether a field is in sight inside the element. If none is, its words only label what a script would show.
  private mutating func showsField(_ element: HTMLElement, _ look: Appearance) throws -> Bool {
    var trial = self
    (trial.shownFields, trial.isFront) = ([], false)
    try trial.walkChildren(of: element, look)
    stepsLeft = trial.stepsLeft
    return !trial.shownFields.isEmpty
  }

  /// Adds the element's picture or sound. A field's sound plays even if it is hidden, as in Anki.
  private mutating func addMedia(of node: HTMLNode, tag: String, _ look: Appearance) {
    let isPicture = tag == "img" || tag == "object"
    guard isPicture ? !look.isHidden : !(isInTemplate && look.isHidden) && Self.players.contains(tag),
      let name = node[tag == "object" ? "data" : "src"]?.trimmed.nonEmpty
    else { return }
    let media = Media(name: name.begins("data:") ? "embedded picture" : name)
    flow.add(.anchor(.media(media), look.style.union(role).role.union(look.isIconHeight ? .icon : [])))
  }

  /// Whether an `rp` bracket belongs to a hidden reading, and so is left out too.
  private mutating func isBesideHiddenReading(_ bracket: HTMLElement, _ outer: Appearance) -> Bool {
    let readings = bracket.parent?.children.prefix(50).compactMap(\.element).filter { $0.tag == "rt" } ?? []
    return readings.first.map { outer.of($0, sheet: sheet, showsHidden: showsHidden, stepsLeft: &stepsLeft).hidesText }
      == true
  }

  // MARK: Lists and tables

  private mutating func walkList(_ list: HTMLElement, _ look: Appearance) throws {
    var number = (list.node["start"].flatMap { Int32($0) }.map(Int.init) ?? 1) - 1
    let indent = String(repeating: "  ", count: openLists)
    let numbering = Numbering(type: list.node["type"], style: look.listStyle) ?? (list.tag == "ol" ? .digits : nil)
    openLists += 1
    defer { openLists -= 1 }
    for (node, child) in list.children {
      guard let child else {
        add(node, in: list, look)
        continue
      }
      if child.tag == "li", !look.of(child, sheet: sheet, showsHidden: showsHidden, stepsLeft: &stepsLeft).hidesText {
        number += 1
        flow.add(.blockEdge)
        flow.add(.bullet(indent + (numbering.map { $0.mark(for: number) + ". " } ?? "• ")))
      }
      try walk(child, inheriting: look)
    }
  }

  private mutating func walkTable(_ table: HTMLElement, _ look: Appearance) throws {
    var rows: [[StyledText]] = []
    var (hasHeader, grid) = (false, TableGrid())
    func walk(_ part: HTMLElement, _ look: Appearance) throws {
      if part.tag == "tr" {
        rows.append([])
        grid.startRow()
      }
      for (node, child) in part.children {
        guard let child else {
          if node.comment != nil { add(node, in: part, look) }
          continue
        }
        if part.tag == "tr" {
          if rows.count == 1 { hasHeader = child.tag == "th" }
          grid.addCell(columns: child.node["colspan"], rows: child.node["rowspan"])
          rows[rows.count - 1].append(try text { try $0.walk(child, inheriting: look) })
        } else if ["thead", "tbody", "tfoot", "tr"].contains(child.tag) {
          try walk(child, look.of(child, sheet: sheet, showsHidden: showsHidden, stepsLeft: &stepsLeft))
        } else {
          try self.walk(child, inheriting: look)
        }
      }
    }
    try walk(table, look)
    flow.add(.ready(TableText.text(of: rows, places: grid.places, hasHeader: hasHeader)))
  }

  // MARK: Parts by themselves

  /// Returns the text of what `body` walks, without adding it to the side.
  private mutating func text(_ body: (inout HTMLWalker) throws -> Void) throws -> StyledText {
    let outer = exchange(&flow, with: Flow())
    var inner = CardSide()
    try body(&self)
    let text = try flow.text(latex: &latex, side: &inner).trimmed
    side.speech = side.speech ?? inner.speech
    flow = outer
    return text
  }

  /// Renders an element's content with nothing hidden, and without its `summary`.
  private mutating func uncoveredSide(of element: HTMLElement) throws -> CardSide {
    let outer = (exchange(&flow, with: Flow()), exchange(&showsHidden, with: true))
    defer { (flow, showsHidden) = outer }
    for (node, child) in element.children where child?.tag != "summary" {
      if let child { try walk(child, inheriting: Appearance()) } else { add(node, in: element, Appearance()) }
    }
    var inner = CardSide()
    inner.text = try flow.text(latex: &latex, side: &inner).trimmed
    return inner
  }
}
