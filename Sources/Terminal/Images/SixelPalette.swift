import Canvas

/// The colours of a sixel image. They are chosen from a sample, and what a fade or a turn brings later is added.
struct SixelPalette {
  private static let unknown: UInt8 = 255
  private static let samples: Int = 3000
  /// A squared distance within which two colours look the same.
  private static let leastTolerance: Int = 40

  private let capacity: Int
  private(set) var colors: [RGB] = []
  /// Each colour's number, by the upper six bits of its channels. Filled as colours are met.
  private var numbers: [UInt8] = []
  private var tolerance: Int = leastTolerance

  init(capacity: Int) { self.capacity = min(capacity, Int(Self.unknown)) }

  mutating func choose(for bitmaps: [Bitmap], on page: RGB) {
    var sample: [RGB] = []
    for bitmap in bitmaps.reversed() where !bitmap.pixels.isEmpty {
      // Sample from the middle, in steps of a large prime so that the samples do not line up in columns.
      let middle = bitmap.height / 2 * bitmap.width + bitmap.width / 2
      let places = (0..<Self.samples / bitmaps.count).map { (step: Int) in
        (middle + step * 104_729) % bitmap.pixels.count
      }
      sample += places.map { bitmap.pixels[$0] }.filter { $0 >= 0xFF00_0000 }.map(RGB.init)
    }
    numbers = Array(repeating: Self.unknown, count: 1 << 18)
    tolerance = Self.leastTolerance
    while !gather(sample, after: page) { tolerance = tolerance * 3 / 2 }
    numbers[Self.key(of: page.hex)] = 0
  }

  mutating func number(of pixel: UInt32) -> Int {
    let key = Self.key(of: pixel)
    if numbers[key] == Self.unknown { numbers[key] = UInt8(admit(RGB(pixel))) }
    return Int(numbers[key])
  }

  private static func key(of pixel: UInt32) -> Int {
    let (red, green, blue) = (Int(pixel >> 18) & 63, Int(pixel >> 10) & 63, Int(pixel >> 2) & 63)
    return (red * 64 + green) * 64 + blue
  }

  /// Fills the palette with the page's colour and the sample's. Returns false if that leaves too little room for edges
  /// and shadows.
  private mutating func gather(_ sample: [RGB], after page: RGB) -> Bool {
    colors = [page]
    return sample.allSatisfy { admit($0) < capacity * 3 / 4 }
  }

  /// Returns the number of the nearest colour, first adding this one if none is near and there is room.
  private mutating func admit(_ color: RGB) -> Int {
    var nearest = (number: 0, distance: Int.max)
    for (number, known) in colors.enumerated() {
      let (red, green, blue) = (known.red - color.red, known.green - color.green, known.blue - color.blue)
      let distance = red &* red &+ 2 &* green &* green &+ blue &* blue
      if distance < nearest.distance { nearest = (number, distance) }
    }
    // Shadows are close to the page, and need finer steps.
    let limit = nearest.number == 0 ? 0 : tolerance
    guard nearest.distance > limit, colors.count < capacity else { return nearest.number }
    colors.append(color)
    return colors.count - 1
  }
}
