import Canvas
import Learning
import UnicodeText

/// Every colour of the interface, chosen for the terminal's depth and background.
struct Theme: Hashable {
  /// A card's colour at each depth. Those of the 256 are picked by hand, since the nearest ones look muddy.
  private static let cardColors: [String: (direct: UInt32, indexed: UInt8, basic: UInt8)] = [
    "red": (0xE1353C, 160, 1), "orange": (0xD9690F, 166, 3), "yellow": (0xB08500, 136, 3), "green": (0x23914A, 28, 2),
    "teal": (0x0F8A85, 30, 6), "cyan": (0x0B8DB5, 31, 6), "blue": (0x2B6BE0, 26, 4), "purple": (0x7C4DDB, 92, 5),
    "magenta": (0xB830B8, 127, 5), "pink": (0xD93682, 162, 5), "gray": (0x646B78, 241, 4),
  ]
  private static let (white, black): (RGB, RGB) = (RGB(0xFFFFFF), RGB(0))

  let depth: ColorDepth
  let isLight: Bool
  let page: Color
  let text: Style
  /// The page's colour, if it is known.
  private let knownPage: RGB?
  private let cardRGB: RGB
  private let cardIndex: UInt8

  init(_ display: Display, settings: Settings) {
    depth = display.depth
    let isPainted = settings[.appearance] != "auto" && depth != .none
    isLight =
      isPainted ? settings[.appearance] == "light" : display.background.map { $0.luma > 0.5 } ?? display.seemsLight
    let painted = RGB(isLight ? 0xFAFAF7 : 0x1E2028)
    knownPage = isPainted ? painted : display.background
    page = isPainted ? Self.color(painted, isLight ? 231 : 234, isLight ? 15 : 0, at: depth) : .paper
    text = Style(
      isPainted ? Self.color(RGB(isLight ? 0x1E2028 : 0xE8E8EC), isLight ? 234 : 254, isLight ? 0 : 7, at: depth) : .ink
    )
    let custom = RGB(settings[.cardColor].after("#").flatMap { UInt32($0, radix: 16) } ?? 0)
    let named = Self.cardColors[settings[.cardColor]] ?? (custom.hex, custom.nearestOf256, max(1, custom.nearestOf8))
    (cardRGB, cardIndex) = (RGB(named.direct), depth == .indexed ? named.indexed : named.basic)
  }

  /// Whether there are enough colours for shades of one. Without them, cards under the top one are outlines.
  var hasShades: Bool { depth >= .indexed }
  /// Terminals with so few colours include the Linux console, whose font has only half blocks.
  var isCoarse: Bool { depth == .eight }

  var muted: Style {
    hasShades ? Style(color(isLight ? 0x6B7080 : 0x9094A2, isLight ? 242 : 246, 0)) : text.adding(.dim)
  }
  var accent: Style { Style(color(isLight ? 0xD96A00 : 0xFF9500, isLight ? 166 : 208, 3)) }
  var good: Style { Style(color(isLight ? 0x1A7F37 : 0x3FC760, isLight ? 28 : 41, 2)) }
  var bad: Style { Style(color(isLight ? 0xC62828 : 0xFF6B6B, isLight ? 160 : 203, 1)) }
  /// What the arrows are on.
  var focus: Style {
    depth == .none ? Style(.paper, on: .ink) : Style(color(0x15161A, 232, 0), on: color(0xFF9500, 208, 3))
  }
  /// A band behind the selected row, where there is a colour quiet enough.
  var band: Color? {
    depth == .direct
      ? .rgb(assumedPage.mixed(with: isLight ? Self.black : Self.white, 0.1))
      : hasShades ? .indexed(isLight ? 254 : 237) : nil
  }

  /// The card's colour as it fades into the page.
  func card(opacity: Double = 1) -> Color {
    switch depth {
    case .none: .ink
    case .eight, .sixteen: .indexed(cardIndex)
    case .indexed: .indexed(Self.faded(cardIndex, opacity: opacity, toLight: isLight))
    // Every pair of colours is kept by curses, so fades go in steps.
    case .direct: .rgb(assumedPage.mixed(with: cardRGB, (opacity * 24).rounded() / 24))
    }
  }

