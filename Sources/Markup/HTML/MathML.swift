import Content
import Platform
import UnicodeText

/// MathML as LaTeX, so that it is read like any other formula.
enum MathML {
  /// The LaTeX for each element. A digit stands for the child with that index.
  private static let forms: [String: String] = [
    "mfrac": "\\frac{0}{1}", "mroot": "\\sqrt[1]{0}", "msup": "{0}^{1}", "msub": "{0}_{1}", "msubsup": "{0}_{1}^{2}",
    "munderover": "{0}_{1}^{2}", "mover": "\\overset{1}{0}", "munder": "\\underset{1}{0}", "semantics": "0",
  ]

  static func latex(of element: HTMLElement, depth: Int = 0) throws -> String {
    guard depth < InputLimits.nesting else { throw CardFault.tooDeep }
    let parts = try element.children.compactMap { node, child in
      try child.map { try latex(of: $0, depth: depth + 1) } ?? node.text?.trimmed.nonEmpty.map(escaped)
    }
    if let form = forms[element.tag] {
      return form.map { $0.wholeNumberValue.map { parts[safe: $0] ?? "" } ?? String($0) }.joined()
    }
    switch element.tag {
    case "msqrt": return "\\sqrt{\(parts.joined())}"
    case "mtext": return "\\text{\(parts.joined())}"
    case "mi" where parts.joined().count > 1: return "\\operatorname{\(parts.joined())}"
    case "mtable": return "\\begin{matrix}\(parts.joined(separator: "\\\\"))\\end{matrix}"
    case "mtr": return parts.joined(separator: "&")
    default: return parts.joined()
    }
  }

  private static func escaped(_ text: String) -> String {
    text.map { "{}$%&#_".contains($0) ? "\\\($0)" : $0 == "\\" ? "∖" : String($0) }.joined()
  }
}
