/// A picture in memory. It never changes, so two are equal only if they are the same one.
package final class Bitmap: Equatable, Sendable {
  package let width: Int
  package let height: Int
  /// The pixels row by row, as 0xAARRGGBB with each colour already multiplied by the alpha.
  package let pixels: [UInt32]

  package init(width: Int, height: Int, pixels: [UInt32]) {
    precondition(pixels.count == width * height)
    self.width = width
    self.height = height
    self.pixels = pixels
  }

  package static func == (left: Bitmap, right: Bitmap) -> Bool { left === right }

  package subscript(x: Int, y: Int) -> UInt32 { pixels[y * width + x] }

  /// Returns a blend with `share` of another bitmap. If their sizes differ, returns whichever has the greater share.
  package func mixed(with other: Bitmap, _ share: Double) -> Bitmap {
    guard other.width == width, other.height == height else { return share < 0.5 ? self : other }
    let weight = UInt64(share * 256)
    let mixed = [UInt32](unsafeUninitializedCapacity: pixels.count) { target, count in
      pixels.withUnsafeBufferPointer { own in
        other.pixels.withUnsafeBufferPointer { new in
          for index in own.indices {
            let (from, to) = (own[index], new[index])
            target[index] = from == to ? from : Channels(from).mixed(with: Channels(to), weight).pixel
          }
        }
      }
      count = pixels.count
    }
    return Bitmap(width: width, height: height, pixels: mixed)
  }

  package func overlaid(with other: Bitmap, x: Int, y: Int) -> Bitmap {
    var covered = pixels
    other.draw(at: Rect(x: x, y: y, width: other.width, height: other.height), on: &covered, of: bounds)
    return Bitmap(width: width, height: height, pixels: covered)
  }

  package var bounds: Rect { Rect(width: width, height: height) }

  /// Draws the bitmap at `frame` over `target`, which holds the pixels of `area`.
  package func draw(at frame: Rect, on target: inout [UInt32], of area: Rect) {
    let shared = frame.intersection(area)
    guard !shared.isEmpty else { return }
    precondition(frame.width == width && frame.height == height && target.count >= area.width * area.height)
    target.withUnsafeMutableBufferPointer { target in
      pixels.withUnsafeBufferPointer { source in
        for y in shared.rows {
          let from = (y - frame.y) * width + shared.x - frame.x
          let to = (y - area.y) * area.width + shared.x - area.x
          for x in 0..<shared.width {
            let pixel = source[from &+ x]
            if pixel >= 0xFF00_0000 {
              target[to &+ x] = pixel
            } else if pixel != 0 {
              target[to &+ x] = pixel &+ Channels(target[to &+ x]).scaled(by: 256 &- UInt64(pixel >> 24)).pixel
            }
          }
        }
      }
    }
  }
}

/// A pixel's four bytes spread over 64 bits, so that one multiplication weighs them all. Weights are out of 256.
struct Channels {
  private static let mask: UInt64 = 0x00FF_00FF_00FF_00FF

  private let lanes: UInt64

  init(_ pixel: UInt32) { lanes = (UInt64(pixel) | UInt64(pixel) << 24) & Self.mask }

  private init(weighed: UInt64) { lanes = weighed >> 8 & Self.mask }

  var pixel: UInt32 { UInt32(truncatingIfNeeded: lanes | lanes >> 24) }

  func scaled(by weight: UInt64) -> Channels { Channels(weighed: lanes &* weight) }

  func mixed(with other: Channels, _ weight: UInt64) -> Channels {
    Channels(weighed: lanes &* (256 &- weight) &+ other.lanes &* weight)
  }
}
