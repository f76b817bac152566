/// A colour in one of the forms that a terminal accepts.
package enum Color: Hashable, Sendable {
  /// The terminal's own background and text colours.
  case paper, ink
  case indexed(UInt8)
  case rgb(RGB)
}

/// A 24-bit colour.
package struct RGB: Hashable, Sendable {
  /// The channels are bytes to keep a cell small, since a frame is mostly the copying and comparing of cells.
  private let redByte: UInt8
  private let greenByte: UInt8
  private let blueByte: UInt8

  /// Makes a colour from 0xRRGGBB.
  package init(_ hex: UInt32) { self.init(red: Int(hex >> 16), green: Int(hex >> 8), blue: Int(hex)) }

  package init(red: Int, green: Int, blue: Int) {
    redByte = UInt8(truncatingIfNeeded: red)
    greenByte = UInt8(truncatingIfNeeded: green)
    blueByte = UInt8(truncatingIfNeeded: blue)
  }

  package var red: Int { Int(redByte) }
  package var green: Int { Int(greenByte) }
  package var blue: Int { Int(blueByte) }
  package var hex: UInt32 { UInt32(red << 16 | green << 8 | blue) }
  /// Brightness from 0 to 1.
  package var luma: Double { (0.299 * Double(red) + 0.587 * Double(green) + 0.114 * Double(blue)) / 255 }

  package func mixed(with other: RGB, _ share: Double) -> RGB {
    func mix(_ a: Int, _ b: Int) -> Int { Int((Double(a) + Double(b - a) * share).rounded()) }
    return RGB(red: mix(red, other.red), green: mix(green, other.green), blue: mix(blue, other.blue))
  }

  /// The nearest colour of xterm's cube and grey ramp.
  package var nearestOf256: UInt8 {
    func step(_ value: Int) -> Int { value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40 }
    if max(red, green, blue) - min(red, green, blue) < 16, (8..<243).contains(green) {
      return UInt8(232 + (green - 8) / 10)
    }
    return UInt8(16 + 36 * step(red) + 6 * step(green) + step(blue))
  }

  package var nearestOf8: UInt8 { (red > 127 ? 1 : 0) | (green > 127 ? 2 : 0) | (blue > 127 ? 4 : 0) }
}

/// How many colours the terminal shows.
package enum ColorDepth: Comparable, Sendable {
  case none, eight, sixteen, indexed, direct
}
