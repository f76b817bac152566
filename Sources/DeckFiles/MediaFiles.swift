import CStb
import Learning
import Platform
import UnicodeText

/// The pictures and sounds that cards name.
package enum MediaFiles {
  /// More pixels a side than any card has cells.
  private static let thumbnailSide: Int = 320

  /// The file's path, whether its name is composed, decomposed or percent-encoded. Nil if it is missing.
  package static func locate(_ media: Media) -> String? {
    let isImported = NoteType.areKept(in: Path.folder(of: media.folder))
    var names = [media.name, percentDecoded(media.name)].flatMap { [$0, $0.nfc, $0.nfd] }
    // A package's cards reach only the package's own media.
    if isImported { names = names.map(storedName) }
    let paths = names.flatMap { name -> [String] in
      if name.begins("/") { return [name] }
      let parents = isImported ? [] : [Path.folder(of: media.folder), media.folder + "/attachments"]
      return ([media.folder] + parents).map { "\($0)/\(name.after("@/") ?? name)" }
    }
    return paths.first { Files.status(of: $0).is_regular }
  }

  /// The name under which an import keeps a file. One that has to be changed gets a digest, so that it stays unique.
  static func storedName(_ name: String) -> String {
    let safe = Path.safeName(name)
    return safe.utf8.elementsEqual(name.utf8)
      ? name : "\(Digest.hex(name).prefix(8)).\(Path.suffix(of: Path.safeName(String(name.suffix(20)))))"
  }

  /// The picture, small, and on white where it is transparent. Nil for a format that stb_image does not read.
  package static func picture(at path: String) -> Picture? {
    var (width, height, channels): (Int32, Int32, Int32) = (0, 0, 0)
    guard stbi_info(path, &width, &height, &channels) == 1, Int(width) * Int(height) <= Limits.picturePixels,
      let rgba = stbi_load(path, &width, &height, &channels, 4)
    else { return nil }
    defer { stbi_image_free(rgba) }
    guard width > 0, height > 0 else { return nil }
    let step = (Int(max(width, height)) + thumbnailSide - 1) / thumbnailSide
    let (columns, rows) = (max(1, Int(width) / step), max(1, Int(height) / step))
    let pixels = (0..<columns * rows).map { index -> UInt32 in
      let pixel = rgba + 4 * (index / columns * step * Int(width) + index % columns * step)
      let alpha = UInt32(pixel[3])
      return (0..<3).reduce(0) { $0 << 8 | (UInt32(pixel[$1]) * alpha / 255 + 255 - alpha) }
    }
    return Picture(width: columns, height: rows, pixels: pixels)
  }

  private static func percentDecoded(_ name: String) -> String {
    let pieces = name.pieces("%")
    let bytes = pieces.dropFirst().flatMap { piece -> [UInt8] in
      guard piece.utf8.count >= 2, let byte = UInt8(piece.slice(0..<2), radix: 16) else {
        return Array("%\(piece)".utf8)
      }
      return [byte] + piece.utf8.dropFirst(2)
    }
    return pieces[0] + String(decoding: bytes, as: UTF8.self)
  }
}
