import Content
import UnicodeText

/// A part of a formula, or of the prose round it.
package struct MathNode: Equatable, Sendable {
  package indirect enum Kind: Equatable, Sendable {
    /// A letter, a digit, an operator or a bracket.
    case symbol(String)
    /// A function's name, such as `sin`.
    case name(String)
    case text(String)
    /// A command that is not known, as it was typed.
    case unknown(String)
    /// A space that was merely typed has no width. A space of an em or more separates two formulas, and a narrower one
    /// has no meaning.
    case space(ems: Double)
    case lineBreak
    /// Braces that the author wrote.
    case group([MathNode])
    case fraction([MathNode], over: [MathNode])
    case binomial([MathNode], over: [MathNode])
    case root([MathNode], index: [MathNode])
    /// A base with its subscript and superscript. A script that is left out is empty.
    case scripts(MathNode, lower: [MathNode], upper: [MathNode])
    case accent(Accent, [MathNode])
    /// Something with a remark over or under it, such as an arrow or a brace.
    case labelled([MathNode], label: [MathNode], isBelow: Bool)
    /// Nodes between brackets that grow. A bracket that is left out is empty.
    case fenced(open: String, [MathNode], close: String)
    case grid(Grid)
    /// A whole formula, with its source once macros are expanded.
    case formula([MathNode], source: String, isDisplayed: Bool)
  }

  package struct Accent: Equatable, Sendable {
    /// The name that is written out where the accent spans several letters.
    package let name: String
    /// The combining character, if there is one.
    package let mark: String?
  }

  /// Rows of cells: a matrix, cases, a table, or the lines of a derivation.
  package struct Grid: Equatable, Sendable {
    package var rows: [[[MathNode]]]
    package var open: String = ""
    package var close: String = ""
    /// Whether the columns only line up equations, and mean nothing themselves.
    package var isAligned: Bool = false
    /// The columns that have a bar on their left, as in an augmented matrix.
    package var bars: [Int] = []
    /// The rows that have a rule above them. The index past the last row stands for a rule at the bottom.
    package var rules: [Int] = []
  }

  package var kind: Kind
  package var style: TextStyle = []
  /// Whether a letter is set upright, where print would otherwise slant it.
  package var isUpright: Bool = false
  /// The symbol to typeset, where it differs from the one used in text.
  package var printedForm: String?
  /// The height in ems of a bracket after `\big` or the like.
  package var height: Double?
  /// Whether a group has a frame round it.
  package var isBoxed: Bool = false

  package init(_ kind: Kind, style: TextStyle = []) {
    self.kind = kind
    self.style = style
  }

  var isSpace: Bool { if case .space = kind { true } else { false } }
  var isNarrowSpace: Bool { if case .space(let ems) = kind { ems < 1 } else { false } }
  package var symbol: String? { if case .symbol(let text) = kind { text } else { nil } }
}

extension [MathNode] {
  /// The nodes without spaces at either end.
  var trimmed: [MathNode] {
    guard let first = firstIndex(where: { !$0.isSpace }), let last = lastIndex(where: { !$0.isSpace }) else {
      return []
    }
    return Array(self[first...last])
  }

  /// The nodes with each group replaced by its contents. Braces alone change nothing in print.
  package var flattened: [MathNode] { flattened { _ in false } }

  package func flattened(keeping isKept: (MathNode) -> Bool) -> [MathNode] {
    flatMap { node -> [MathNode] in
      guard case .group(let inner) = node.kind, !isKept(node) else { return [node] }
      return inner.flattened(keeping: isKept).map { member in
        var member = member
        member.style.insert(node.style)
        return member
      }
    }
  }
}
