import CNcurses
import Canvas

/// The numbers by which curses knows each pair of colours.
struct ColorPairs {
  private var numbers: [Int: Int32] = [:]
  /// The last pair looked up, kept because neighbouring cells mostly have the same colours.
  private var last: (colors: Int, number: Int32) = (0, 0)

  /// Returns the pair's number, defining the pair if it is new. Returns nil when curses has run out of pairs.
  mutating func number(for foreground: Color, on background: Color) -> Int32? {
    let front = Self.number(of: foreground)
    let back = Self.number(of: background)
    let colors = Int(front + 1) << 32 | Int(back + 1)
    guard colors != 0 else { return 0 }
    if colors == last.colors { return last.number }
    let number = numbers[colors] ?? Int32(numbers.count + 1)
    if number > numbers.count {
      guard number < min(kuchi_color_pairs(), 1 << 15) else { return nil }
      init_extended_pair(number, front, back)
      numbers[colors] = number
    }
    last = (colors, number)
    return number
  }

  /// Forgets every pair. Cells that are on the screen lose their colours, and must be drawn again.
  mutating func reset() {
    reset_color_pairs()
    self = ColorPairs()
  }

  private static func number(of color: Color) -> Int32 {
    switch color {
    case .paper, .ink: -1
    case .indexed(let index): Int32(index)
    // With 24-bit colour, the numbers 16 to 255 still mean the palette, so those pure blues get a trace of green.
    case .rgb(let rgb): Int32((16..<256).contains(rgb.hex) ? rgb.hex + 256 : rgb.hex)
    }
  }
}
