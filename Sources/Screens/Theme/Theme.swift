import Canvas
import Content
import Learning
import PaintJobs
import UnicodeText

/// Every colour of the interface, chosen for the terminal's depth and background.
struct Theme: Hashable {
  private static let cardColors: [String: Swatch] = [
    "red": Swatch(0xE1353C, 160, 1),
    "orange": Swatch(0xD9690F, 166, 3),
    "yellow": Swatch(0xB08500, 136, 3),
    "green": Swatch(0x23914A, 28, 2),
    "teal": Swatch(0x0F8A85, 30, 6),
    "cyan": Swatch(0x0B8DB5, 31, 6),
    "blue": Swatch(0x2B6BE0, 26, 4),
    "purple": Swatch(0x7C4DDB, 92, 5),
    "magenta": Swatch(0xB830B8, 127, 5),
    "pink": Swatch(0xD93682, 162, 5),
    "gray": Swatch(0x646B78, 241, 4),
  ]
  private static let white: RGB = RGB(0xFFFFFF)
  private static let black: RGB = RGB(0x000000)
  /// The number of steps in a card's fade. Curses keeps every pair of colours, so their number must be limited.
  private static let cardFadeSteps: Double = 24
  private static let inkFadeSteps: Double = 12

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
    if settings.appearance != .auto, depth != .none {
      isLight = settings.appearance == .light
      let paper = isLight ? Swatch(0xFAFAF7, 231, 15) : Swatch(0x1E2028, 234, 0)
      let ink = isLight ? Swatch(0x1E2028, 234, 0) : Swatch(0xE8E8EC, 254, 7)
      knownPage = paper.direct
      page = paper.color(at: depth)
      text = Style(ink.color(at: depth))
    } else {
      isLight = display.background.map { $0.luma > 0.5 } ?? display.seemsLight
      knownPage = display.background
      page = .paper
      text = Style(.ink)
    }
    let card = Self.cardSwatch(for: settings.cardColor)
    cardRGB = card.direct
    cardIndex = depth == .indexed ? card.indexed : card.basic
  }

  /// Whether there are enough colours for shades of one. Without them, cards under the top one are outlines.
  var hasShades: Bool { depth >= .indexed }
  /// Whether to draw with half blocks only. Terminals with 8 colours include the Linux console, whose font has no
  /// finer.
  var isCoarse: Bool { depth == .eight }

  var muted: Style {
    hasShades ? style(light: Swatch(0x6B7080, 242, 0), dark: Swatch(0x9094A2, 246, 0)) : text.adding(.dim)
  }
  var accent: Style { style(light: Swatch(0xD96A00, 166, 3), dark: Swatch(0xFF9500, 208, 3)) }
  var cool: Style { style(light: Swatch(0x1F6FEB, 26, 4), dark: Swatch(0x58A6FF, 75, 6)) }
  /// The style of frames and empty bars.
  var faint: Style { hasShades ? style(light: Swatch(0xC4C7CE, 250, 0), dark: Swatch(0x4A4E5A, 239, 0)) : muted }
  var good: Style { Style(green.color(at: depth)) }
  var bad: Style { style(light: Swatch(0xC62828, 160, 1), dark: Swatch(0xFF6B6B, 203, 1)) }

  /// The style of the item that has the keyboard's focus.
  var focus: Style {
    guard depth != .none else { return Style(.paper, on: .ink) }
    return Style(Swatch(0x15161A, 232, 0).color(at: depth), on: Swatch(0xFF9500, 208, 3).color(at: depth))
  }

  /// A band behind the selected row, where there is a colour quiet enough.
  var band: Color? {
    switch depth {
    case .direct: .rgb(assumedPage.mixed(with: isLight ? Self.black : Self.white, 0.1))
    case .indexed: .indexed(isLight ? 254 : 237)
    case .none, .eight, .sixteen: nil
    }
  }

  var focusFill: Color { focus.background ?? page }
  var bandFill: Color { band ?? page }

  /// The card's colour as it fades into the page.
  func card(opacity: Double = 1) -> Color {
    switch depth {
    case .none: .ink
    case .eight, .sixteen: .indexed(cardIndex)
    case .indexed: .indexed(Self.faded(cardIndex, opacity: opacity, toLight: isLight))
    case .direct: .rgb(assumedPage.mixed(with: cardRGB, (opacity * Self.cardFadeSteps).rounded() / Self.cardFadeSteps))
    }
  }

  /// Text on a card, fading into that card.
  func ink(on card: Color, opacity: Double = 1) -> Style {
    let ink = cardInk
    guard case .rgb(let behind) = card else {
      let color = depth == .none ? .paper : ink.color(at: depth)
      return Style(color, opacity < 0.6 ? .dim : [])
    }
    let share = (opacity * Self.inkFadeSteps).rounded() / Self.inkFadeSteps
    return Style(.rgb(behind.mixed(with: ink.direct, share)))
  }

  func paints(on screen: Graphics.Display) -> CardColors {
    CardColors(card: cardRGB, ink: cardInk.direct, isFlat: screen.wantsFlatColors, isOnLight: isLight)
  }

  /// Returns the colours of a tile that is not in the card's colour.
  func paints(on screen: Graphics.Display, isMarked: Bool) -> CardColors {
    let band = assumedPage.mixed(with: isLight ? Self.black : Self.white, isLight ? 0.08 : 0.13)
    return CardColors(
      card: isMarked ? RGB(0xFF9500) : band, ink: isMarked ? RGB(0x15161A) : sheetPalette.ink, isFlat: true,
      isOnLight: isLight)
  }

  /// Returns a colour one step darker, for a shadow. A page of unknown colour is left alone, as it might turn lighter.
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
    if depth == .direct { return .rgb(assumedPage.mixed(with: green.direct, 0.2 + 0.8 * strength)) }
    let ramp: [UInt8] = isLight ? [151, 114, 71, 28] : [22, 28, 34, 46]
    return hasShades ? .indexed(ramp[min(3, Int(strength * 3.99))]) : good.foreground
  }

  func ink(onHeat strength: Double) -> Style {
    Style(((strength > 0.6) == isLight ? Swatch.white : .black).color(at: depth))
  }

  /// Returns a cell dimmed, for the page behind a dialog. Without shades no colour is faint enough, so it is blanked.
  func dimmed(_ cell: Cell) -> Cell {
    guard hasShades else { return Cell(on: page) }
    func surface(_ color: Color) -> Color {
      guard color != page else { return page }
      guard case .rgb(let rgb) = color else { return .indexed(isLight ? 255 : 235) }
      return .rgb(assumedPage.mixed(with: rgb, 0.2))
    }
    let ink = Block.mask(of: cell.glyph) == nil ? faint.foreground : surface(cell.foreground)
    return Cell(cell.glyph, ink, on: surface(cell.background))
  }

  /// A picture's colour, rounded to five bits a channel.
  func pixel(_ rgb: RGB) -> Color {
    let rounded = (rgb.hex & 0xF8F8F8) | (rgb.hex >> 5 & 0x070707)
    return Swatch(rounded, rgb.nearestOf256, rgb.nearestOf8).color(at: depth)
  }

  var assumedPage: RGB { knownPage ?? RGB(isLight ? 0xFFFFFF : 0x1A1A1E) }

  var cardPalette: Palette { .card(cardRGB, ink: cardInk.direct) }

  private var cardInk: Swatch { cardRGB.luma > 0.7 ? .black : .white }
  private var green: Swatch { isLight ? Swatch(0x1A7F37, 28, 2) : Swatch(0x3FC760, 41, 2) }

  private func style(light: Swatch, dark: Swatch) -> Style { Style((isLight ? light : dark).color(at: depth)) }

  /// The setting is a colour's name, or `#rrggbb`.
  private static func cardSwatch(for setting: String) -> Swatch {
    if let named = cardColors[setting] { return named }
    let hex = setting.after("#").flatMap { UInt32($0, radix: 16) }
    let custom = RGB(hex ?? 0)
    return Swatch(custom.hex, custom.nearestOf256, max(1, custom.nearestOf8))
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
    let cube = Int(index) - 16
    let target = toLight ? 5 : 0
    let red = mix(cube / 36 % 6, target)
    let green = mix(cube / 6 % 6, target)
    let blue = mix(cube % 6, target)
    return UInt8(16 + 36 * red + 6 * green + blue)
  }
}
