import CPango
import Markup
import UnicodeText

/// What grows with its contents: brackets, roots and accents. Past a font's largest form, that form is stretched.
extension MathLayout {
  func fenced(_ body: Figure, open: String, close: String) -> Figure {
    let height = 2 * max(body.ascent - axis, body.descent + axis) * 0.92
    let sides = [open, close].map { bracket in
      guard let scalar = bracket.unicodeScalars.first else { return Figure(width: 0.1 * em) }
      return tall(scalar, height: height).map(onAxis) ?? row([MathNode(.text(bracket))])
    }
    return .row([sides[0], body, sides[1]])
  }

  func root(of nodes: [MathNode], index: [MathNode]) -> Figure {
    let body = row(nodes)
    let gap = self[HB_OT_MATH_CONSTANT_RADICAL_DISPLAY_STYLE_VERTICAL_GAP, HB_OT_MATH_CONSTANT_RADICAL_VERTICAL_GAP]
    let needed = body.height + max(gap, 0.1 * em) + ruleThickness
    let sign = tall("√", height: needed) ?? Figure()
    let top = needed - body.descent + (sign.height - needed) / 2
    let degree = at(.smallScript).row(index)
    let start = max(0, degree.width - 0.5 * sign.width)
    return .group([
      (degree, start + 0.55 * sign.width - degree.width, top - 0.4 * sign.height),
      (sign, start, top - sign.ascent),
      (rule(width: body.width + 0.1 * em), start + sign.width - 0.02 * em, top - ruleThickness + 0.25),
      (body, start + sign.width, 0),
    ])
  }

  func accented(_ body: MathAtom, with accent: MathNode.Accent) -> Figure {
    let base = body.figure
    let isWide = body.accentPlace == nil
    let mark: Figure
    switch accent.name {
    case "cancel": return struck(base)
    case "overline", "underline": mark = rule(width: base.width)
    case "overbrace", "underbrace": mark = wide(accent.name == "overbrace" ? "⏞" : "⏟", width: base.width)
    case "vec" where isWide, "overleftarrow" where isWide:
      mark = arrow(pointsRight: accent.name == "vec", width: base.width)
    case "bar" where isWide: mark = rule(width: base.width * 0.8)
    default:
      guard let scalar = accent.mark?.unicodeScalars.first, let glyph = font.glyph(for: scalar) else { return base }
      let grown = font.variant(of: glyph, atLeast: base.width * 0.8 / em, isVertical: false)
      mark = figure(of: isWide ? grown : glyph, isInkOnly: true)
    }
    let spans = accent.name.begins("over") || accent.name.begins("under")
    let x = (spans ? base.width / 2 : body.accentPlace ?? base.width / 2) - mark.width / 2
    let gap = 0.11 * em
    let rise = accent.name.begins("under") ? -base.descent - gap - mark.ascent : base.ascent + gap + mark.descent
    var figure = Figure.group([(base, 0, 0), (mark, x, rise)])
    figure.width = base.width
    return figure
  }

  func boxed(_ body: Figure) -> Figure {
    var figure = body.padded(x: 0.25 * em, y: 0.25 * em)
    figure.drawing = { [inner = figure, tint = lettering.tint, ruleThickness] surface, x, baseline in
      inner.drawing(surface, x, baseline)
      surface.addBox(x: x, y: baseline - inner.ascent, width: inner.width, height: inner.height)
      surface.stroke(tint, width: ruleThickness)
    }
    return figure.padded(x: ruleThickness, y: ruleThickness)
  }

  /// Returns a horizontal arrow whose shaft lies on the baseline.
  func arrow(pointsRight: Bool, width: Double) -> Figure {
    let (reach, tint, thickness) = (0.14 * em, lettering.tint, ruleThickness)
    return Figure(width: width, ascent: reach, descent: reach) { surface, x, baseline in
      let (tail, tip) = pointsRight ? (x, x + width) : (x + width, x)
      let back = tip + (pointsRight ? -1.4 : 1.4) * reach
      for (x, y) in [(tail, baseline), (back, baseline - reach), (back, baseline + reach)] {
        cairo_move_to(surface.cairo, x, y)
        cairo_line_to(surface.cairo, tip, baseline)
      }
      surface.stroke(tint, width: thickness)
    }
  }

  func tall(_ scalar: Unicode.Scalar, height: Double) -> Figure? {
    guard let glyph = font.glyph(for: scalar) else { return nil }
    let figure = figure(of: font.variant(of: glyph, atLeast: height / em, isVertical: true))
    return figure.height > 0 && figure.height < height ? figure.scaled(x: 1, y: height / figure.height) : figure
  }

  private func wide(_ scalar: Unicode.Scalar, width: Double) -> Figure {
    guard let glyph = font.glyph(for: scalar), width > 0 else { return rule(width: width) }
    let figure = figure(of: font.variant(of: glyph, atLeast: width / em, isVertical: false), isInkOnly: true)
    return figure.width > 0 ? figure.scaled(x: width / figure.width, y: 1) : figure
  }

  private func struck(_ base: Figure) -> Figure {
    var figure = base
    figure.drawing = { [tint = lettering.tint, ruleThickness] surface, x, baseline in
      base.drawing(surface, x, baseline)
      cairo_move_to(surface.cairo, x, baseline + base.descent)
      cairo_line_to(surface.cairo, x + base.width, baseline - base.ascent)
      surface.stroke(tint, width: ruleThickness)
    }
    return figure
  }
}
