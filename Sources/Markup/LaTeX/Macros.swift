import Content
import Platform
import UnicodeText

/// The macros that are in force, and their expansion.
struct Macros: Sendable {
  private struct Macro: Sendable {
    var parameters: Int
    /// The default of the first parameter, if that is optional.
    var fallback: ArraySlice<Token>?
    var body: ArraySlice<Token>
  }

  static let definers: [String] = [
    "newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def", "gdef", "let",
  ]

  /// Commands of LaTeX and its common packages that are only short for others.
  private static let standard: [String: Macro] = {
    var macros = Macros()
    macros.define(from: Token.lex(MathTables.abbreviations))
    return macros.defined
  }()

  private var defined: [String: Macro] = [:]
  private var tokensLeft: Int = InputLimits.macroTokens

  /// Records the definitions among some tokens, and ignores all else.
  mutating func define(from tokens: [Token]) {
    var rest = tokens[...]
    while let token = rest.popFirst() {
      if let name = token.commandName, Self.definers.contains(name) { define(by: name, from: &rest) }
    }
  }

  /// Returns the tokens with definitions taken out, and each use of a macro expanded.
  mutating func expand(_ tokens: [Token]) throws -> [Token] {
    guard tokens.contains(where: { $0.commandName != nil }) else { return tokens }
    var output: [Token] = []
    // A stack of what is left to read. An expansion goes on top, and its arguments may lie further down.
    var pending: [ArraySlice<Token>] = [tokens[...]]
    while var rest = pending.popLast() {
      guard let token = rest.popFirst() else { continue }
      let name = token.commandName ?? ""
      let macro = name.isEmpty ? nil : defined[name] ?? Self.standard[name]
      while macro != nil, rest.isEmpty, let outer = pending.popLast() { rest = outer }
      var expansion: [Token] = []
      if let macro {
        expansion = try self.expansion(of: macro, isAsked: token.isAsked, arguments: &rest)
      } else if name == "ce" {
        let chemistry = rest.takeArgument()
        try spend(chemistry.count)
        expansion = Token.lex(Chemistry.latex(of: chemistry.source))
      } else if !name.isEmpty, Self.definers.contains(name) {
        define(by: name, from: &rest)
      } else {
        output.append(token)
      }
      pending.append(rest)
      if !expansion.isEmpty { pending.append(expansion[...]) }
    }
    return output
  }

  private mutating func expansion(of macro: Macro, isAsked: Bool, arguments rest: inout ArraySlice<Token>) throws
    -> [Token]
  {
    let arguments = (0..<macro.parameters).map { number in
      if number == 0, let fallback = macro.fallback {
        rest.takeOptionalArgument() ?? fallback
      } else {
        rest.takeArgument()
      }
    }
    var expansion: [Token] = []
    var body = macro.body
    try spend(1 + body.count)
    while var token = body.popFirst() {
      if token.kind == .character("#"), let number = body.first.flatMap({ Int($0.source) }),
        let argument = arguments[safe: number - 1]
      {
        body = body.dropFirst()
        try spend(argument.count)
        expansion += argument
      } else {
        token.isAsked = isAsked
        expansion.append(token)
      }
    }
    return expansion
  }

  private mutating func spend(_ count: Int) throws {
    tokensLeft -= count
    guard tokensLeft >= 0 else { throw CardFault.macrosTooLong }
  }

  private mutating func define(by definer: String, from rest: inout ArraySlice<Token>) {
    _ = rest.take("*")
    guard let name = rest.takeArgument().lazy.compactMap(\.commandName).first else { return }
    var macro = Macro(parameters: 0, body: [])
    switch definer {
    case "def", "gdef":
      let pattern = rest.prefix { $0.kind != .character("{") }
      rest = rest.dropFirst(pattern.count)
      macro.parameters = min(9, pattern.count { $0.kind == .character("#") })
    case "let": _ = rest.take("=")
    default:
      macro.parameters = (rest.takeOptionalArgument().flatMap { Int($0.plainSource.trimmed) } ?? 0).clamped(to: 0...9)
      macro.fallback = rest.takeOptionalArgument()
    }
    macro.body = rest.takeArgument()
    if definer == "DeclareMathOperator" { macro.body = Token.lex("\\operatorname{\(macro.body.plainSource)}")[...] }
    // `\let` copies the current definition, since the command is often redefined next in terms of the copy.
    if definer == "let", let saved = macro.body.first?.commandName { macro = defined[saved] ?? macro }
    defined[name] = macro
  }
}