  /// Text on a card, fading into that card.
  func ink(on card: Color, opacity: Double = 1) -> Style {
    let isPale = cardRGB.luma > 0.7
    guard case .rgb(let behind) = card else {
      let color = depth == .none ? .paper : isPale ? color(0, 16, 0) : color(0xFFFFFF, 231, 15)
      return Style(color, opacity < 0.6 ? .dim : [])
    }
    return Style(.rgb(behind.mixed(with: isPale ? Self.black : Self.white, (opacity * 12).rounded() / 12)))
  }

  /// One step darker, for a shadow. A page whose colour is unknown takes none, since it might come out lighter.
  func shadow(on color: Color) -> Color {
    switch (color, depth) {
    case (.rgb(let rgb), _): .rgb(rgb.mixed(with: Self.black, isLight ? 0.035 : 0.1))
    case (.paper, .direct): knownPage.map { shadow(on: .rgb($0)) } ?? color
    case (.paper, .indexed):
      // Only the grey ramp has steps fine enough.
      knownPage.flatMap { Self.grey(brightness: $0.luma * (isLight ? 0.94 : 0.85)) } ?? color
    case (.indexed(231), .indexed): .indexed(255)
    case (.indexed(let index), .indexed) where index > 232: .indexed(index - 1)
    default: color
    }
  }

  /// Green at a strength from 0 to 1, for charts.
  func heat(_ strength: Double) -> Color {
    if depth == .direct {
      return .rgb(assumedPage.mixed(with: RGB(isLight ? 0x1A7F37 : 0x3FC760), 0.2 + 0.8 * strength))
    }
    let ramp: [UInt8] = isLight ? [151, 114, 71, 28] : [22, 28, 34, 46]
    return hasShades ? .indexed(ramp[min(3, Int(strength * 3.99))]) : good.foreground
  }

  func pixel(_ rgb: RGB) -> Color {
    Self.color(RGB(rgb.hex & 0xF8F8F8 | rgb.hex >> 5 & 0x070707), rgb.nearestOf256, rgb.nearestOf8, at: depth)
  }

  func styled(_ base: Style, as style: TextStyle) -> Style {
    guard !style.isEmpty else { return base }
    var result = base
    if !style.isDisjoint(with: [.bold, .cloze]) { result.attributes.insert(.bold) }
    if !style.isDisjoint(with: [.underline, .cloze]) { result.attributes.insert(.underline) }
    if style.contains(.italic) { result.attributes.insert(.italic) }
    if !style.isDisjoint(with: [.reading, .code]) { result.attributes.remove(.bold) }
    if style.contains(.code), hasShades {
      (result.foreground, result.background) = (color(0xFFFFFF, 231, 15), color(0x33262B, 236, 0))
    }
    return result
  }

  private var assumedPage: RGB { knownPage ?? RGB(isLight ? 0xFFFFFF : 0x1A1A1E) }

  private func color(_ direct: UInt32, _ indexed: UInt8, _ basic: UInt8) -> Color {
    Self.color(RGB(direct), indexed, basic, at: depth)
  }

  private static func color(_ direct: RGB, _ indexed: UInt8, _ basic: UInt8, at depth: ColorDepth) -> Color {
    switch depth {
    case .none: .ink
    case .eight: .indexed(basic % 8)
    case .sixteen: .indexed(basic)
    case .indexed: .indexed(indexed)
    case .direct: .rgb(direct)
    }
  }

  /// The nearest step of the grey ramp; nil near black, where there is none to darken to.
  private static func grey(brightness: Double) -> Color? {
    let level = Int(brightness * 255)
    return level > 16 ? .indexed(UInt8(232 + min(23, (level - 3) / 10))) : nil
  }

  /// Fades within xterm's colour cube, which keeps the hue where mixing would go grey: 160, 124, 88, 52.
  private static func faded(_ index: UInt8, opacity: Double, toLight: Bool) -> UInt8 {
    func mix(_ value: Int, _ target: Int) -> Int {
      Int((Double(target) + Double(value - target) * max(0.25, opacity)).rounded())
    }
    guard index < 232 else { return UInt8(mix(Int(index), toLight ? 255 : 232)) }
    let steps = [36, 6, 1].map { $0 * mix((Int(index) - 16) / $0 % 6, toLight ? 5 : 0) }
    return UInt8(16 + steps.reduce(0, +))
  }
}
