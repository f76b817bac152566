import Content
import UnicodeText

/// LaTeX's text mode: what `\text` holds, and the prose, lists and formulas of Anki's `[latex]`.
extension MathParser {
  private static let ligatures: KeyValuePairs<String, String> = ["---": "—", "--": "–", "``": "“", "''": "”"]

  mutating func wholeProse() throws -> [MathNode] { try prose(in: rest, style: []) }

  mutating func prose(in tokens: ArraySlice<Token>, style: TextStyle) throws -> [MathNode] {
    try within(tokens) { parser in
      var nodes: [MathNode] = []
      var style = style
      // The open lists, each with the number of its last item if it counts them.
      var lists: [Int?] = []
      while let token = parser.rest.first {
        let kinds = try parser.words() ?? parser.proseAtom(style: &style, lists: &lists)
        nodes += kinds.map { MathNode($0.kind, style: [$0.style, style, parser.color, token.isAsked ? .cloze : []]) }
      }
      return nodes
    }
  }

  /// Consumes plain text up to the next command, brace, dollar or edge of a cloze. Nil if there is no such text.
  private mutating func words() -> [MathNode]? {
    let isAsked = rest.first?.isAsked
    let run = rest.prefix { $0.commandName == nil && $0.isAsked == isAsked && !["{", "}", "$"].contains($0.source) }
    guard !run.isEmpty else { return nil }
    rest = rest.dropFirst(run.count)
    let text = Self.ligatures.reduce(run.plainSource.substituting("~", " ")) { $0.substituting($1.key, $1.value) }
    return [MathNode(.text(text))]
  }

  private mutating func proseAtom(style: inout TextStyle, lists: inout [Int?]) throws -> [MathNode] {
    guard let token = rest.popFirst() else { return [] }
    switch token.kind {
    case .character("{"): return try prose(in: rest.take(until: "}"), style: [])
    case .character("$"):
      let isDisplayed = rest.first?.kind == token.kind
      if isDisplayed { rest = rest.dropFirst() }
      defer { if isDisplayed { _ = rest.take("$") } }
      return try formula(rest.take(until: "$"), isDisplayed: isDisplayed)
    case .command("("), .command("["):
      let isDisplayed = token.commandName == "["
      let tokens = rest.prefix { $0.commandName != (isDisplayed ? "]" : ")") }
      rest = rest.dropFirst(tokens.count + 1)
      return try formula(tokens, isDisplayed: isDisplayed)
    case .command("begin"): return try proseEnvironment(lists: &lists)
    case .command("end"):
      if MathTables.lists.contains(rest.takeArgument().plainSource) { _ = lists.popLast() }
      return [MathNode(.lineBreak)]
    case .command("item"): return try item(of: &lists)
    case .command(let name):
      guard let chosen = MathTables.textSwitches[name] else { return try proseCommand(name, at: token) }
      style.insert(chosen)
      rest.skipSpaces()
      return []
    default: return []
    }
  }

  private mutating func proseCommand(_ name: String, at token: Token) throws -> [MathNode] {
    if let style = MathTables.textStyles[name] ?? (name == "underline" ? .underline : nil) {
      return try prose(in: rest.takeArgument(), style: style)
    }
    if let mark = MathTables.textAccents[name] {
      let letter = rest.takeArgument().plainSource.substituting("\\", "")
      return [MathNode(.text((letter + mark).nfc))]
    }
    if MathTables.cellEnds.contains(name) || name == "par" {
      skipLineSpacing()
      return [MathNode(.lineBreak)]
    }
    if name == "verb", case .character(let fence) = rest.popFirst()?.kind {
      let code = rest.prefix { $0.kind != .character(fence) }
      rest = rest.dropFirst(code.count + 1)
      return [MathNode(.text(code.plainSource), style: .code)]
    }
    if let symbol = MathTables.symbols[name] { return [MathNode(.text(symbol))] }
    if let space = takeSpace(name) { return [MathNode(space)] }
    if case let outer = color, takeColor(name) {
      guard name != "color" else { return [] }
      defer { color = outer }
      return try prose(in: rest.takeArgument(), style: [])
    }
    if skipSilent(name) { return [] }
    // Any other command is maths written without dollars, as `\ce` may be. Parsing it as maths reports it if unknown.
    var ahead = rest
    while ahead.first?.kind == .character("{") { _ = ahead.takeArgument() }
    let tokens = [token] + rest[..<ahead.startIndex]
    rest = ahead
    return try formula(tokens[...], isDisplayed: false)
  }

  /// Parses a formula inside prose. A line break at either end of it belongs to the prose.
  private mutating func formula(_ tokens: ArraySlice<Token>, isDisplayed: Bool) throws -> [MathNode] {
    let solid = tokens.filter { $0.kind != .space }
    func lineBreak(_ token: Token?) -> [MathNode] {
      ["\\", "newline"].contains(token?.commandName) ? [MathNode(.lineBreak)] : []
    }
    let formula = try within(tokens) { try $0.wholeFormula(isDisplayed: isDisplayed) }
    return lineBreak(solid.first) + [formula] + lineBreak(solid.last)
  }

  private mutating func proseEnvironment(lists: inout [Int?]) throws -> [MathNode] {
    let start = rest
    let name = takeEnvironmentName()
    if MathTables.lists.contains(name) {
      guard lists.count < InputLimits.nesting else { throw CardFault.tooDeep }
      lists.append(name == "enumerate" ? 0 : nil)
    } else if !MathTables.blocks.contains(name) {
      rest = start
      let node = MathNode(try deeper { try $0.environment() })
      return [MathNode(.formula([node], source: "\\begin" + start[..<rest.startIndex].source, isDisplayed: true))]
    }
    return [MathNode(.lineBreak)]
  }

  private mutating func item(of lists: inout [Int?]) throws -> [MathNode] {
    var bullet = "•"
    if case let number?? = lists.last {
      lists[lists.count - 1] = number + 1
      bullet = "\(number + 1)."
    }
    let indent = String(repeating: "  ", count: max(0, lists.count - 1))
    let label = try rest.takeOptionalArgument().map { try prose(in: $0, style: .bold) + [MathNode(.text(" "))] }
    rest.skipSpaces()
    return [MathNode(.lineBreak)] + (label ?? [MathNode(.text("\(indent)\(bullet) "), style: .ornament)])
  }
}
