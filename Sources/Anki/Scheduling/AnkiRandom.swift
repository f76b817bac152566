/// The first random numbers that Anki draws from a seed, so that a card gets the fuzz that it would get there. They are
/// the first block of ChaCha with 12 rounds, keyed through PCG32, as in Rust's `rand` 0.9.
struct AnkiRandom {
  private let words: (first: UInt32, second: UInt32)

  init(seed: Int) {
    var state = UInt64(truncatingIfNeeded: seed)
    var start: [UInt32] = [0x6170_7865, 0x3320_646E, 0x7962_2D32, 0x6B20_6574]
    for _ in 0..<8 {
      state = state &* 6_364_136_223_846_793_005 &+ 11_634_580_027_462_260_723
      start.append(
        Self.rotatedLeft(UInt32(truncatingIfNeeded: ((state >> 18) ^ state) >> 27), by: 32 - UInt32(state >> 59)))
    }
    start += [0, 0, 0, 0]
    var block = start
    func mix(_ a: Int, _ b: Int, _ c: Int, _ d: Int) {
      func step(_ sum: Int, _ addend: Int, _ turned: Int, by bits: UInt32) {
        block[sum] &+= block[addend]
        block[turned] = Self.rotatedLeft(block[turned] ^ block[sum], by: bits)
      }
      step(a, b, d, by: 16)
      step(c, d, b, by: 12)
      step(a, b, d, by: 8)
      step(c, d, b, by: 7)
    }
    for _ in 0..<6 {
      for column in 0..<4 { mix(column, 4 + column, 8 + column, 12 + column) }
      for column in 0..<4 { mix(column, 4 + (column + 1) % 4, 8 + (column + 2) % 4, 12 + (column + 3) % 4) }
    }
    words = (block[0] &+ start[0], block[1] &+ start[1])
  }

  /// A random number from 0 up to but not including 1.
  var fraction: Float { Float(words.first >> 9) / Float(1 << 23) }

  /// Returns a random number from 0 up to but not including `count`.
  func number(below count: Int) -> Int {
    let size = UInt32(clamping: count)
    let (high, low) = words.first.multipliedFullWidth(by: size)
    let carries =
      low > 0 &- size && low.addingReportingOverflow(words.second.multipliedFullWidth(by: size).high).overflow
    return Int(high) + (carries ? 1 : 0)
  }

  private static func rotatedLeft(_ word: UInt32, by bits: UInt32) -> UInt32 { word &<< bits | word &>> (32 &- bits) }
}
