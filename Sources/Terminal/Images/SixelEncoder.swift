/// Writes opaque pixels as a sixel string. Each band of six rows is gone through once, a run of equal columns at a
/// time.
struct SixelEncoder {
  /// One colour's part of the band that is being written.
  private struct Track {
    var length: Int = 0
    /// The number of columns that the track covers so far, including the run that is not yet written.
    var column: Int = 0
    var bits: UInt8 = 0
    var run: Int = 0
  }

  private static let colorCount: Int = 256
  private static let blank: UInt8 = UInt8(ascii: "?")

  private let width: Int
  private let tracks: UnsafeMutableBufferPointer<Track>
  /// The encoded bytes of every track. Each has `width` bytes, since a run never takes more bytes than it has columns.
  private let texts: UnsafeMutableBufferPointer<UInt8>
  private var body: [UInt8] = []
  private var isUsed: [Bool] = Array(repeating: false, count: colorCount)

  static func encode(_ pixels: [UInt32], width: Int, palette: inout SixelPalette) -> [UInt8] {
    let height = pixels.count / width
    var encoder = SixelEncoder(
      width: width, tracks: .allocate(capacity: colorCount), texts: .allocate(capacity: colorCount * width))
    defer {
      encoder.tracks.deallocate()
      encoder.texts.deallocate()
    }
    encoder.tracks.initialize(repeating: Track())
    pixels.withUnsafeBufferPointer { pixels in
      for top in stride(from: 0, to: height, by: 6) {
        if top > 0 { encoder.body.append(UInt8(ascii: "-")) }
        let band = UnsafeBufferPointer(rebasing: pixels[top * width..<min(top + 6, height) * width])
        encoder.write(band: band, palette: &palette)
      }
    }
    // The parameter 1 makes unpainted pixels transparent, such as the rest of the last band.
    var head = "\u{1B}P0;1q\"1;1;\(width);\(height)"
    for (number, color) in palette.colors.enumerated() where encoder.isUsed[number] {
      head += "#\(number);2" + [color.red, color.green, color.blue].map { ";\(($0 * 100 + 127) / 255)" }.joined()
    }
    return head.utf8 + encoder.body + "\u{1B}\\".utf8
  }

  private mutating func write(band: UnsafeBufferPointer<UInt32>, palette: inout SixelPalette) {
    let rows = band.count / width
    var last: (pixel: UInt32, number: Int) = (0, 0)
    var start = 0
    while start < width {
      let end = endOfRun(from: start, in: band, rows: rows)
      var numbers = SIMD8<Int16>(repeating: -1)
      for row in 0..<rows {
        let pixel = band[row &* width &+ start]
        if pixel != last.pixel { last = (pixel, palette.number(of: pixel)) }
        numbers[row] = Int16(truncatingIfNeeded: last.number)
      }
      var done: UInt8 = 0
      for row in 0..<rows where done >> row & 1 == 0 {
        var bits: UInt8 = 0
        for other in row..<rows where numbers[other] == numbers[row] { bits |= 1 &<< other }
        done |= bits
        add(bits, columns: start..<end, to: Int(numbers[row]))
      }
      start = end
    }
    finishBand()
  }

  private func endOfRun(from start: Int, in band: UnsafeBufferPointer<UInt32>, rows: Int) -> Int {
    var end = start + 1
    while end < width {
      var differences: UInt32 = 0
      for row in 0..<rows { differences |= band[row &* width &+ end] ^ band[row &* width &+ start] }
      guard differences == 0 else { break }
      end &+= 1
    }
    return end
  }

  private func add(_ bits: UInt8, columns: Range<Int>, to number: Int) {
    let gap = columns.lowerBound - tracks[number].column
    if gap > 0 || bits != tracks[number].bits {
      put(tracks[number].bits, times: tracks[number].run, on: number)
      put(0, times: gap, on: number)
      (tracks[number].bits, tracks[number].run) = (bits, 0)
    }
    tracks[number].run += columns.count
    tracks[number].column = columns.upperBound
  }

  private func put(_ bits: UInt8, times count: Int, on number: Int) {
    var place = number * width + tracks[number].length
    func put(_ byte: UInt8) {
      texts[place] = byte
      place &+= 1
    }
    if count > 3 {
      put(UInt8(ascii: "!"))
      var unit = 1
      while unit * 10 <= count { unit *= 10 }
      while unit > 0 {
        put(UInt8(ascii: "0") + UInt8(count / unit % 10))
        unit /= 10
      }
    }
    for _ in 0..<(count > 3 ? 1 : count) { put(Self.blank + bits) }
    tracks[number].length = place - number * width
  }

  private mutating func finishBand() {
    for number in tracks.indices where tracks[number].run > 0 {
      put(tracks[number].bits, times: tracks[number].run, on: number)
      body.append(UInt8(ascii: "#"))
      body += String(number).utf8
      body += UnsafeMutableBufferPointer(rebasing: texts[number * width..<number * width + tracks[number].length])
      body.append(UInt8(ascii: "$"))
      isUsed[number] = true
      tracks[number] = Track()
    }
  }
}
