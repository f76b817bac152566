import Content
import UnicodeText

/// Reads the formulas of one card. A macro that one of them defines holds for those that follow.
package struct LaTeX: Sendable {
  package enum Mode { case inline, displayed, prose }

  private static let blankOpening: String = "\(Marker.clozeStart)\\text{"

  private var macros: Macros = Macros()
  /// The commands that had to be left as typed, in the order that they came.
  private var unknownCommands: [String] = []

  package init() {}

  /// Starts with the macros that some texts define. Nothing in the texts is expanded.
  package init(definitions: [String]) {
    for text in definitions { macros.define(from: Token.lex(text)) }
  }

  package static func definesMacros(_ source: String) -> Bool {
    source.includes("\\") && Macros.definers.contains { source.includes("\\" + $0) }
  }

  /// Whether a word is the name of a symbol or an accent.
  package static func isName(_ word: String) -> Bool {
    MathTables.symbols[word] != nil || MathTables.accents[word] != nil
  }

  /// Returns the LaTeX that a cloze shows in a formula, in place of what it hides.
  static func blank(_ label: String) -> String {
    "\(blankOpening)\(label.keeping { !"\\{}$".unicodeScalars.contains($0) })}\(Marker.clozeEnd)"
  }

  package mutating func tree(of source: String, as mode: Mode) throws -> [MathNode] {
    var parser = MathParser(try macros.expand(Token.lex(source, isProse: mode == .prose)))
    let nodes = try mode == .prose ? parser.wholeProse() : [parser.wholeFormula(isDisplayed: mode == .displayed)]
    for name in parser.unknownCommands where !unknownCommands.contains(name) && unknownCommands.count < 20 {
      unknownCommands.append(name)
    }
    return nodes
  }

  package mutating func text(of source: String, as mode: Mode) throws -> StyledText {
    let text = MathText.text(of: try tree(of: source, as: mode))
    return source.includes(Self.blankOpening + "[")
      ? text.restyled { $0.contains(.cloze) ? $0.union(.blank) : $0 } : text
  }

  mutating func takeUnknownCommands() -> [Shortcoming] {
    exchange(&unknownCommands, with: []).map(Shortcoming.unknownCommand)
  }

  /// Takes in the macros of a formula that is not shown.
  mutating func learn(from source: String) {
    if Self.definesMacros(source) { macros.define(from: Token.lex(source)) }
  }
}
