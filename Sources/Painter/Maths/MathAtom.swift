import Markup
import UnicodeText

/// A part of a formula that has been laid out, with what its neighbours and its scripts need to know.
struct MathAtom {
  /// TeX's classes, which decide the space between two atoms.
  enum Kind { case ordinary, large, binary, relation, opener, closer, punctuation, space }

  var figure: Figure
  var kind: Kind = .ordinary
  /// The italic correction: how far the glyph's top leans out to the right. The figure's width includes it.
  var italicCorrection: Double = 0
  /// The distance from the left at which an accent is centred. Nil unless the atom is a single glyph.
  var accentPlace: Double?

  /// Returns the space between two atoms, in eighteenths of an em. In a script, only a large operator has any.
  static func space(between left: Kind, and right: Kind, isInScript: Bool) -> Double {
    switch (left, right) {
    case (.opener, _), (_, .closer), (_, .punctuation), (.relation, .relation), (.large, .opener): 0
    case (.relation, _), (_, .relation): isInScript ? 0 : 5
    case (.binary, _), (_, .binary): isInScript ? 0 : 4
    case (.large, _), (_, .large): 3
    case (.punctuation, _): isInScript ? 0 : 3
    default: 0
    }
  }
}

extension MathAtom.Kind {
  init(of node: MathNode) {
    let sign = node.base.symbol?.unicodeScalars.first ?? " "
    func isAmong(_ signs: String) -> Bool { signs.unicodeScalars.contains(sign) }
    switch node.role {
    case _ where node.printedForm == "∣": self = .relation
    case _ where node.isBoxed || node.isDecimalComma: self = .ordinary
    case .opener: self = .opener
    case .closer: self = .closer
    case .function, .largeOperator: self = .large
    case _ where isAmong(",;"): self = .punctuation
    case _ where isAmong("/¬\\"): self = .ordinary
    case _ where isAmong("+-−±∓∪∩∧∨⊎⊔⊓⋉⋊"): self = .binary
    case _ where isAmong("⊥∥∤∦⊲⊳⊴⊵") || (0x2190...0x21FF).contains(sign.value): self = .relation
    case .tightOperator: self = .binary
    case .divider: if case .text = node.kind { self = .ordinary } else { self = .relation }
    case .operand: self = .ordinary
    }
  }
}

extension MathNode {
  /// Whether this is the comma of `3{,}14`, whose braces remove the space after it.
  var isDecimalComma: Bool { kind == .group([MathNode(.symbol(","))]) }
}

extension Unicode.Scalar {
  private static let mathForms: [Unicode.Scalar: UInt32] = [
    "h": 0x210E, "ϵ": 0x1D716, "ϑ": 0x1D717, "ϰ": 0x1D718, "ϕ": 0x1D719, "ϱ": 0x1D71A, "ϖ": 0x1D71B, "∂": 0x1D715,
    "-": 0x2212, "*": 0x2217, "'": 0x2032, "·": 0x22C5,
  ]

  /// Returns the character that a formula prints for this one. Latin letters and small Greek ones are slanted, unless
  /// `isUpright`.
  func mathForm(isUpright: Bool) -> Unicode.Scalar {
    guard !isUpright || !properties.isAlphabetic else { return self }
    let slanted: UInt32? =
      switch value {
      case 0x41...0x5A: 0x1D434 + value - 0x41
      case 0x61...0x7A: 0x1D44E + value - 0x61
      case 0x3B1...0x3C9: 0x1D6FC + value - 0x3B1
      default: nil
      }
    return (Self.mathForms[self] ?? slanted).flatMap(Unicode.Scalar.init) ?? self
  }
}
