import Content
import UnicodeText

/// Makes a tree of tokens whose macros have been expanded. Nothing is a syntax error: what does not fit is shown.
struct MathParser {
  var rest: ArraySlice<Token>
  private(set) var unknownCommands: [String] = []
  private var alphabet: Alphabet = .italic
  /// What `\color` has set, up to the end of its group.
  var color: TextStyle = []
  /// The height that `\big` or the like has set for the next bracket.
  private var bracketHeight: Double?
  private var depth: Int = 0
  /// The names of letters that the formula has both with and without `var`, whose two forms must stay distinct.
  private let doubledLetters: [String]

  init(_ tokens: [Token]) {
    rest = tokens[...]
    let names = Set(tokens.lazy.compactMap(\.commandName))
    doubledLetters = MathTables.lunateLetters.keys.filter { names.contains($0) && names.contains("var" + $0) }
  }

  mutating func wholeFormula(isDisplayed: Bool) throws -> MathNode {
    let source = rest.source.trimmed
    var rows = try gridRows()
    // Skip each `\end` that has nothing to close.
    while let stray = rest.popFirst() {
      if stray.commandName == "end" { _ = rest.takeArgument() }
      rows += try gridRows()
    }
    let isOneCell = rows.count == 1 && rows[0].count == 1
    let nodes = isOneCell ? rows[0][0] : [MathNode(.grid(MathNode.Grid(rows: rows, isAligned: true)))]
    return MathNode(.formula(nodes, source: source, isDisplayed: isDisplayed))
  }

  /// Parses some tokens by themselves, and then goes back to where it was.
  mutating func within<Result>(_ tokens: ArraySlice<Token>, _ parse: (inout MathParser) throws -> Result) throws
    -> Result
  {
    let outer = (rest, alphabet, color)
    defer { (rest, alphabet, color) = outer }
    rest = tokens
    return try deeper(parse)
  }

  mutating func deeper<Result>(_ parse: (inout MathParser) throws -> Result) throws -> Result {
    guard depth < InputLimits.nesting else { throw CardFault.tooDeep }
    depth += 1
    defer { depth -= 1 }
    return try parse(&self)
  }

  /// Returns an unknown command as it was typed, with the arguments in braces that follow it directly, and records it.
  mutating func unknown(_ name: String) -> MathNode.Kind {
    var text = "\\" + name
    while rest.first?.kind == .character("{") { text += "{\(rest.takeArgument().plainSource)}" }
    note(unknown: "\\" + name)
    return .unknown(text)
  }

  mutating func note(unknown command: String) {
    if unknownCommands.count < InputLimits.nesting { unknownCommands.append(command) }
  }

  // MARK: Rows

  /// Parses nodes up to whatever ends a cell.
  mutating func row(isFenced: Bool = false) throws -> [MathNode] {
    var nodes: [MathNode] = []
    while let token = rest.first, !Self.endsCell(token), !isFenced || token.commandName != "right" {
      if let infix = token.commandName, ["over", "choose"].contains(infix) {
        rest = rest.dropFirst()
        let below = try deeper { try $0.row(isFenced: isFenced) }
        return [MathNode(infix == "over" ? .fraction(nodes, over: below) : .binomial(nodes, over: below))]
      } else if token.kind == .character("^") || token.kind == .character("_") {
        rest = rest.dropFirst()
        attach(try argument(), isRaised: token.kind == .character("^"), to: &nodes)
      } else if let node = try atom() {
        nodes.append(node)
      }
    }
    return nodes
  }

  private static func endsCell(_ token: Token) -> Bool {
    token.kind == .character("&") || token.commandName.map(MathTables.cellEnds.contains) == true
  }

