import CPango
import Markup
import Platform
import UnicodeText

/// What stands over or under something else: fractions, scripts, limits and grids.
extension MathLayout {
  func fraction(_ above: [MathNode], over below: [MathNode], hasBar: Bool) -> Figure {
    let inner = at(Level(rawValue: level.rawValue + 1) ?? level)
    let (top, bottom) = (inner.row(above), inner.row(below))
    let gap = self[
      HB_OT_MATH_CONSTANT_FRACTION_NUM_DISPLAY_STYLE_GAP_MIN, HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_GAP_MIN]
    let clearance = 1.3 * gap + ruleThickness / 2
    let rise = self[
      HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP, HB_OT_MATH_CONSTANT_FRACTION_NUMERATOR_SHIFT_UP]
    let drop = self[
      HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN,
      HB_OT_MATH_CONSTANT_FRACTION_DENOMINATOR_SHIFT_DOWN]
    let width = max(top.width, bottom.width) + 0.1 * em
    return Figure.group([
      (top, (width - top.width) / 2, max(rise, axis + clearance + top.descent)),
      (bottom, (width - bottom.width) / 2, -max(drop, clearance + bottom.ascent - axis)),
      (hasBar ? rule(width: width) : Figure(width: width), 0, axis - ruleThickness / 2),
    ]).padded(x: hasBar ? 0.12 * em : 0)
  }

  func scripts(on base: MathNode, lower: [MathNode], upper: [MathNode]) -> Figure {
    let isIntegral = base.symbol.map("∫∬∭∮∯".includes) == true
    if level == .display, base.role == .largeOperator, !isIntegral {
      return limits(on: [base], lower: lower, upper: upper)
    }
    let body = whole([base])
    // A prime's glyph is raised already.
    let isPrime = !upper.isEmpty && upper.flattened.allSatisfy { $0.symbol == "′" }
    let (above, below) = (isPrime ? row(upper) : forScripts.row(upper), forScripts.row(lower))
    var rise = max(
      self[HB_OT_MATH_CONSTANT_SUPERSCRIPT_SHIFT_UP], above.descent + self[HB_OT_MATH_CONSTANT_SUPERSCRIPT_BOTTOM_MIN])
    var drop = max(
      self[HB_OT_MATH_CONSTANT_SUBSCRIPT_SHIFT_DOWN], below.ascent - self[HB_OT_MATH_CONSTANT_SUBSCRIPT_TOP_MAX])
    // Every letter has its scripts at the same height, and anything larger has them at its corners.
    if body.accentPlace == nil {
      rise = max(rise, body.figure.ascent - self[HB_OT_MATH_CONSTANT_SUPERSCRIPT_BASELINE_DROP_MAX] * 1.4)
      drop = max(drop, body.figure.descent + self[HB_OT_MATH_CONSTANT_SUBSCRIPT_BASELINE_DROP_MIN] * 0.5)
    }
    if isPrime { rise = 0 }
    if !upper.isEmpty, !lower.isEmpty {
      let gap = rise - above.descent + drop - below.ascent
      drop += max(0, self[HB_OT_MATH_CONSTANT_SUB_SUPERSCRIPT_GAP_MIN] - gap)
    }
    var members = [(figure: body.figure, x: 0.0, rise: 0.0)]
    if !upper.isEmpty { members.append((above, body.figure.width, rise)) }
    if !lower.isEmpty { members.append((below, body.figure.width - body.italicCorrection, -drop)) }
    var figure = Figure.group(members)
    figure.width += self[HB_OT_MATH_CONSTANT_SPACE_AFTER_SCRIPT]
    return figure
  }

  /// Places labels centred above and below a base. An arrow grows to the length of its labels.
  func limits(on base: [MathNode], lower: [MathNode], upper: [MathNode]) -> Figure {
    let (above, below) = (forScripts.row(upper), forScripts.row(lower))
    var body = row(base)
    let wanted = max(above.width, below.width) + 0.5 * em
    if base.flattened.count == 1, let sign = base.flattened[0].symbol, wanted > body.width, sign == "→" || sign == "←" {
      body = arrow(pointsRight: sign == "→", width: wanted).raised(by: axis)
    }
    let width = max(body.width, above.width, below.width)
    let gap = 0.17 * em
    var members = [(figure: body, x: (width - body.width) / 2, rise: 0.0)]
    if !upper.isEmpty { members.append((above, (width - above.width) / 2, body.ascent + gap + above.descent)) }
    if !lower.isEmpty { members.append((below, (width - below.width) / 2, -body.descent - gap - below.ascent)) }
    return .group(members)
  }

  func grid(_ grid: MathNode.Grid) -> Figure {
    let inner = grid.isAligned || level != .display ? self : at(.text)
    let isCases = grid.open.isEmpty != grid.close.isEmpty
    let cells = grid.rows.map { row in
      row.enumerated().map { column, nodes in
        // An empty operand goes first, so that a sign at the start of an equation's right half keeps its spacing.
        inner.row(grid.isAligned && column % 2 == 1 ? [MathNode(.text(""))] + nodes : nodes)
      }
    }
    let columnCount = cells.map(\.count).max() ?? 0
    let widths = (0..<columnCount).map { column in cells.map { $0[safe: column]?.width ?? 0 }.max() ?? 0 }
    let gap = 0.9 * em
    var starts: [Double] = [0]
    for (column, width) in widths.enumerated() {
      starts.append(starts[column] + width + (grid.isAligned && column % 2 == 0 ? 0 : gap))
    }
    let strut = (figure: Figure(ascent: 0.72 * em, descent: 0.24 * em), x: 0.0, rise: 0.0)
    var lines = cells.map { row in
      let placed = row.enumerated().map { column, cell in
        let alignment = grid.isAligned && columnCount > 1 ? (column % 2 == 0 ? 1 : 0) : isCases ? 0 : 0.5
        return (figure: cell, x: starts[column] + (widths[column] - cell.width) * alignment, rise: 0.0)
      }
      return (figure: Figure.group(placed + [strut]), alignment: 0.0)
    }
    for row in grid.rules.reversed() where row <= cells.count {
      lines.insert((rule(width: lines.map(\.figure.width).max() ?? 0), 0), at: row)
    }
    var body = onAxis(.column(lines, gap: (level.isScript ? 0 : grid.isAligned ? 0.4 : 0.25) * em))
    let bars = grid.bars.filter { (1..<max(1, columnCount)).contains($0) }.map { column in
      (
        figure: Figure.rule(width: ruleThickness, height: body.height, lettering.tint), x: starts[column] - gap / 2,
        rise: -body.descent
      )
    }
    body = .group([(body, 0, 0)] + bars)
    guard !grid.open.isEmpty || !grid.close.isEmpty else { return body }
    return fenced(body.padded(x: 0.15 * em), open: grid.open, close: grid.close)
  }
}
