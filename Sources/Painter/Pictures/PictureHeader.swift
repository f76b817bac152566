import CPixbuf
import Platform

/// How many pixels a picture has, read from its first bytes. A gdk-pixbuf that is built on glycin decodes a picture
/// whole before it tells its size, and librsvg sets no limit on one inside a drawing.
enum PictureHeader {
  /// How much of an embedded picture's base64 is decoded: enough for a JPEG's thumbnail and colour profile, which come
  /// before its size.
  private static let embeddedBytes: Int = 1 << 20

  /// Returns the pixel count of a picture, or for an SVG that of the largest picture embedded in it. Returns 0 if
  /// unknown.
  static func pixels(of bytes: [UInt8]) -> Int {
    guard isDrawing(bytes) else { return rasterPixels(of: bytes) }
    return String(decoding: bytes, as: UTF8.self).pieces(";base64,").dropFirst().map { encoded in
      var count: gsize = 0
      let decoded = g_base64_decode(String(decoding: encoded.utf8.prefix(embeddedBytes), as: UTF8.self), &count)
      defer { g_free(decoded) }
      return rasterPixels(of: Array(UnsafeBufferPointer(start: decoded, count: Int(count))))
    }.max() ?? 0
  }

  /// Whether the bytes start like XML, and so are taken for an SVG. gdk-pixbuf recognises one only if its root element
  /// comes early.
  static func isDrawing(_ bytes: [UInt8]) -> Bool {
    bytes.first { $0 > 0x20 && ![0xEF, 0xBB, 0xBF].contains($0) } == UInt8(ascii: "<")
  }

  private static func rasterPixels(of bytes: [UInt8]) -> Int {
    func big(_ start: Int, _ count: Int) -> Int {
      (start..<start + count).reduce(0) { $0 << 8 | Int(bytes[safe: $1] ?? 0) }
    }
    func little(_ start: Int, _ count: Int) -> Int {
      (start..<start + count).reversed().reduce(0) { $0 << 8 | Int(bytes[safe: $1] ?? 0) }
    }
    func has(_ mark: String, at start: Int) -> Bool { bytes.dropFirst(start).starts(with: mark.utf8) }
    func area(_ width: Int, _ height: Int) -> Int { min(width, 1 << 30) * min(height, 1 << 30) }
    if has("PNG", at: 1) { return area(big(16, 4), big(20, 4)) }
    if has("GIF8", at: 0) { return little(6, 2) * little(8, 2) }
    if has("BM", at: 0), little(14, 4) > 12 {
      return area(little(18, 4), abs(Int(Int32(truncatingIfNeeded: little(22, 4)))))
    }
    if has("WEBPVP8X", at: 8) { return (little(24, 3) + 1) * (little(27, 3) + 1) }
    if has("WEBPVP8L", at: 8) { return (little(21, 4) & 0x3FFF + 1) * (little(21, 4) >> 14 & 0x3FFF + 1) }
    if has("WEBPVP8 ", at: 8) { return (little(26, 2) & 0x3FFF) * (little(28, 2) & 0x3FFF) }
    // A JPEG is a chain of segments, and the one that starts its frame has its size.
    var position = 2
    while big(0, 2) == 0xFFD8, bytes[safe: position] == 0xFF, let marker = bytes[safe: position + 1] {
      if marker & 0xF0 == 0xC0, ![0xC4, 0xC8, 0xCC].contains(marker) {
        return big(position + 5, 2) * big(position + 7, 2)
      }
      position += marker == 0xFF ? 1 : 2 + big(position + 2, 2)
    }
    return 0
  }
}
