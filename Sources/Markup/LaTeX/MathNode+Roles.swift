import UnicodeText

/// What a node is to its neighbours, which decides where text needs brackets that print does without.
extension MathNode {
  package enum Role {
    case operand
    /// A relation, a sum's sign, a comma or a wide space: whatever binds more loosely than a fraction's stroke.
    case divider
    /// A sign that binds as tightly as a stroke does, such as a product's.
    case tightOperator
    case opener, closer, function
    /// A sum, an integral or a limit.
    case largeOperator
  }

  private static let dividers: Set<Character> = Set(
    "+-−±∓=<>≤≥≦≧≠≪≫≰≱≮≯≲≳≈≡∼≁≃≅≇≍∝≐≜≔≕≺≻⪯⪰≼≽∈∉∋⊂⊄⊅⊆⊊⊈⊃⊇⊋⊉⊏⊑⊒⊢⊬⊣⊨⊭⊩,;:→←↔↦⇒⇐⇔↛⇏⇎⇌⥂⥃⇋⇄⇆⇝∪∩∧∨")
  private static let tightOperators: Set<Character> = Set("/×·÷∘∙*⋆⊕⊖⊗⊙⊘∖\\⊥∥∤¬")

  package var role: Role {
    switch kind {
    case .symbol(let text):
      guard let sign = text.first else { return .operand }
      if Self.dividers.contains(sign) { return .divider }
      if Self.tightOperators.contains(sign) { return .tightOperator }
      if "([{⟨⌊⌈⟦".contains(sign) { return .opener }
      if ")]}⟩⌋⌉⟧".contains(sign) { return .closer }
      return "∑∏∐∫∬∭∮∯⋃⋂⨆⨄⋁⋀⨁⨂⨀".contains(sign) ? .largeOperator : .operand
    case .name(let name): return MathTables.limits.contains(name) ? .largeOperator : .function
    case .space, .lineBreak: return .divider
    // Text with a space at both ends is a remark, such as ` if `.
    case .text(let text): return text.begins(" ") && text.ends(" ") ? .divider : .operand
    case .scripts(let base, _, _): return base.role
    case .labelled(let body, _, _), .group(let body): return body.trimmed.count == 1 ? body.trimmed[0].role : .operand
    default: return .operand
    }
  }

  /// Whether the node is a word, which needs a space between it and a letter.
  var isName: Bool {
    switch kind {
    case .name, .unknown: true
    case .scripts(let base, _, _): base.isName || base.role == .largeOperator
    case .labelled(let body, _, _): body.flattened.first?.isName == true
    default: false
    }
  }

  /// Whether the node's text reads as one unit, whatever stands beside it.
  fileprivate var isFactor: Bool {
    switch kind {
    case .symbol: role == .operand
    case .text(let text): text == "[...]" || text.allSatisfy { $0.isLetter || $0.isNumber }
    case .accent, .binomial: true
    case .fenced(let open, _, let close): !open.isEmpty && !close.isEmpty
    case .grid(let grid): !grid.open.isEmpty && !grid.close.isEmpty && grid.rows.count == 1
    case .scripts(let base, _, _): role == .operand && base.kind != .group([])
    default: false
    }
  }

  var isDigit: Bool { symbol.map { $0.isASCII && $0.first?.isNumber == true } == true }
}

extension [MathNode] {
  /// The factors of a product that is written without signs or spaces; nil for anything else. A number is one factor,
  /// and so is a pair of brackets with all that it holds.
  var factors: [ArraySlice<MathNode>]? {
    var factors: [ArraySlice<MathNode>] = []
    var depth = 0
    for (index, node) in enumerated() {
      var continues = depth > 0
      if node.role == .opener {
        depth += 1
      } else if node.role == .closer {
        depth -= 1
        guard depth >= 0 else { return nil }
      } else if depth == 0 {
        guard node.isFactor else { return nil }
        let isPartOfNumber = node.base.isDigit || node.symbol == "."
        let followsNumber = index > 0 && (self[index - 1].isDigit || self[index - 1].symbol == ".")
        continues = (isPartOfNumber && followsNumber) || node.symbol.map(["!", "'", "′"].contains) == true
      }
      let start = continues ? factors.popLast()?.startIndex ?? index : index
      factors.append(self[start...index])
    }
    return depth == 0 && !factors.isEmpty ? factors : nil
  }

  /// Whether the nodes need no brackets as a denominator or under a root sign.
  var isOneFactor: Bool {
    guard let bar = first?.symbol, bar == "|" || bar == "‖", count > 2 else { return factors?.count == 1 }
    return last?.base.symbol == bar && count(where: { $0.base.symbol == bar }) == 2
  }

  /// Whether the nodes are a differential such as `dx`, which is read as one thing.
  var isDifferential: Bool { factors?.count == 2 && first?.symbol.map(["d", "∂"].contains) == true }
}

extension MathNode {
  /// The node without its scripts.
  package var base: MathNode { if case .scripts(let base, _, _) = kind { base } else { self } }

  var upperScript: [MathNode] { if case .scripts(_, _, let upper) = kind { upper } else { [] } }
}
