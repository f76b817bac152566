import Canvas

/// A string that a terminal sends in answer to some program's question: APC, DCS, OSC, PM or SOS, or a control
/// sequence too long to be a key. It may be of any length, and none of it is ever a key.
struct ReplyString {
  /// The characters that start a reply string after an Esc.
  static let introducers: [UInt8] = Array("_P]^X".utf8)
  private static let escape: UInt8 = 0x1B
  private static let bell: UInt8 = 0x07
  private static let eightBitTerminator: UInt8 = 0x9C
  private static let keptBytes: Int = 64

  private let introducer: UInt8
  /// The string's first bytes, which are all that any report needs.
  private var start: [UInt8] = []
  /// How many bytes of a UTF-8 character are yet to come. One of them may look like a terminator.
  private var continuations: Int = 0

  init(introducer: UInt8) { self.introducer = introducer }

  /// The report that the string carries, if kuchi knows it. The background colour comes as `11;rgb:RRRR/GGGG/BBBB`.
  var report: TerminalReport? {
    let text = String(decoding: start, as: UTF8.self)
    if introducer == UInt8(ascii: "_") {
      if text == "Gi=\(TerminalReport.directQuestion);OK" { return .ability(.kitty) }
      return text == "Gi=\(TerminalReport.sharedQuestion);OK" ? .ability(.sharedMemory) : nil
    }
    if introducer == UInt8(ascii: "P"), text.hasPrefix(">|") {
      return .ability(.name(TerminalName(String(text.dropFirst(2)))))
    }
    guard introducer == UInt8(ascii: "]"), text.hasPrefix("11;rgb"), let color = text.split(separator: ":").last else {
      return nil
    }
    let channels = color.split(separator: "/").compactMap { UInt8($0.prefix(2), radix: 16) }
    guard channels.count >= 3 else { return nil }
    return .background(RGB(red: Int(channels[0]), green: Int(channels[1]), blue: Int(channels[2])))
  }

  /// Takes the bytes that belong to the string, and says whether it has ended. Nil if that cannot be told yet.
  mutating func take(_ bytes: ArraySlice<UInt8>) -> (length: Int, isOver: Bool)? {
    for (length, byte) in bytes.enumerated() {
      if byte == Self.escape {
        guard let next = bytes.dropFirst(length + 1).first else { return length > 0 ? (length, false) : nil }
        // Any other escape sequence cuts the string short, and is left to be decoded afresh.
        return (next == UInt8(ascii: "\\") ? length + 2 : length, true)
      }
      if isTerminator(byte) { return (length + 1, true) }
      // Alt with one of the introducers looks like the start of a string. Enter, Ctrl+C or Ctrl+Z gets out of it.
      if [0x0D, 0x03, 0x1A].contains(byte) { return (length, true) }
      // After 0xC2, 0x9C is the terminator in UTF-8.
      continuations = byte > 0xC2 ? (~byte).leadingZeroBitCount - 1 : byte >= 0x80 ? max(0, continuations - 1) : 0
      if start.count < Self.keptBytes { start.append(byte) }
    }
    return (bytes.count, false)
  }

  private func isTerminator(_ byte: UInt8) -> Bool {
    if introducer == UInt8(ascii: "[") { return (UInt8(ascii: "@")...UInt8(ascii: "~")).contains(byte) }
    return byte == Self.bell || (byte == Self.eightBitTerminator && continuations == 0)
  }
}
