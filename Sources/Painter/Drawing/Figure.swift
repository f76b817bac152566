import CPango
import Content

/// Something that has been laid out, and can be drawn with the left end of its baseline anywhere.
struct Figure {
  typealias Drawing = (_ surface: Surface, _ x: Double, _ baseline: Double) -> Void

  var width: Double = 0
  var ascent: Double = 0
  var descent: Double = 0
  /// The empty space that a font leaves above and below the glyphs.
  var slack: (top: Double, bottom: Double) = (0, 0)
  /// How far below the baseline the text that is in focus starts and ends, if it has any.
  var focus: ClosedRange<Double>?
  var drawing: Drawing = { _, _, _ in }

  var height: Double { ascent + descent }

  /// The figure without its `slack`, so that its visible part can be centred.
  var trimmed: Figure {
    Figure(width: width, ascent: ascent - slack.top, descent: descent - slack.bottom, focus: focus, drawing: drawing)
  }

  /// Places figures side by side on one baseline.
  static func row(_ figures: [Figure]) -> Figure {
    var x = 0.0
    return group(
      figures.map { figure in
        defer { x += figure.width }
        return (figure, x, 0)
      })
  }

  /// Combines figures, each placed `x` to the right of the start and `rise` above the baseline.
  static func group(_ members: [(figure: Figure, x: Double, rise: Double)]) -> Figure {
    Figure(
      width: members.map { $0.x + $0.figure.width }.max() ?? 0,
      ascent: members.map { $0.figure.ascent + $0.rise }.max() ?? 0,
      descent: members.map { $0.figure.descent - $0.rise }.max() ?? 0,
      focus: members.compactMap { $0.figure.focus?.moved(by: -$0.rise) }.spanning
    ) { surface, x, baseline in
      for member in members { member.figure.drawing(surface, x + member.x, baseline - member.rise) }
    }
  }

  /// Stacks figures from top to bottom. `alignment` is the share of a row's spare width that goes on its left.
  static func column(_ rows: [(figure: Figure, alignment: Double)], gap: Double = 0) -> Figure {
    let width = rows.map(\.figure.width).max() ?? 0
    var top = -(rows.first?.figure.ascent ?? 0)
    var column = group(
      rows.map { figure, alignment in
        defer { top += figure.height + gap }
        return (figure, (width - figure.width) * alignment, -top - figure.ascent)
      })
    column.slack = (rows.first?.figure.slack.top ?? 0, rows.last?.figure.slack.bottom ?? 0)
    return column
  }

  /// A bar that stands on the baseline.
  static func rule(width: Double, height: Double, _ tint: Tint) -> Figure {
    Figure(width: width, ascent: height) { surface, x, baseline in
      surface.fillBox(x: x, y: (baseline - height).rounded(), width: width, height: max(1, height), tint)
    }
  }

  /// Returns the figure with its whole height in focus if `text` has the focus style, and otherwise unchanged.
  func focused(like text: StyledText) -> Figure {
    var figure = self
    if text.has(.focus) { figure.focus = -ascent...max(-ascent, descent) }
    return figure
  }

  func raised(by rise: Double) -> Figure { .group([(self, 0, rise)]) }

  func padded(x: Double = 0, y: Double = 0) -> Figure {
    Figure(width: width + 2 * x, ascent: ascent + y, descent: descent + y, focus: focus) { drawing($0, $1 + x, $2) }
  }

  func scaled(x: Double, y: Double) -> Figure {
    Figure(
      width: width * x, ascent: ascent * y, descent: descent * y,
      focus: focus.map { $0.lowerBound * y...$0.upperBound * y }
    ) { surface, left, baseline in
      surface.saving {
        cairo_translate(surface.cairo, left, baseline)
        cairo_scale(surface.cairo, x, y)
        drawing(surface, 0, 0)
      }
    }
  }

  func shrunk(toWidth limit: Double) -> Figure {
    width > limit && limit > 0 ? scaled(x: limit / width, y: limit / width) : self
  }

  func withBackground(_ tint: Tint, radius: Double) -> Figure {
    Figure(width: width, ascent: ascent, descent: descent, focus: focus) { surface, x, baseline in
      surface.fillBox(x: x, y: baseline - ascent, width: width, height: height, radius: radius, tint)
      drawing(surface, x, baseline)
    }
  }

  /// Draws the figure with its position rounded to whole pixels.
  func draw(on surface: Surface, left: Double, top: Double) {
    drawing(surface, left.rounded(), (top + ascent).rounded())
  }

  func draw(on surface: Surface, centerX: Double, top: Double) {
    draw(on: surface, left: centerX - width / 2, top: top)
  }
}

extension ClosedRange<Double> {
  func moved(by distance: Double) -> ClosedRange<Double> { lowerBound + distance...upperBound + distance }
}

extension [ClosedRange<Double>] {
  /// The smallest range that contains every range, or nil if there are none.
  var spanning: ClosedRange<Double>? {
    map(\.lowerBound).min().flatMap { lowest in map(\.upperBound).max().map { lowest...$0 } }
  }
}
