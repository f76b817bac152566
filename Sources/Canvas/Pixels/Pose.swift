import Platform

/// A bitmap as it is turned, scaled and faded, wherever it is put.
package struct Pose: Equatable, Sendable {
  private static let one: Double = 65536

  package let bitmap: Bitmap
  /// The pixels at each edge that hold only a shadow.
  package let margin: Int
  package var scale: (x: Double, y: Double) {
    get { (scaleX, scaleY) }
    set { (scaleX, scaleY) = newValue }
  }
  private var scaleX: Double = 1
  private var scaleY: Double = 1
  /// The rotation, in radians clockwise.
  package var angle: Double = 0
  package var opacity: Double = 1
  /// Below 1, the bitmap's colours blend into the page's. Unlike with `opacity`, it still hides what is under it.
  package var brightness: Double = 1

  package init(_ bitmap: Bitmap, margin: Int = 0) {
    self.bitmap = bitmap
    self.margin = margin
  }

  /// Returns the size of the upright bounding box, leaving out `inset` pixels at each of the bitmap's edges.
  package func size(inset: Int = 0) -> Rect {
    let width = Double(bitmap.width - 2 * inset) * scaleX
    let height = Double(bitmap.height - 2 * inset) * scaleY
    let (sine, cosine) = (abs(sin(angle)), abs(cos(angle)))
    return Rect(
      width: Int((width * cosine + height * sine).rounded()), height: Int((width * sine + height * cosine).rounded()))
  }

  package func rendered(on page: RGB) -> Bitmap {
    let isUpright = angle == 0 && scaleX == 1 && scaleY == 1
    let isFaded = opacity < 1 || brightness < 1
    guard !isUpright || isFaded else { return bitmap }
    let size = size()
    var pixels = isUpright ? bitmap.pixels : resampled(to: size)
    if isFaded { fade(&pixels, into: page) }
    return Bitmap(width: size.width, height: size.height, pixels: pixels)
  }

  /// Returns the pixels rotated and scaled, by bilinear sampling in 16.16 fixed point.
  private func resampled(to size: Rect) -> [UInt32] {
    let (sine, cosine) = (sin(angle), cos(angle))
    let (stepX, stepY) = (Int(cosine / scaleX * Self.one), Int(-sine / scaleY * Self.one))
    let width = bitmap.width
    let (limitX, limitY) = (UInt(max(0, width - 1) << 16), UInt(max(0, bitmap.height - 1) << 16))
    return [UInt32](unsafeUninitializedCapacity: size.width * size.height) { target, count in
      bitmap.pixels.withUnsafeBufferPointer { source in
        for row in size.rows {
          let (across, down) = (0.5 - Double(size.width) / 2, Double(row) + 0.5 - Double(size.height) / 2)
          var x = Int(((across * cosine + down * sine) / scaleX + Double(width - 1) / 2) * Self.one)
          var y = Int(((down * cosine - across * sine) / scaleY + Double(bitmap.height - 1) / 2) * Self.one)
          for index in row * size.width..<(row + 1) * size.width {
            let isInside = UInt(bitPattern: x) < limitX && UInt(bitPattern: y) < limitY
            target[index] = isInside ? Self.sample(source, width: width, x: x, y: y) : 0
            x &+= stepX
            y &+= stepY
          }
        }
      }
      count = size.width * size.height
    }
  }

  @inline(__always)
  private static func sample(_ source: UnsafeBufferPointer<UInt32>, width: Int, x: Int, y: Int) -> UInt32 {
    let index = (y >> 16) &* width &+ x >> 16
    let (first, second) = (source[index], source[index &+ 1])
    let (third, fourth) = (source[index &+ width], source[index &+ width &+ 1])
    // Most of a card is one colour, or so nearly that blending would not be seen.
    guard ((first ^ second) | (first ^ third) | (first ^ fourth)) & 0xFCFC_FCFC != 0 else { return first }
    let across = UInt64(truncatingIfNeeded: x >> 8 & 0xFF)
    let upper = Channels(first).mixed(with: Channels(second), across)
    let lower = Channels(third).mixed(with: Channels(fourth), across)
    return upper.mixed(with: lower, UInt64(truncatingIfNeeded: y >> 8 & 0xFF)).pixel
  }

  private func fade(_ pixels: inout [UInt32], into page: RGB) {
    let page = Channels(0xFF00_0000 | page.hex)
    let (sunk, kept) = (UInt64((1 - brightness.clamped(to: 0...1)) * 256), UInt64(opacity.clamped(to: 0...1) * 256))
    var last: (from: UInt32, to: UInt32) = (0, 0)
    pixels.withUnsafeMutableBufferPointer { pixels in
      for index in pixels.indices {
        let pixel = pixels[index]
        if pixel != last.from {
          let behind = page.scaled(by: UInt64(pixel >> 24) + 1)
          last = (pixel, Channels(pixel).mixed(with: behind, sunk).scaled(by: kept).pixel)
        }
        pixels[index] = last.to
      }
    }
  }
}
