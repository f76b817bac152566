import Content
import Learning
import Markup
import Platform
import Testing
import UnicodeText

func maths(_ source: String, as mode: LaTeX.Mode = .inline) throws -> String {
  var latex = LaTeX()
  return try latex.text(of: source, as: mode).text
}

@Suite struct MathsTests {
  @Test(arguments: [
    (#"\frac{a}{b}c"#, "(a/b)c"), (#"\frac{a}{bc}"#, "a/(bc)"), (#"\frac{a+b}{2}"#, "(a+b)/2"), (#"2\frac12"#, "2 1/2"),
    (#"\sqrt{a}b"#, "(√a)b"), (#"\sqrt{x^2}"#, "√(x²)"), (#"a\sqrt[3]{x}"#, "a(³√x)"), (#"a^3\sqrt{x}"#, "a³√x"),
    (#"e^{i\pi}"#, "e^(iπ)"), (#"x^\pi + x^{\pi}y"#, "x^π + x^(π)y"), (#"a^*b + c^*"#, "a^(*)b + c*"),
    (#"\frac{\partial f}{\partial x}"#, "∂f/∂x"), (#"\sum_{i=1}^n\frac1{i^2}"#, "∑ᵢ₌₁ⁿ 1/i²"),
    (#"\lim_{x\to0}\frac{\sin x}{x}"#, "lim_(x→0) (sin x)/x"), (#"{a \over b}"#, "a/b"),
    (#"\binom nk"#, "(n choose k)"),
    (#"\overline{AB} \bar{A}"#, "overline(AB) A\u{304}"), (#"\mathbf{x}^\top\mathbb{R}\mathcal L"#, "𝐱ᵀℝℒ"),
    (#"\phi+\varphi"#, "ϕ+φ"), (#"90^\circ \not\subset 50%"#, "90° ⊄ 50%"), (#"\underbrace{x+x}_{2x}"#, "(x+x)‹2x›"),
    (#"\left\langle \frac ab \right\rangle"#, "⟨a/b⟩"), (#"\text{if \"uber } x"#, "if über x"),
    (#"\begin{pmatrix}1&20\\3&4\end{pmatrix}"#, "⎛1  20⎞\n⎝3  4 ⎠"),
    (#"\begin{bmatrix}a + b&c\end{bmatrix}"#, "[a + b ┆ c]"),
    (#"\frac{\begin{pmatrix}1\\2\end{pmatrix}}{2}"#, "((1 ↵ 2))/2"),
    (#"f=\begin{cases}1&x>0\\-1&\text{else}\end{cases}"#, "f=\n⎧ 1,   x>0\n⎩ -1,  else"),
    (#"\begin{aligned}a&=1\\xy&=2\end{aligned}"#, "a  =1\nxy =2"),
    (#"\newcommand{\p}[2][n]{#2^#1}\def\q#1{[#1]}\p{x}+\p[2]{\q y}"#, "xⁿ+[y]²"),
    (#"\ce{2H2 + O2 -> 2H2O}"#, "2H₂ + O₂ → 2H₂O"), (#"\ce{SO4^2- + Na+ <=> Ca(OH)2}"#, "SO₄²⁻ + Na⁺ ⇌ Ca(OH)₂"),
    (#"a\le b \le \lfloor x\rfloor + \Delta x"#, "a≤b ≤ ⌊x⌋ + Δx"), (#"2\frac12x"#, "2 1/2 x"),
    (#"\ce{A <=>> B <<=> C}"#, "A ⥂ B ⥃ C"),
    (#"\left(\begin{array}{cc|c}1&2&3\end{array}\right)"#, "(1  2  │\u{A0}3)"),
    (#"x\foo{a}{b}y"#, #"x \foo{a}{b} y"#), (#"a}+\frac{b"#, "a+b/()"),
  ]) func aFormulaReads(source: String, text: String) throws { #expect(try maths(source) == text) }

  @Test func proseKeepsItsListsAndDropsItsComments() throws {
    let source =
      "% a note\nTwo \\emph{kinds}:\\begin{enumerate}\\item $x^2$ \\item 5% more\\end{enumerate}one$\\newline$two"
    #expect(try maths(source, as: .prose) == "Two kinds:\n1. x²\n2. 5% more\none\ntwo")
  }

  @Test(arguments: [#"\def\a{\a}\a"#, #"\def\a#1{\a{#1#1}}\a x"#, String(repeating: "{", count: 300)])
  func whatNeverEndsIsRefused(source: String) { #expect(throws: CardFault.self) { try maths(source) } }

  @Test func dollarsNestInsideText() throws {
    #expect(try MarkdownText.render(#"$1 \text{ if $x>0$}$ ok"#).text.text == "1 if x>0 ok")
  }

  @Test func mathMLIsAFormula() throws {
    let html = "<math><mfrac><mi>a</mi><mrow><mi>b</mi><msup><mi>c</mi><mn>2</mn></msup></mrow></mfrac></math>"
    #expect(try HTMLText.render(html).text.text == "a/(bc²)")
  }

  @Test func anUnknownCommandIsNamed() throws {
    let side = try MarkdownText.render(#"$\foo x + \begin{tikzcd}a\end{tikzcd}$"#)
    #expect(side.shortcomings == [.unknownCommand(#"\foo"#), .unknownCommand(#"\begin{tikzcd}"#)])
  }

  /// Formulas mean the same if they have the same value, or for matrices the same values in the same places.
  @Test(arguments: 1...4) func formulasThatDifferInMeaningNeverReadTheSame(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    let samples = try (0..<3000).map { _ in
      let sample = random.fraction() < 0.15 ? Sample.matrix(&random) : Sample.sum(&random, depth: 2)
      return (text: try maths(sample.source).collapsed, sample: sample)
    }
    func confusions(reading: (String) -> String) -> [String] {
      Dictionary(grouping: samples) { reading($0.text) }.values.compactMap { alike in
        alike.first { !$0.sample.means(alike[0].sample) }.map { "\($0.sample.source) and \(alike[0].sample.source)" }
      }
    }
    #expect(confusions { $0 } == [])
    // The samples are close enough to one another that it is the brackets which keep them apart.
    #expect(confusions { $0.filter { !"()".contains($0) } }.count > 10)
  }
}

/// A random formula, with its value for fixed letters.
private struct Sample {
  var source: String
  var values: [Double]
  var shape: [Int] = []

  var value: Double { values[0] }

  init(_ source: String, _ values: Double...) { (self.source, self.values) = (source, values) }

  func means(_ other: Sample) -> Bool {
    shape == other.shape && zip(values, other.values).allSatisfy { !(abs($0 - $1) > 1e-9 * abs($0)) }
  }

  static func sum(_ random: inout SeededRandom, depth: Int) -> Sample {
    let first = product(&random, depth: depth)
    guard random.fraction() < 0.2 else { return first }
    let second = product(&random, depth: depth)
    return Sample("\(first.source)+\(second.source)", first.value + second.value)
  }

  static func matrix(_ random: inout SeededRandom) -> Sample {
    let (rows, columns) = (Int.random(in: 1...3, using: &random), Int.random(in: 1...2, using: &random))
    let cells = (0..<rows).map { _ in (0..<(rows == 1 ? columns + 1 : columns)).map { _ in sum(&random, depth: 0) } }
    let kind = ["pmatrix", "vmatrix"].randomElement(using: &random)!
    let body = cells.map { $0.map(\.source).joined(separator: "&") }.joined(separator: #"\\"#)
    var sample = Sample("\\begin{\(kind)}\(body)\\end{\(kind)}")
    sample.values = cells.joined().map(\.value)
    sample.shape = [kind == "vmatrix" ? 1 : 0, rows, cells[0].count]
    return sample
  }

  private static func product(_ random: inout SeededRandom, depth: Int) -> Sample {
    let first = factor(&random, depth: depth)
    guard random.fraction() < 0.35 else { return first }
    let second = factor(&random, depth: depth)
    return Sample(first.source + second.source, first.value * second.value)
  }

  private static func factor(_ random: inout SeededRandom, depth: Int) -> Sample {
    guard random.fraction() < [0, 0.2, 0.7][depth] else {
      return [Sample("a", 1.37), Sample("{\\pi}", 2.11)].randomElement(using: &random)!
    }
    let (x, y) = (sum(&random, depth: depth - 1), sum(&random, depth: depth - 1))
    switch Int.random(in: 0..<8, using: &random) {
    case 0, 1: return Sample("\\frac{\(x.source)}{\(y.source)}", x.value / y.value)
    case 2: return Sample("\\sqrt{\(x.source)}", pow(x.value, 0.5))
    case 3: return Sample("\\sqrt[\(y.source)]{\(x.source)}", pow(x.value, 1 / y.value))
    case 4: return Sample("{{\(x.source)}^{\(y.source)}}", pow(x.value, y.value))
    case 5: return Sample("{{\(x.source)}_{\(y.source)}}", x.value * 0.3 + y.value * y.value)
    case 6: return Sample("\\overline{\(x.source)}", 1 / (1 + x.value))
    default: return Sample("\\left(\(x.source)\\right)", x.value)
    }
  }
}