  private func attach(_ script: [MathNode], isRaised: Bool, to nodes: inout [MathNode]) {
    while nodes.last?.isSpace == true { nodes.removeLast() }
    var base = nodes.popLast() ?? MathNode(.group([]))
    var (lower, upper): ([MathNode], [MathNode]) = ([], [])
    if case .scripts(let inner, let below, let above) = base.kind {
      if (isRaised ? above : below).isEmpty {
        (base, lower, upper) = (inner, below, above)
      } else {
        // TeX refuses a second script. Setting it beside the first keeps the tree shallow.
        nodes.append(base)
        base = MathNode(.group([]))
      }
    }
    if case .accent(let accent, _) = base.kind, accent.name.ends("brace") {
      return nodes.append(MathNode(.labelled([base], label: script, isBelow: !isRaised), style: base.style))
    }
    nodes.append(MathNode(.scripts(base, lower: isRaised ? lower : script, upper: isRaised ? script : upper)))
  }

  /// Parses one atom, or what stands between braces.
  mutating func argument() throws -> [MathNode] {
    rest.skipSpaces()
    guard let first = rest.first, !Self.endsCell(first), let node = try deeper({ try $0.atom() }) else { return [] }
    if case .group(let inner) = node.kind, first.kind == .character("{") { return inner }
    return [node]
  }

  /// Parses all of `tokens` as maths. Several lines or cells become a grid.
  mutating func maths(in tokens: ArraySlice<Token>) throws -> [MathNode] {
    try within(tokens) { parser in
      let nodes = try parser.row()
      guard !parser.rest.isEmpty else { return nodes }
      var rows = try parser.gridRows(startingWith: nodes)
      while parser.rest.popFirst() != nil { rows += try parser.gridRows() }
      return [MathNode(.grid(MathNode.Grid(rows: rows, isAligned: true)))]
    }
  }

  // MARK: Atoms

  /// Parses the next token with its arguments. Nil for a token that shows nothing.
  private mutating func atom() throws -> MathNode? {
    guard let token = rest.popFirst() else { return nil }
    // Unlike `\color`, these two commands colour only their argument.
    let outer = ["textcolor", "colorbox"].contains(token.commandName) ? color : nil
    defer { color = outer ?? color }
    let kind: MathNode.Kind? =
      switch token.kind {
      case .space: .space(ems: 0)
      case .character("~"): .space(ems: 0.33)
      case .character("{"): .group(try maths(in: rest.take(until: "}")))
      case .character("$"), .character("}"): nil
      case .character(let scalar): .symbol(alphabet.letter(for: String(scalar)))
      case .command(let name): try command(name)
      }
    // A group is not styled as a cloze, since each token inside it has its own mark.
    var node = kind.map { MathNode($0, style: token.isAsked && token.kind != .character("{") ? .cloze : []) }
    if !color.isEmpty { node?.style.insert(color) }
    if node?.symbol != nil { node?.height = bracketHeight.take() }
    if alphabet == .upright, node?.symbol != nil { node?.isUpright = true }
    if let name = token.commandName {
      node?.printedForm = name == "mid" ? "∣" : alphabet == .italic ? MathTables.lunateLetters[name] : nil
      node?.isBoxed = name == "boxed" || name == "fbox"
    }
    return node
  }

  private mutating func command(_ name: String) throws -> MathNode.Kind? {
    if doubledLetters.contains(name), let lunate = MathTables.lunateLetters[name] { return .symbol(lunate) }
    if let symbol = MathTables.symbols[name] { return .symbol(alphabet.letter(for: symbol)) }
    if MathTables.functions.contains(name) { return .name(name) }
    if let accent = MathTables.accents[name] { return .accent(accent, try argument()) }
    if let chosen = Alphabet.commands[name] { return try argument(in: chosen) }
    if let chosen = Alphabet.switches[name] {
      alphabet = chosen
      return nil
    }
    if let style = MathTables.textStyles[name] { return .group(try prose(in: rest.takeArgument(), style: style)) }
    if let space = takeSpace(name) { return space }
    if name == "boxed" { return .group(try argument()) }
    if takeColor(name) { return name == "color" ? nil : .group(try argument()) }
    if skipSilent(name) { return nil }
    return try structure(name)
  }

