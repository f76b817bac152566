package enum Color: Hashable, Sendable {
  /// The terminal's own background and text colours.
  case paper, ink
  case indexed(UInt8)
  case rgb(RGB)
}

package struct RGB: Hashable, Sendable {
  /// 0xRRGGBB.
  package let hex: UInt32

  package init(_ hex: UInt32) { self.hex = hex }

  package init(red: Int, green: Int, blue: Int) { hex = UInt32(red << 16 | green << 8 | blue) }

  package var red: Int { Int(hex >> 16 & 0xFF) }
  package var green: Int { Int(hex >> 8 & 0xFF) }
  package var blue: Int { Int(hex & 0xFF) }
  /// Brightness from 0 to 1.
  package var luma: Double { (0.299 * Double(red) + 0.587 * Double(green) + 0.114 * Double(blue)) / 255 }

  package func mixed(with other: RGB, _ share: Double) -> RGB {
    func mix(_ a: Int, _ b: Int) -> Int { Int((Double(a) + Double(b - a) * share).rounded()) }
    return RGB(red: mix(red, other.red), green: mix(green, other.green), blue: mix(blue, other.blue))
  }

  /// The nearest colour of xterm's cube and grey ramp.
  package var nearestOf256: UInt8 {
    func step(_ value: Int) -> Int { value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40 }
    if max(red, green, blue) - min(red, green, blue) < 16, (8..<239).contains(green) {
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
