import Canvas
import Content
import Platform

/// The colours of text on one ground: a card, its sheet or a block of code. Pixels and cells share them.
package struct Palette: Hashable, Sendable {
  /// WCAG's least ratio for body text.
  private static let leastContrast: Double = 4.5
  private static let darkSheet: Palette = Palette(ground: RGB(0x2C2E39), ink: RGB(0xECECF0), gap: RGB(0x82BCFF))
  private static let lightSheet: Palette = Palette(ground: RGB(0xFDFBF7), ink: RGB(0x22242B), gap: RGB(0x1452CC))
  private static let darkCode: Palette = Palette(ground: RGB(0x191A21), ink: RGB(0xECECF0), gap: RGB(0xFFE08A))
  private static let lightCode: Palette = Palette(ground: RGB(0xEEEDEA), ink: RGB(0x22242B), gap: RGB(0x1452CC))

  package let ground: RGB
  package let ink: RGB
  /// The colour of a cloze's gap and of its answer.
  package let gap: RGB

  package static func sheet(isLight: Bool) -> Palette { isLight ? lightSheet : darkSheet }

  package static func card(_ color: RGB, ink: RGB) -> Palette {
    Palette(ground: color, ink: ink, gap: RGB(ink.luma > 0.5 ? 0xFFF0A0 : 0x1238A8))
  }

  package var code: Palette { self == Self.lightSheet ? Self.lightCode : Self.darkCode }
  private var isDark: Bool { ink.luma > 0.5 }
  private var isCode: Bool { self == Self.darkCode || self == Self.lightCode }
  private var isSheet: Bool { self == Self.darkSheet || self == Self.lightSheet }

  /// Returns the background colour for text of a style, or nil if it is the palette's own `ground`.
  package func ground(of style: TextStyle) -> RGB? {
    if let highlight = style.highlight { return RGB(highlight) }
    if style.contains(.cloze), isSheet || isCode { return ground.mixed(with: gap, isDark ? 0.16 : 0.1) }
    guard style.isMonospaced, !isCode else { return nil }
    return isSheet ? ground.mixed(with: ink, 0.09) : ground.mixed(with: RGB(0), 0.25)
  }

  /// Returns the colour for text of a style, or nil for the usual `ink`. An author's colour is lightened or darkened
  /// only as far as legibility needs.
  package func ink(of style: TextStyle) -> RGB? {
    let behind = ground(of: style) ?? ground
    let wanted: RGB? =
      switch style.ink {
      case .color(let color): RGB(color)
      case _ where style.highlight != nil: behind.contrast(with: RGB(0)) > 6 ? Self.lightSheet.ink : RGB(0xFFFFFF)
      case _ where style.contains(.cloze): gap
      case .muted, .comment: ink.mixed(with: ground, isSheet || isCode ? 0.36 : 0.15)
      case .keyword: RGB(isDark ? 0xC99BFF : 0x8A2BB8)
      case .string: RGB(isDark ? 0x9FD98A : 0x1D7331)
      case .number: RGB(isDark ? 0xFFB46B : 0xA84B00)
      case nil: nil
      }
    guard let wanted, isSheet || isCode || style.isColored else { return wanted }
    let extreme = RGB(behind.contrast(with: RGB(0)) > behind.contrast(with: RGB(0xFFFFFF)) ? 0 : 0xFFFFFF)
    return (0...20).lazy.map { wanted.mixed(with: extreme, Double($0) / 20) }
      .first { $0.contrast(with: behind) >= Self.leastContrast } ?? extreme
  }
}

extension RGB {
  /// Returns WCAG's contrast ratio between two colours, from 1 to 21.
  package func contrast(with other: RGB) -> Double {
    let (own, others) = (luminance + 0.05, other.luminance + 0.05)
    return max(own, others) / min(own, others)
  }

  private var luminance: Double {
    func linear(_ channel: Int) -> Double {
      channel <= 10 ? Double(channel) / 3294.6 : pow((Double(channel) / 255 + 0.055) / 1.055, 2.4)
    }
    return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
  }
}
