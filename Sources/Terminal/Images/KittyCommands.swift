import CZlib
import Canvas
import Platform

/// The commands of the kitty graphics protocol. None of them is answered.
enum KittyCommands {
  /// Puts bytes where the terminal can read them, and gives the place's name; nil if they must be sent.
  typealias Sharing = (UnsafeRawBufferPointer) -> String?

  private static let chunkBytes: Int = 4096

  static func command(_ keys: String, payload: [UInt8] = []) -> [UInt8] {
    "\u{1B}_G\(keys),q=2\(payload.isEmpty ? "" : ";")".utf8 + payload + "\u{1B}\\".utf8
  }

  static func deletion(of id: Int) -> [UInt8] { command("a=d,d=I,i=\(id)") }

  /// Returns the commands that send a bitmap: one if it goes by shared memory, or else one for each chunk.
  static func sending(_ bitmap: Bitmap, keys: String, share: Sharing) -> [[UInt8]] {
    let keys = "\(keys),f=32,s=\(bitmap.width),v=\(bitmap.height)"
    return straightRGBA(of: bitmap).withUnsafeBytes { bytes in
      if let name = share(bytes) { return [command("\(keys),t=s,S=\(bytes.count)", payload: base64(Array(name.utf8)))] }
      let text = base64(compressed(bytes))
      return stride(from: 0, to: text.count, by: chunkBytes).map { start in
        let end = min(start + chunkBytes, text.count)
        return command(
          "\(start == 0 ? keys + ",o=z," : "")m=\(end < text.count ? 1 : 0)", payload: Array(text[start..<end]))
      }
    }
  }

  /// Converts the pixels to RGBA byte order, with the colours no longer multiplied by the alpha.
  private static func straightRGBA(of bitmap: Bitmap) -> [UInt32] {
    [UInt32](unsafeUninitializedCapacity: bitmap.pixels.count) { target, count in
      bitmap.pixels.withUnsafeBufferPointer { source in
        // Only edges are both coloured and translucent, so each block first gets a plain loop that can be vectorised.
        for start in stride(from: 0, to: source.count, by: 64) {
          let stretch = start..<min(start + 64, source.count)
          var mixedColors: UInt32 = 0
          for index in stretch {
            let pixel = source[index]
            mixedColors |= pixel < 0xFF00_0000 ? pixel & 0xFF_FFFF : 0
            target[index] = redFirst(pixel)
          }
          guard mixedColors != 0 else { continue }
          for index in stretch where source[index] < 0xFF00_0000 {
            target[index] = redFirst(unmultiplied(source[index]))
          }
        }
      }
      count = bitmap.pixels.count
    }
  }

  private static func redFirst(_ pixel: UInt32) -> UInt32 {
    ((pixel & 0xFF00_FF00) | (pixel >> 16 & 0xFF) | (pixel & 0xFF) << 16).littleEndian
  }

  private static func unmultiplied(_ pixel: UInt32) -> UInt32 {
    let factor = (255 << 16) / max(1, pixel >> 24)
    func channel(at shift: UInt32) -> UInt32 { min(255, ((pixel >> shift & 0xFF) &* factor &+ 0x8000) >> 16) << shift }
    return pixel & 0xFF00_0000 | channel(at: 16) | channel(at: 8) | channel(at: 0)
  }

  private static func compressed(_ bytes: UnsafeRawBufferPointer) -> [UInt8] {
    var length = compressBound(uLong(bytes.count))
    return [UInt8](unsafeUninitializedCapacity: Int(length)) { target, count in
      let source = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self)
      count = compress2(target.baseAddress, &length, source, uLong(bytes.count), Z_BEST_SPEED) == Z_OK ? Int(length) : 0
    }
  }
}
