import Canvas

/// One colour as each depth shows it. Those of the 256 are picked one by one, since the nearest ones look muddy.
struct Swatch: Hashable {
  static let white: Swatch = Swatch(0xFFFFFF, 231, 15)
  static let black: Swatch = Swatch(0x000000, 16, 0)

  let direct: RGB
  /// The colour's index in the 256-colour palette.
  let indexed: UInt8
  /// The colour's index in the 16-colour palette.
  let basic: UInt8

  init(_ direct: UInt32, _ indexed: UInt8, _ basic: UInt8) {
    self.direct = RGB(direct)
    self.indexed = indexed
    self.basic = basic
  }

  func color(at depth: ColorDepth) -> Color {
    switch depth {
    case .none: .ink
    case .eight: .indexed(basic % 8)
    case .sixteen: .indexed(basic)
    case .indexed: .indexed(indexed)
    case .direct: .rgb(direct)
    }
  }
}
