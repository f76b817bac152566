import Canvas
import Content
import PaintJobs

/// A card's own styles and colours, in the colours that the terminal has.
extension Theme {
  private static let fadeSteps: Double = 12

  var sheetPalette: Palette { .sheet(isLight: isLight) }

  /// The sheet's colour as its card fades into the page.
  func sheet(opacity: Double) -> Color {
    color(assumedPage.mixed(with: sheetPalette.ground, depth == .direct ? Self.stepped(opacity) : 1))
  }

  func ink(onSheet sheet: Color, opacity: Double) -> Style {
    guard case .rgb(let behind) = sheet else { return Style(color(sheetPalette.ink), opacity < 0.6 ? .dim : []) }
    return Style(.rgb(behind.mixed(with: sheetPalette.ink, Self.stepped(opacity))))
  }

  /// Returns a palette's ink on its ground; nil if the terminal has no colours.
  func style(of palette: Palette) -> Style? {
    depth == .none ? nil : Style(color(palette.ink), on: color(palette.ground))
  }

  /// Returns `base` with a text's own style applied. Pass no palette for text on the card itself or on the page.
  func styled(_ base: Style, as style: TextStyle, in palette: Palette? = nil) -> Style {
    guard !style.isEmpty else { return base }
    var result = base
    if !style.isDisjoint(with: [.bold, .cloze]) { result.attributes.insert(.bold) }
    if !style.isDisjoint(with: [.underline, .cloze]) { result.attributes.insert(.underline) }
    if style.contains(.italic) { result.attributes.insert(.italic) }
    if style.contains(.furigana) || (style.isMonospaced && palette == nil) { result.attributes.remove(.bold) }
    guard let palette, depth != .none else {
      // Where no colour can be shown, coloured words are at least told from the others.
      if style.isColored { result.attributes.insert(style.highlight == nil ? .italic : .underline) }
      guard style.isMonospaced, hasShades else { return result }
      return Style(Swatch.white.color(at: depth), on: Swatch(0x33262B, 236, 0).color(at: depth), result.attributes)
    }
    if hasShades {
      if let ink = palette.ink(of: style) { result.foreground = color(ink) }
      if let ground = palette.ground(of: style) { result.background = color(ground) }
    } else if let highlight = style.highlight {
      (result.foreground, result.background) = (Swatch.black.color(at: depth), hue(of: RGB(highlight)))
    } else if let ink = palette.ink(of: style) {
      result.foreground = style.ink == .muted || style.ink == .comment ? result.foreground : hue(of: ink)
    }
    return result
  }

  private static func stepped(_ opacity: Double) -> Double { (opacity * fadeSteps).rounded() / fadeSteps }

  func color(_ rgb: RGB) -> Color {
    Swatch(rgb.hex, rgb.nearestOf256, rgb.luma > 0.5 ? 15 : 0).color(at: depth)
  }

  /// The nearest of the six basic colours.
  private func hue(of rgb: RGB) -> Color {
    let middle = (max(rgb.red, rgb.green, rgb.blue) + min(rgb.red, rgb.green, rgb.blue)) / 2
    return .indexed((rgb.red > middle ? 1 : 0) | (rgb.green > middle ? 2 : 0) | (rgb.blue > middle ? 4 : 0))
  }
}
