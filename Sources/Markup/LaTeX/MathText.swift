import Content
import Platform
import UnicodeText

/// Writes a formula's tree as text. Wherever print shows by size or place what belongs together, this adds brackets,
/// so that formulas which differ in meaning never read the same. The author's own spaces are kept.
package struct MathText {
  /// What stands on either side of a node, not counting narrow spaces.
  private typealias Neighbours = (before: MathNode?, after: MathNode?)

  private var output: TextBuilder = TextBuilder()
  /// False inside a fraction, a script or a cell, where rows must follow one another on a line.
  private let mayBreakLines: Bool

  static func text(of nodes: [MathNode], mayBreakLines: Bool = true) -> StyledText {
    var writer = MathText(mayBreakLines: mayBreakLines)
    writer.write(nodes.flattened)
    return writer.output.text
  }

  /// Returns a superscript or a subscript, in small characters if Unicode has them all. `isFollowed` says that the text
  /// after it could be read as part of it.
  package static func script(_ text: StyledText, isRaised: Bool, isFollowed: Bool = false, hasWords: Bool = false)
    -> StyledText
  {
    let forms = isRaised ? MathTables.raised : MathTables.lowered
    if !hasWords, text.text.allSatisfy({ $0 == " " || forms[$0] != nil }) {
      return StyledText(spans: text.spans.map { (String($0.text.compactMap { forms[$0] }), $0.style) })
    }
    if isRaised, text.text == "∘" { return StyledText("°", style: text.commonStyle) }
    if isRaised, text.text.allSatisfy({ $0 == "′" }) || (text.text == "*" && !isFollowed) { return text }
    let isBare = text.text.count == 1 ? !isFollowed : text.text == "[...]"
    return (isBare ? text : text.enclosed()).enclosed(isRaised ? "^" : "_", "")
  }

  private static func line(_ nodes: [MathNode]) -> StyledText { text(of: nodes, mayBreakLines: false) }

  private mutating func write(_ nodes: [MathNode]) {
    let solid = nodes.indices.filter { !nodes[$0].isNarrowSpace }
    var place = 0
    for (index, node) in nodes.enumerated() {
      guard solid[safe: place] == index else {
        let before = solid[safe: place - 1].map { nodes[$0] }
        let isSpacedBefore = solid[safe: place - 1].map { $0 == 0 || nodes[$0 - 1].isSpace } == true
        if !Self.isRedundantSpace(
          after: before, isSpacedBefore: isSpacedBefore, before: solid[safe: place].map { nodes[$0] })
        {
          output.addSpace(style: node.style)
        }
        continue
      }
      let neighbours = (solid[safe: place - 1].map { nodes[$0] }, solid[safe: place + 1].map { nodes[$0] })
      write(node, between: neighbours)
      place += 1
    }
  }

  /// Whether a space only ends a command, as in `a\le b` and `\Delta x`, and would look lopsided.
  private static func isRedundantSpace(after before: MathNode?, isSpacedBefore: Bool, before after: MathNode?) -> Bool {
    guard let before, before.symbol?.isASCII == false else { return false }
    switch before.role {
    case .opener: return true
    case .divider, .tightOperator: return !isSpacedBefore
    case .operand:
      let isLetter = before.symbol?.allSatisfy { $0.isLetter || $0 == "∂" || $0 == "∇" } == true
      return isLetter && (after?.role == .closer || after?.base.symbol?.allSatisfy(\.isLetter) == true)
    default: return false
    }
  }

  private mutating func write(_ node: MathNode, between neighbours: Neighbours) {
    switch node.kind {
    case .space: return output.addSpace(style: node.style)
    case .lineBreak: return mayBreakLines ? output.endLine() : output.addSpace()
    case .text(let text) where !node.style.contains(.ornament):
      if neighbours.before?.isName == true { output.addSpace() }
      return output.add(running: text, style: node.style)
    case .formula(let nodes, let source, let isDisplayed):
      var text = Self.text(of: nodes, mayBreakLines: mayBreakLines)
      text.setInlay(.formula(source: source, isDisplayed: isDisplayed))
      return output.add(text, onOwnLines: mayBreakLines && (isDisplayed || text.text.includes("\n")))
    case .grid(let grid):
      let text = GridText(grid, cell: Self.line).text(inLines: mayBreakLines).adding(node.style)
      return output.add(text, onOwnLines: mayBreakLines && grid.rows.count > 1)
    default: break
    }
    let text = Self.text(of: node, between: neighbours).adding(node.style)
    if let before = neighbours.before, Self.needsSpace(after: before, before: node, written: text) { output.addSpace() }
    output.add(text)
  }

  private static func needsSpace(after before: MathNode, before node: MathNode, written text: StyledText) -> Bool {
    let isBracket = node.role == .opener || text.text.begins("(")
    if before.isName {
      return before.role == .largeOperator || !(isBracket || [.closer, .divider].contains(node.role))
    }
    guard before.role == .operand || before.role == .closer else { return false }
    // A space goes before scripts with no base, as an isotope has, and before the fraction of a mixed number.
    let standsApart = node.base.kind == .group([]) || (isFraction(node) && !isBracket)
    return standsApart || (node.isName && node.base.symbol == nil)
  }

  private static func isFraction(_ node: MathNode) -> Bool { if case .fraction = node.kind { true } else { false } }

  private static func text(of node: MathNode, between neighbours: Neighbours) -> StyledText {
    let isFollowed = neighbours.after.map { ![.divider, .closer].contains($0.role) && $0.symbol != "." } == true
    switch node.kind {
    case .symbol(let text), .name(let text), .text(let text), .unknown(let text): return StyledText(text)
    case .fraction(let above, let below):
      let (above, below) = (above.flattened.trimmed, below.flattened.trimmed)
      let isMixed = neighbours.before?.isDigit == true && (above + below).allSatisfy(\.isDigit)
      let isPreceded = neighbours.before.map { ![.divider, .opener, .largeOperator].contains($0.role) } == true
      if isMixed { return fraction(above, over: below).enclosed("", isFollowed ? " " : "") }
      return fraction(above, over: below).enclosed(if: isFollowed || isPreceded)
    case .binomial(let above, let below):
      return StyledText(joining: [term(above), term(below)], with: " choose ").enclosed()
    case .root(let body, let index):
      let isPreceded = neighbours.before.map { ![.divider, .opener].contains($0.role) } == true
      let runsOn = isFollowed && neighbours.after?.role != .tightOperator
      return root(of: body.flattened.trimmed, index: index).enclosed(if: runsOn || (isPreceded && !index.isEmpty))
    case .scripts(let base, let lower, let upper):
      let mayRunOn = isFollowed && neighbours.after?.role != .tightOperator && !node.isName
      return scripts(on: base, lower: lower, upper: upper, isFollowed: mayRunOn)
    case .accent(let accent, let body): return accented(body.flattened.trimmed, with: accent)
    case .labelled(let body, let label, let isBelow): return labelled(body, label: label, isBelow: isBelow)
    case .fenced(let open, let body, let close):
      // With a bracket missing, nothing else would show where a fraction inside it ends.
      let isOpenEnded = (open.isEmpty || close.isEmpty) && body.flattened.contains(where: isFraction)
      return line(body).enclosed(if: isOpenEnded).enclosed(open, close)
    case .space, .lineBreak, .group, .grid, .formula: return line([node])
    }
  }

  private static func term(_ nodes: [MathNode]) -> StyledText {
    line(nodes).enclosed(if: !nodes.flattened.trimmed.isOneFactor)
  }

  private static func fraction(_ above: [MathNode], over below: [MathNode]) -> StyledText {
    func isRoot(_ nodes: [MathNode]) -> Bool { if nodes.count == 1, case .root = nodes[0].kind { true } else { false } }
    // The space that ends a command, as in `\partial x`, separates nothing.
    let (above, below) = (withoutIdleSpaces(above), withoutIdleSpaces(below))
    let numerator = line(above).enclosed(if: above.factors == nil && !isRoot(above))
    let denominator = line(below).enclosed(if: !below.isOneFactor && !below.isDifferential && !isRoot(below))
    return StyledText(joining: [numerator, denominator], with: "/")
  }

  private static func withoutIdleSpaces(_ nodes: [MathNode]) -> [MathNode] {
    let solid = nodes.filter { !$0.isSpace }
    return solid.allSatisfy { $0.base.symbol != nil && $0.role == .operand } ? solid : nodes
  }

  private static func root(of body: [MathNode], index: [MathNode]) -> StyledText {
    let isPower = body.last?.upperScript.isEmpty == false || body.last?.symbol == "!"
    var text = index.isEmpty ? StyledText() : script(line(index), isRaised: true, isFollowed: true)
    text.append(line(body).enclosed(if: !body.isOneFactor || isPower).enclosed("√", ""))
    return text
  }

  private static func scripts(on base: MathNode, lower: [MathNode], upper: [MathNode], isFollowed: Bool) -> StyledText {
    let body = [base].flattened.trimmed
    var text = line(body)
    if case .scripts(_, let below, let above) = body.last?.kind, body.count == 1 {
      text = text.enclosed(if: !above.isEmpty || (!below.isEmpty && !lower.isEmpty))
    } else if let only = body.first, body.count == 1 {
      if case .root = only.kind { text = text.enclosed() } else { text = text.enclosed(if: isFraction(only)) }
    } else {
      text = text.enclosed(if: !body.isEmpty && !body.isOneFactor)
    }
    for (nodes, isRaised) in [(lower, false), (upper, true)] where !nodes.isEmpty {
      let hasWords = nodes.flattened.contains { node in
        if case .text(let text) = node.kind { text.includes(" ") } else { node.isName && nodes.count > 1 }
      }
      let isLast = isRaised || upper.isEmpty
      text.append(script(line(nodes), isRaised: isRaised, isFollowed: isFollowed && isLast, hasWords: hasWords))
    }
    return text
  }

  /// Returns the body with its accent. Over several letters the accent's name is spelt out, since a mark over each
  /// would mean something else. `\hat{x_1}` is read as `\hat{x}_1`.
  private static func accented(_ body: [MathNode], with accent: MathNode.Accent) -> StyledText {
    let text = line(body)
    if accent.name.ends("brace") { return text.enclosed(if: !body.isOneFactor) }
    guard let mark = accent.mark, body.count == 1, body[0].upperScript.isEmpty,
      accent.name != "overline" || body[0].base == body[0],
      case let letter = line([body[0].base]), letter.text.count == 1
    else { return text.enclosed(accent.name + "(", ")") }
    var marked = letter.enclosed("", mark)
    if text.text.begins(letter.text) { marked.append(text.slice(letter.text.utf8.count..<text.text.utf8.count)) }
    return marked
  }

  private static func labelled(_ body: [MathNode], label: [MathNode], isBelow: Bool) -> StyledText {
    let body = body.flattened.trimmed
    var text = line(body).enclosed(if: (body.count > 1 && !body.isOneFactor) || body.contains(where: isFraction))
    let remark = line(label)
    if isBelow, body.count == 1, body[0].isName || body[0].role == .largeOperator {
      text.append(script(remark, isRaised: false))
    } else if !remark.isEmpty {
      text.append(remark.enclosed(isBelow ? "‹" : "«", isBelow ? "›" : "»"))
    }
    return text
  }
}
