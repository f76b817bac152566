import UnicodeText

/// Everyday LaTeX as readable text. A command that it does not know is shown by its name.
struct LaTeX {
  private static let symbols: [String: String] = table(
    "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ mu μ nu ν xi ξ "
      + "pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ "
      + "Phi Φ Psi Ψ Omega Ω times × cdot · div ÷ pm ± mp ∓ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ simeq ≃ cong ≅ "
      + "propto ∝ ll ≪ gg ≫ lt < gt > infty ∞ sum ∑ prod ∏ int ∫ iint ∬ oint ∮ partial ∂ nabla ∇ in ∈ notin ∉ subset ⊂ subseteq ⊆ "
      + "supset ⊃ supseteq ⊇ cup ∪ cap ∩ setminus ∖ emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ lnot ¬ land ∧ wedge ∧ lor ∨ "
      + "vee ∨ to → rightarrow → longrightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftarrow ⇐ "
      + "Leftrightarrow ⇔ iff ⇔ mapsto ↦ rightleftharpoons ⇌ ldots … dots … cdots ⋯ circ ∘ degree ° angle ∠ perp ⊥ parallel ∥ "
      + "top ⊤ bot ⊥ oplus ⊕ otimes ⊗ langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ hbar ℏ ell ℓ prime ′ ast * star ⋆ "
      + "mid | vert | lvert | rvert | | ‖ Vert ‖ lVert ‖ rVert ‖ therefore ∴ aleph ℵ dagger †")
  private static let accents: [String: String] = table(
    "hat \u{302} widehat \u{302} bar \u{304} overline \u{305} vec \u{20D7} dot \u{307} ddot \u{308} tilde \u{303}")
  private static let doubleStruck: [String: String] = table("R ℝ N ℕ Z ℤ Q ℚ C ℂ P ℙ")
  private static let fonts: Set<String> = Set(
    "text textbf textit textrm texttt mathrm mathbf mathit mathsf mathtt mathcal mathfrak boldsymbol bm operatorname mbox ce underline boxed"
      .words)
  private static let silent: Set<String> = Set(
    "left right big Big bigg Bigg displaystyle textstyle limits nolimits !".words)
  private static let raised: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip(
      "0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤∘′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°′*"))
  private static let lowered: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"))

  private var rest: ArraySlice<Unicode.Scalar>

  private static func table(_ pairs: String) -> [String: String] {
    let words = pairs.words
    return Dictionary(uniqueKeysWithValues: stride(from: 0, to: words.count, by: 2).map { (words[$0], words[$0 + 1]) })
  }

  static func convert(_ source: String) -> String {
    var parser = LaTeX(rest: ArraySlice(source.unicodeScalars))
    var text = ""
    while !parser.rest.isEmpty { text += parser.atom(depth: 0) }
    return text.pieces("\n").map(\.collapsed).joined(separator: "\n").trimmed
  }

  /// Converts what stands between Anki's delimiters for maths.
  static func convertingAnkiMaths(in text: String) -> String {
    guard text.includes("\\") || text.includes("[/") else { return text }
    let delimiters = [("\\(", "\\)"), ("\\[", "\\]"), ("[$]", "[/$]"), ("[$$]", "[/$$]"), ("[latex]", "[/latex]")]
    return delimiters.reduce(text) { text, pair in
      let pieces = text.pieces(pair.0)
      return pieces[0]
        + pieces.dropFirst().map { piece in
          piece.cut(at: pair.1).map { convert($0.substituting("$", "")) + $1 } ?? pair.0 + piece
        }.joined()
    }
  }

  /// A superscript or a subscript: in small characters where Unicode has them all.
  static func script(_ text: String, isRaised: Bool) -> String {
    let compact = text.filter { $0 != " " }
    let small = compact.compactMap { (isRaised ? raised : lowered)[$0] }
    if small.count == compact.count { return String(small) }
    return (isRaised ? "^" : "_") + (text.count > 1 ? "(\(text))" : text)
  }

  private mutating func atom(depth: Int) -> String {
    guard let scalar = rest.popFirst() else { return "" }
    guard depth < Limits.nesting else { return String(scalar) }
    switch scalar {
    case "{": return group(until: "}", depth: depth)
    case "^", "_": return Self.script(argument(depth: depth), isRaised: scalar == "^")
    case "\\": return command(depth: depth)
    case "&", "~", "\n": return " "
    default: return String(scalar)
    }
  }

  private mutating func group(until closer: Unicode.Scalar, depth: Int) -> String {
    var text = ""
    while let next = rest.first, next != closer { text += atom(depth: depth + 1) }
    rest = rest.dropFirst()
    return text
  }

  private mutating func argument(depth: Int) -> String {
    rest = rest.drop(while: \.isSpace)
    return atom(depth: depth + 1)
  }

  private mutating func command(depth: Int) -> String {
    let letters = rest.prefix { $0.isASCII && $0.properties.isAlphabetic }
    let name = String(String.UnicodeScalarView(letters.isEmpty ? rest.prefix(1) : letters))
    rest = rest.dropFirst(name.unicodeScalars.count)
    func bracketed(_ text: String) -> String {
      let isOneTerm = text.trimmed.allSatisfy { $0.isLetter || $0.isNumber || ".√∂".contains($0) }
      let isProduct = text.count > 1 && text.first?.isNumber == true && text.contains(where: \.isLetter)
      return isOneTerm && !isProduct ? text.trimmed : "(\(text.trimmed))"
    }
    switch name {
    case "frac", "dfrac", "tfrac": return bracketed(argument(depth: depth)) + "/" + bracketed(argument(depth: depth))
    case "binom": return "C(\(argument(depth: depth)), \(argument(depth: depth)))"
    case "sqrt":
      var degree = ""
      if rest.first == "[" {
        rest = rest.dropFirst()
        degree = Self.script(group(until: "]", depth: depth), isRaised: true)
      }
      return degree + "√" + bracketed(argument(depth: depth))
    case "mathbb": return argument(depth: depth).map { Self.doubleStruck[String($0)] ?? String($0) }.joined()
    case "begin", "end": return argument(depth: depth).ends("matrix") ? (name == "begin" ? "[" : "]") : ""
    case "\\": return "\n"
    case ",", ";", ":", " ", "quad", "qquad": return " "
    case _ where Self.fonts.contains(name): return argument(depth: depth)
    case _ where Self.silent.contains(name): return ""
    default:
      if let accent = Self.accents[name] { return argument(depth: depth) + accent }
      let runsOn = !letters.isEmpty && rest.first == "\\"
      return Self.symbols[name] ?? name + (runsOn ? " " : "")
    }
  }
}
