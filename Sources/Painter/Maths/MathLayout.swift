import CPango
import Canvas
import Content
import Markup
import Platform
import UnicodeText

/// Lays a formula's tree out by TeX's rules, with the distances that the font gives.
struct MathLayout {
  enum Level: Int {
    case display, text, script, smallScript

    var scale: Double { [1, 1, 0.72, 0.56][rawValue] }
    var isScript: Bool { rawValue >= Level.script.rawValue }
  }

  let font: MathFont
  var lettering: Lettering
  var level: Level
  /// Sets text that the font has no glyphs for.
  let words: (String, Lettering) -> Figure

  /// The font size at this level, in pixels.
  var em: Double { lettering.size * level.scale }
  /// The height of a fraction's bar, on which brackets and operators are centred.
  var axis: Double { self[HB_OT_MATH_CONSTANT_AXIS_HEIGHT] }
  var ruleThickness: Double { self[HB_OT_MATH_CONSTANT_FRACTION_RULE_THICKNESS] + 0.5 }
  var forScripts: MathLayout { at(level.isScript ? .smallScript : .script) }

  subscript(constant: hb_ot_math_constant_t) -> Double { font[constant] * em }

  /// Returns the constant `displayed` in a displayed formula, and `other` anywhere else.
  subscript(displayed: hb_ot_math_constant_t, other: hb_ot_math_constant_t) -> Double {
    self[level == .display ? displayed : other]
  }

  func at(_ level: Level) -> MathLayout {
    var layout = self
    layout.level = level
    return layout
  }

  /// Lays a formula out in pieces between which a line may break: after each relation, binary sign and wide space
  /// outside brackets.
  func pieces(of nodes: [MathNode]) -> [Figure] {
    if nodes.count == 1, case .formula(let inner, _, _) = nodes[0].kind { return pieces(of: inner) }
    var pieces: [[Figure]] = [[]]
    var depth = 0
    for atom in spacedAtoms(nodes) {
      pieces[pieces.count - 1].append(atom.figure)
      depth += atom.kind == .opener ? 1 : atom.kind == .closer ? -1 : 0
      if depth <= 0, [.relation, .binary].contains(atom.kind) || atom.kind == .space && atom.figure.width >= em {
        pieces.append([])
      }
    }
    return pieces.filter { !$0.isEmpty }.map(Figure.row)
  }

  func row(_ nodes: [MathNode]) -> Figure { .row(spacedAtoms(nodes).map(\.figure)) }

  /// Lays nodes out as one atom. A single atom is returned as it is, with its kind and its measures.
  func whole(_ nodes: [MathNode]) -> MathAtom {
    let atoms = spacedAtoms(nodes)
    return atoms.count == 1 ? atoms[0] : MathAtom(figure: .row(atoms.map(\.figure)))
  }

  func figure(of glyph: UInt32, isInkOnly: Bool = false) -> Figure {
    font.figure(of: glyph, size: em, lettering.tint, isInkOnly: isInkOnly)
  }

  func rule(width: Double) -> Figure { .rule(width: width, height: ruleThickness, lettering.tint) }

  func onAxis(_ figure: Figure) -> Figure { figure.raised(by: axis - (figure.ascent - figure.descent) / 2) }

  /// Lays nodes out as atoms, each widened by the space that follows it.
  private func spacedAtoms(_ nodes: [MathNode]) -> [MathAtom] {
    let nodes = nodes.flattened { $0.isBoxed || $0.isDecimalComma }.filter { $0.kind != .space(ems: 0) }
    var atoms = nodes.map(atom)
    let bars = nodes.indices.filter { ["|", "‖"].contains(nodes[$0].base.symbol) && nodes[$0].printedForm == nil }
    for (place, index) in bars.enumerated() where bars.count % 2 == 0 && place % 2 == 0 {
      if atoms[safe: index + 1]?.kind == .binary { atoms[index + 1].kind = .ordinary }
    }
    let solid = atoms.indices.filter { atoms[$0].kind != .space }
    for (place, index) in solid.enumerated() {
      let before = solid[safe: place - 1].map { atoms[$0].kind }
      let after = solid[safe: place + 1].map { atoms[$0].kind }
      let hasOperands = [.ordinary, .closer].contains(before) && after != nil && ![.closer, .relation].contains(after)
      if atoms[index].kind == .binary, !hasOperands { atoms[index].kind = .ordinary }
      guard let before else { continue }
      let space = MathAtom.space(between: before, and: atoms[index].kind, isInScript: level.isScript)
      atoms[index - 1].figure.width += space / 18 * em
    }
    return atoms
  }

