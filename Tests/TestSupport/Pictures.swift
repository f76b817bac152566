import Content
import Learning
import Platform

/// A whole BMP file of one colour, 0xRRGGBB, four pixels square.
package func bitmap(_ color: UInt32) -> [UInt8] {
  let header: [UInt32] = [54 + 48, 0, 54, 40, 4, 4, 1 | 24 << 16, 0, 48, 0, 0, 0, 0]
  let pixel = [0, 8, 16].map { UInt8(truncatingIfNeeded: color >> $0) }
  return Array("BM".utf8) + header.map(\.littleEndian).withUnsafeBytes(Array.init)
    + repeatElement(pixel, count: 16).joined()
}

extension Picture {
  /// That of a file that `bitmap` made.
  package var color: UInt32? { (try? Files.bytes(of: path))?.suffix(3).reversed().reduce(0) { $0 << 8 | UInt32($1) } }
}
