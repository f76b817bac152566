import Canvas
import Gestures

/// What the terminal can send.
package enum TerminalReport: Equatable {
  case input(InputEvent)
  case background(RGB)
  /// The terminal can report the pointer in pixels.
  case knowsPixels
}

/// Turns bytes into events, however they are split across reads. Curses' own decoder loses presses and keys.
package struct InputDecoder {
  private enum Step {
    case incomplete
    case consumed(Int, TerminalReport?)
  }

  private static let escape: UInt8 = 0x1B
  private static let escapeTimeout: Double = 0.025
  /// How long after a lone Esc the rest of a split sequence is still recognised.
  private static let tailTimeout: Double = 2
  private static let longestSequence: Int = 256
  private static let longestPaste: Int = 1 << 20
  private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)

  /// A cell's size in pixels, while the terminal reports the pointer in pixels.
  package var pixelsPerCell: (x: Double, y: Double)?
  private var buffer: [UInt8] = []
  private var lastInput: Double = 0
  private var loneEscape: Double?
  private var paste: [UInt8]?
  private var isButtonDown: Bool = false

  package init() {}

  /// When `flush` should be called if nothing more arrives.
  package var deadline: Double? {
    if paste != nil { return lastInput + Self.tailTimeout }
    // In mid-drag an Esc is far more likely to start a report, and taking it for the key would cancel the drag.
    if buffer == [Self.escape] { return lastInput + Self.escapeTimeout * (isButtonDown ? 10 : 1) }
    // Alt+[, Alt+] and Alt+O look like the start of a sequence that never comes.
    return buffer.count == 2 && buffer[0] == Self.escape ? lastInput + Self.tailTimeout : nil
  }

  package mutating func flush(at time: Double) -> [TerminalReport] {
    guard let deadline, time >= deadline else { return [] }
    defer { (buffer, paste) = ([], nil) }
    if let paste { return [.input(.paste(String(decoding: paste + buffer, as: UTF8.self)))] }
    guard buffer.count == 1 else { return [] }
    (loneEscape, isButtonDown) = (time, false)
    return [.input(.key(.escape))]
  }

  package mutating func decode(_ bytes: some Collection<UInt8>, at time: Double) -> [TerminalReport] {
    // On a slow link a report can split after its Esc; its digits must not become grades.
    if let loneEscape, time - loneEscape < Self.tailTimeout, let first = bytes.first, "[]O".utf8.contains(first) {
      buffer.append(Self.escape)
    }
    (loneEscape, lastInput) = (nil, time)
    buffer += bytes
    var (reports, rest): ([TerminalReport], ArraySlice<UInt8>) = ([], buffer[...])
    while !rest.isEmpty, case .consumed(let count, let report) = next(in: rest, time: time) {
      rest = rest.dropFirst(count)
      if let report { reports.append(report) }
      if case .input(.pointer(let pointer)) = report { isButtonDown = pointer.phase != .release }
    }
    buffer = Array(rest)
    return reports
  }

  private mutating func next(in bytes: ArraySlice<UInt8>, time: Double) -> Step {
    if paste != nil { return continuePaste(bytes) }
    guard bytes.first == Self.escape else { return key(in: bytes) }
    guard let second = bytes.dropFirst().first else { return .incomplete }
    switch Unicode.Scalar(second) {
    case "[": return controlSequence(in: bytes, time: time)
    case "]": return systemCommand(in: bytes)
    case "O":
      guard let final = bytes.dropFirst(2).first else { return .incomplete }
      guard (0x40...0x7E).contains(final) else { return .consumed(2, nil) }
      return .consumed(3, (final == UInt8(ascii: "M") ? .enter : Self.cursorKey(final)).map { .input(.key($0)) })
    case "\u{7F}": return .consumed(2, .input(.key(.control("w"))))
    // Only the Alt keys of line editing are known. Any other letter came quickly after a real Esc.
    case "b", "f": return .consumed(2, .input(.key(.alt(Character(Unicode.Scalar(second))))))
    default: return .consumed(1, .input(.key(.escape)))
    }
  }

  private func key(in bytes: ArraySlice<UInt8>) -> Step {
    let first = bytes[bytes.startIndex]
    let key: Key
    switch first {
    case 0x0D, 0x0A: key = .enter
    case 0x09: key = .tab
    case 0x7F, 0x08: key = .backspace
    case 0x01...0x1A: key = .control(Character(Unicode.Scalar(first + 0x60)))
    case 0x20..<0x7F: key = .character(Character(Unicode.Scalar(first)))
    case 0xC2...0xF4:
      let length = (~first).leadingZeroBitCount
      let encoded = bytes.prefix(length)
      guard encoded.dropFirst().allSatisfy(UTF8.isContinuation) else { return .consumed(1, nil) }
      guard encoded.count == length else { return .incomplete }
      return .consumed(length, String(validating: encoded, as: UTF8.self)?.first.map { .input(.key(.character($0))) })
    default: return .consumed(1, nil)
    }
    return .consumed(1, .input(.key(key)))
  }

  private mutating func controlSequence(in bytes: ArraySlice<UInt8>, time: Double) -> Step {
    let body = bytes.dropFirst(2).prefix { (0x20...0x3F).contains($0) }
    guard body.endIndex < bytes.endIndex else {
      return body.count < Self.longestSequence ? .incomplete : .consumed(bytes.count, nil)
    }
    let final = bytes[body.endIndex]
    // A sequence that is cut short ends here, and whatever cut it is read for itself.
    guard (0x40...0x7E).contains(final) else { return .consumed(2 + body.count, nil) }
    let numbers = body.split { !(0x30...0x39).contains($0) && $0 != UInt8(ascii: "-") }
      .map { Int(Int32(String(decoding: $0, as: UTF8.self)) ?? 0) }
    var report: TerminalReport?
    switch (body.first.map { Unicode.Scalar($0) }, Unicode.Scalar(final)) {
    case ("<", "M"), ("<", "m"):
      report = mouse(numbers, isRelease: final == UInt8(ascii: "m"), time: time).map { .input($0) }
    case (nil, "M"), (nil, "["):
      // An old-style mouse report has three bytes more, and a function key of the Linux console has one.
      let length = final == UInt8(ascii: "M") ? 6 : 4
      return bytes.count < length ? .incomplete : .consumed(length, nil)
    case ("?", "y"): report = numbers == [1016, 1] || numbers == [1016, 2] ? .knowsPixels : nil
    case ("?", _), (">", _): break
    case (nil, "I"), (nil, "O"): report = .input(.focus(final == UInt8(ascii: "I")))
    case (_, "~") where numbers == [200]: paste = []
    case (_, "~"): report = numbers.first.flatMap { Self.editingKeys[$0] }.map { .input(.key($0)) }
    default: report = Self.cursorKey(final).map { .input(.key($0)) }
    }
    return .consumed(3 + body.count, report)
  }

  private func mouse(_ numbers: [Int], isRelease: Bool, time: Double) -> InputEvent? {
    guard numbers.count == 3 else { return nil }
    let (code, x, y) = (numbers[0], numbers[1] - 1, numbers[2] - 1)
    let modifiers = Modifiers(rawValue: code >> 2 & 7)
    if code & 0xC0 != 0 {
      // Sideways wheels and extra buttons send releases too, which must not end a drag.
      return code & 0xE2 == 64 && !isRelease ? .wheel(code & 1 == 0 ? -1 : 1, modifiers) : nil
    }
    guard code & 3 != 3 else { return nil }
    let button: PointerEvent.Button = [.left, .middle, .right][code & 3]
    let inPixels = pixelsPerCell.map { Point(x: (Double(x) + 0.5) / $0.x, y: (Double(y) + 0.5) / $0.y * 2) }
    let phase: PointerEvent.Phase = isRelease ? .release : (code & 32 != 0 ? .move : .press)
    let position = inPixels ?? Point(column: x, row: y)
    return .pointer(PointerEvent(phase, at: position, time: time, button: button, modifiers: modifiers))
  }

  /// An OSC reply, of which only the background colour is asked for: `11;rgb:RRRR/GGGG/BBBB`.
  private func systemCommand(in bytes: ArraySlice<UInt8>) -> Step {
    let body = bytes.dropFirst(2).prefix { $0 >= 0x20 }
    guard body.first.map({ (0x30...0x39).contains($0) }) != false, body.count < Self.longestSequence else {
      return .consumed(2, nil)
    }
    let ending = bytes[body.endIndex...].prefix(2)
    guard !ending.isEmpty, ending != [Self.escape] else { return .incomplete }
    let length = 2 + body.count + (ending == [Self.escape, 0x5C] ? 2 : ending.first == 0x07 ? 1 : 0)
    let text = String(decoding: body, as: UTF8.self)
    let channels = text.split(separator: ":").last?.split(separator: "/").compactMap { UInt8($0.prefix(2), radix: 16) }
    guard text.hasPrefix("11;rgb"), let channels, channels.count >= 3 else { return .consumed(length, nil) }
    return .consumed(length, .background(RGB(red: Int(channels[0]), green: Int(channels[1]), blue: Int(channels[2]))))
  }

  private mutating func continuePaste(_ bytes: ArraySlice<UInt8>) -> Step {
    if bytes.starts(with: Self.pasteEnd) {
      defer { paste = nil }
      return .consumed(Self.pasteEnd.count, .input(.paste(String(decoding: paste ?? [], as: UTF8.self))))
    }
    if Self.pasteEnd.starts(with: bytes) { return .incomplete }
    let count = 1 + bytes.dropFirst().prefix { $0 != Self.escape }.count
    if paste?.count ?? 0 < Self.longestPaste { paste?.append(contentsOf: bytes.prefix(count)) }
    return .consumed(count, nil)
  }

  private static let editingKeys: [Int: Key] = [
    1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end,
  ]

  private static func cursorKey(_ final: UInt8) -> Key? {
    let keys: [Unicode.Scalar: Key] = [
      "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    ]
    return keys[Unicode.Scalar(final)]
  }
}