  func atom(_ node: MathNode) -> MathAtom {
    var own = self
    if let ink = lettering.palette.ink(of: node.style) { own.lettering.tint = Tint(ink) }
    var atom = own.unclassedAtom(node)
    if let height = node.height, let bracket = node.symbol?.unicodeScalars.first {
      atom.figure = own.tall(bracket, height: height * em).map(onAxis) ?? atom.figure
    }
    if let highlight = node.style.highlight {
      atom.figure = atom.figure.withBackground(Tint(RGB(highlight)), radius: 0)
    }
    if node.isBoxed { atom = MathAtom(figure: own.boxed(atom.figure)) }
    if node.isDecimalComma { atom.kind = .ordinary }
    if atom.kind == .ordinary { atom.kind = MathAtom.Kind(of: node) }
    return atom
  }

  private func unclassedAtom(_ node: MathNode) -> MathAtom {
    switch node.kind {
    case .symbol(let text):
      return symbol(node.printedForm ?? text, isUpright: node.isUpright, isLarge: node.role == .largeOperator)
    case .name(let text), .text(let text): return MathAtom(figure: upright(text, style: node.style))
    case .unknown(let text): return MathAtom(figure: upright(text, style: .code))
    case .space(let ems): return MathAtom(figure: Figure(width: ems * em), kind: .space)
    case .lineBreak: return MathAtom(figure: Figure(width: em), kind: .space)
    case .group(let nodes), .formula(let nodes, _, _): return whole(nodes)
    case .fraction(let above, let below): return MathAtom(figure: fraction(above, over: below, hasBar: true))
    case .binomial(let above, let below):
      return MathAtom(figure: fenced(fraction(above, over: below, hasBar: false), open: "(", close: ")"))
    case .root(let body, let index): return MathAtom(figure: root(of: body, index: index))
    case .scripts(let base, let lower, let upper):
      return MathAtom(figure: scripts(on: base, lower: lower, upper: upper))
    case .accent(let accent, let body): return MathAtom(figure: accented(whole(body), with: accent))
    case .labelled(let body, let label, let isBelow):
      return MathAtom(figure: limits(on: body, lower: isBelow ? label : [], upper: isBelow ? [] : label))
    case .fenced(let open, let body, let close): return MathAtom(figure: fenced(row(body), open: open, close: close))
    case .grid(let grid): return MathAtom(figure: self.grid(grid))
    }
  }

  private func symbol(_ text: String, isUpright: Bool, isLarge: Bool) -> MathAtom {
    // The maths font has only one style of script letters, so roundhand ones come from the text fonts.
    if text.unicodeScalars.last == .roundhand {
      return MathAtom(figure: words(String(text.unicodeScalars.dropLast()), lettering.scaled(by: level.scale)).trimmed)
    }
    guard text.unicodeScalars.count == 1, let scalar = text.unicodeScalars.first,
      var glyph = font.glyph(for: scalar.mathForm(isUpright: isUpright))
    else { return MathAtom(figure: upright(text, style: [])) }
    if isLarge, level == .display { glyph = font.variant(of: glyph, atLeast: 1.3, isVertical: true) }
    var figure = figure(of: glyph)
    let italicCorrection = isUpright ? 0 : font.italicCorrection(of: glyph) * em
    // A large operator's advance already includes its italic correction.
    guard !isLarge else { return MathAtom(figure: onAxis(figure), italicCorrection: italicCorrection) }
    figure.width += italicCorrection
    return MathAtom(figure: figure, italicCorrection: italicCorrection, accentPlace: font.accentPlace(of: glyph) * em)
  }

  private func upright(_ text: String, style: TextStyle) -> Figure {
    let glyphs = text.unicodeScalars.compactMap(font.glyph)
    guard glyphs.count < text.unicodeScalars.count || !style.isDisjoint(with: [.bold, .italic, .code, .struck]) else {
      return .row(glyphs.map { figure(of: $0) })
    }
    var own = lettering.scaled(by: level.scale / MathFont.sizeBesideText)
    own.style = style
    return words(text, own).trimmed
  }
}
