import Platform
import UnicodeText

/// Tells a picture or a sound by its first bytes. A deck can name any file, and only these may be copied for it.
package enum MediaSignature {
  private typealias Signature = (offset: Int, bytes: [UInt8])

  private static let openingBytes: Int = 64 << 10
  private static let pictures: [Signature] = [
    (0, [0x89] + "PNG".utf8), (0, [0xFF, 0xD8, 0xFF]), (0, Array("GIF8".utf8)), (0, Array("II*\0".utf8)),
    (0, Array("MM\0*".utf8)), (8, Array("WEBP".utf8)),
  ]
  private static let sounds: [Signature] = [
    (0, Array("OggS".utf8)), (0, Array("fLaC".utf8)), (0, Array("#!AMR".utf8)), (0, [0x1A, 0x45, 0xDF, 0xA3]),
  ]
  /// WAV, AIFF, and the family of MP4, which has AVIF and HEIC in it.
  private static let containers: [Signature] = [
    (8, Array("WAVE".utf8)), (8, Array("AIF".utf8)), (4, Array("ftyp".utf8)),
  ]

  package static func matches(fileAt path: String) -> Bool {
    let start = (try? Files.bytes(of: path, atMost: openingBytes)) ?? []
    return isPicture(start) || isSound(at: path)
  }

  package static func isPicture(_ bytes: [UInt8]) -> Bool {
    has(pictures, bytes[...]) || isBitmap(bytes) || isSVG(bytes)
  }

  /// Whether a file's content is a sound. A player goes by content too, and would fetch the addresses in a playlist
  /// that is only named like a sound.
  package static func isSound(at path: String) -> Bool {
    var start = 0
    // An ID3 tag can stand before any content, so what follows it decides.
    for _ in 0..<4 {
      guard let bytes = try? Files.bytes(of: path, atMost: start + openingBytes).dropFirst(start) else { break }
      guard let size = sizeOfTag(bytes) else { return startsSound(bytes) || (start > 0 && !isText(bytes)) }
      start += size
    }
    return false
  }

  private static func has(_ signatures: [Signature], _ bytes: ArraySlice<UInt8>) -> Bool {
    signatures.contains { bytes.dropFirst($0.offset).starts(with: $0.bytes) }
  }

  /// Whether the bytes start a sound file. After any padding, MP3 and AAC start with eleven set bits, as does UTF-16's
  /// byte-order mark, which is excluded.
  private static func startsSound(_ bytes: ArraySlice<UInt8>) -> Bool {
    let frame = Array(bytes.drop { $0 == 0 }.prefix(4))
    let isContainer = ["RIFF", "RF64", "FORM", "\0"].contains { bytes.starts(with: $0.utf8) }
    return has(sounds, bytes) || (isContainer && has(containers, bytes))
      || (frame.count == 4 && frame[0] == 0xFF && (0xE0..<0xFE).contains(frame[1]))
  }

  private static func isText(_ bytes: ArraySlice<UInt8>) -> Bool {
    bytes.drop { $0 == 0 }.prefix(10).count { (0x20..<0x7F).contains($0) || $0 == 0x0A || $0 == 0x0D } >= 7
  }

  /// Returns the length of a leading ID3v2 tag. Its header has a version, flags, and a size in four bytes of seven
  /// bits.
  private static func sizeOfTag(_ bytes: ArraySlice<UInt8>) -> Int? {
    guard bytes.starts(with: "ID3".utf8), bytes.dropFirst(3).first.map({ $0 < 5 }) == true else { return nil }
    let hasFooter = bytes.dropFirst(5).first.map { $0 & 0x10 != 0 } == true
    return (hasFooter ? 20 : 10) + bytes.dropFirst(6).prefix(4).reduce(0) { $0 << 7 | Int($1 & 0x7F) }
  }

  /// Whether the bytes start a BMP file. Text can start with `BM` too, but lacks the reserved zeros that follow.
  private static func isBitmap(_ start: [UInt8]) -> Bool {
    start.starts(with: "BM".utf8) && start.dropFirst(6).starts(with: [0, 0, 0, 0])
  }

  private static func isSVG(_ start: [UInt8]) -> Bool {
    let text = String(decoding: start, as: UTF8.self)
    return (text.after("\u{FEFF}") ?? text).trimmed.begins("<") && text.includes("<svg") && !text.includes("<html")
  }
}