  private mutating func structure(_ name: String) throws -> MathNode.Kind? {
    switch name {
    case "frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac": return .fraction(try argument(), over: try argument())
    case "binom", "dbinom", "tbinom": return .binomial(try argument(), over: try argument())
    case "sqrt":
      let index = try maths(in: rest.takeOptionalArgument() ?? [])
      return .root(try argument(), index: index)
    case "operatorname":
      _ = rest.take("*")
      return .name(MathText.text(of: try argument()).text)
    case "overset", "stackrel", "underset":
      let label = try argument()
      return .labelled(try argument(), label: label, isBelow: name == "underset")
    case "not":
      let negated = try argument()
      return .symbol((MathText.text(of: negated).text + "\u{338}").nfc)
    case "left": return try deeper { try $0.fenced() }
    case "right", "middle": return delimiter().nonEmpty.map(MathNode.Kind.symbol)
    case "begin": return try deeper { try $0.environment() }
    case "substack": return .group(try maths(in: rest.takeArgument()))
    default: return unknown(name)
    }
  }

  /// Parses an argument in another alphabet. Several upright letters alone are a word, such as a unit.
  private mutating func argument(in chosen: Alphabet) throws -> MathNode.Kind {
    let outer = exchange(&alphabet, with: chosen)
    defer { alphabet = outer }
    let nodes = try argument()
    let letters = nodes.compactMap(\.symbol).filter { $0.allSatisfy(\.isLetter) }
    let isWord = nodes.count > 1 && letters.count == nodes.count && nodes.allSatisfy { $0.style == nodes[0].style }
    guard isWord, chosen == .upright else { return .group(nodes) }
    return .group([MathNode(.text(letters.joined()), style: nodes[0].style)])
  }

  private mutating func fenced() throws -> MathNode.Kind {
    let open = delimiter()
    let body = try row(isFenced: true)
    var close = ""
    if rest.first?.commandName == "right" {
      rest = rest.dropFirst()
      close = delimiter()
    }
    let inner = body.flattened.trimmed
    guard inner.count == 1, case .grid(var grid) = inner[0].kind, grid.open.isEmpty, grid.close.isEmpty else {
      return .fenced(open: open, body, close: close)
    }
    (grid.open, grid.close) = (open, close)
    return .grid(grid)
  }

  private mutating func delimiter() -> String {
    let tokens = rest.takeArgument()
    let text = tokens.first?.commandName.flatMap { MathTables.symbols[$0] } ?? tokens.plainSource
    return [".": "", "<": "⟨", ">": "⟩"][text] ?? text
  }

  // MARK: Commands that prose has too

  mutating func takeSpace(_ name: String) -> MathNode.Kind? {
    if ["kern", "mkern", "hskip", "mskip"].contains(name) {
      // A length such as `-1.5mu`, whose unit has two letters.
      rest = rest.drop { $0.commandName == nil && $0.source.first?.isLetter == false && $0.source != "}" }.dropFirst(2)
      return .group([])
    }
    guard let ems = MathTables.spaces[name] else { return nil }
    if name.ends("hspace") || name.ends("phantom") {
      _ = rest.take("*")
      _ = rest.takeArgument()
    }
    return .space(ems: ems)
  }

  /// Applies a command that sets a colour, and returns whether `name` is one. An optional model, such as `[HTML]`, says
  /// how the colour is written.
  mutating func takeColor(_ name: String) -> Bool {
    guard ["color", "textcolor", "colorbox"].contains(name) else { return false }
    let (model, value) = (rest.takeOptionalArgument()?.plainSource, rest.takeArgument().plainSource)
    let fractions = value.pieces(",").compactMap { Double($0.trimmed) }.map { "\($0 * 100)%" }.joined(separator: " ")
    let chosen = CSSColor(
      model == "rgb" ? "rgb(\(fractions))" : model == "RGB" ? "rgb(\(value))" : value.pieces("!")[0])
    if name == "colorbox" { color.highlight = chosen?.highlight } else { color.ink = chosen?.ink }
    return true
  }

  /// Passes over a command that changes only sizes or numbering, and says whether this is one.
  mutating func skipSilent(_ name: String) -> Bool {
    if let height = MathTables.bracketHeights[name] {
      bracketHeight = height
      return true
    }
    guard let count = MathTables.ignoredCommands[name] else { return false }
    guard count > 0 else { return true }
    _ = rest.take("*")
    _ = rest.takeOptionalArgument()
    for _ in 0..<count { _ = rest.takeArgument() }
    return true
  }
}
