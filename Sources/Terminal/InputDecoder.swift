import Canvas
import Gestures

/// Turns bytes into events, however they are split across reads. Curses' own decoder loses presses and keys.
package struct InputDecoder {
  /// The result of decoding the bytes at the front of the buffer.
  private enum Step {
    case incomplete
    case consumed(Int, TerminalReport?)

    static func key(_ key: Key?, length: Int) -> Step { .consumed(length, key.map { .input(.key($0)) }) }
  }

  private static let escape: UInt8 = 0x1B
  private static let digits: ClosedRange<UInt8> = UInt8(ascii: "0")...UInt8(ascii: "9")
  /// The bytes that may come between the start of a control sequence and its final byte.
  private static let bodyBytes: ClosedRange<UInt8> = UInt8(ascii: " ")...UInt8(ascii: "?")
  private static let finalBytes: ClosedRange<UInt8> = UInt8(ascii: "@")...UInt8(ascii: "~")
  private static let escapeTimeout: Double = 0.025
  /// How long after a lone Esc the rest of a split sequence is still recognised.
  private static let tailTimeout: Double = 2
  private static let longestSequence: Int = 256
  private static let longestPaste: Int = 1 << 20
  private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
  /// The keys that are sent as `Esc [ number ~`, by that number.
  private static let editingKeys: [Int: Key] = [
    1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end,
  ]
  /// The cursor keys, by the final byte of their sequences.
  private static let cursorKeys: [Unicode.Scalar: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
  ]

  /// A cell's size in pixels, while the terminal reports the pointer in pixels.
  package var pixelsPerCell: (x: Double, y: Double)?
  private var buffer: [UInt8] = []
  private var lastInput: Double = 0
  private var loneEscape: Double?
  private var paste: [UInt8]?
  /// The string that the terminal is in the middle of sending.
  private var reply: ReplyString?
  var isButtonDown: Bool = false

  package init() {}

  /// When `flush` should be called if nothing more arrives.
  package var deadline: Double? {
    if paste != nil || reply != nil { return lastInput + Self.tailTimeout }
    // In mid-drag an Esc is far more likely to start a report, and taking it for the key would cancel the drag.
    if buffer == [Self.escape] { return lastInput + Self.escapeTimeout * (isButtonDown ? 10 : 1) }
    // Alt+[ and Alt+O look like the start of a sequence that never comes.
    return buffer.count == 2 && buffer[0] == Self.escape ? lastInput + Self.tailTimeout : nil
  }

  package mutating func flush(at time: Double) -> [TerminalReport] {
    guard let deadline, time >= deadline else { return [] }
    defer {
      buffer = []
      paste = nil
      reply = nil
    }
    if let paste { return [.input(.paste(String(decoding: paste + buffer, as: UTF8.self)))] }
    guard buffer.count == 1, reply == nil else { return [] }
    loneEscape = time
    isButtonDown = false
    return [.input(.key(.escape))]
  }

  package mutating func decode(_ bytes: some Collection<UInt8>, at time: Double) -> [TerminalReport] {
    // On a slow link a report can split after its Esc; its digits must not become grades.
    if let loneEscape, time - loneEscape < Self.tailTimeout, Self.continuesEscape(bytes) {
      buffer.append(Self.escape)
    }
    loneEscape = nil
    lastInput = time
    buffer += bytes
    var reports: [TerminalReport] = []
    var rest = buffer[...]
    while !rest.isEmpty, case .consumed(let count, let report) = next(in: rest, time: time) {
      rest = rest.dropFirst(count)
      if let report { reports.append(report) }
      if case .input(.pointer(let pointer)) = report { isButtonDown = pointer.phase != .release }
    }
    buffer = Array(rest)
    return reports
  }

  /// Whether bytes that follow a lone Esc look like the rest of its sequence. A person may well type P or X after Esc,
  /// but then the letter arrives by itself.
  private static func continuesEscape(_ bytes: some Collection<UInt8>) -> Bool {
    guard let first = bytes.first else { return false }
    return "[]O_^".utf8.contains(first) || (bytes.count > 1 && ReplyString.introducers.contains(first))
  }

  private mutating func next(in bytes: ArraySlice<UInt8>, time: Double) -> Step {
    if paste != nil { return continuePaste(bytes) }
    if reply != nil { return continueReply(bytes) }
    guard bytes.first == Self.escape else { return unescaped(bytes, time: time) }
    guard let second = bytes.dropFirst().first else { return .incomplete }
    switch Unicode.Scalar(second) {
    case "[": return controlSequence(in: bytes, introducer: 2, time: time)
    case _ where ReplyString.introducers.contains(second): return beginReply(second, length: 2)
    case "O": return keypadKey(in: bytes)
    // The end of a string that was given up on.
    case "\\": return .consumed(2, nil)
    case "\u{7F}": return .key(.control("w"), length: 2)
    // Only the Alt keys of line editing are known. Any other letter came quickly after a real Esc.
    case "b", "f": return .key(.alt(Character(Unicode.Scalar(second))), length: 2)
    default: return .key(.escape, length: 1)
    }
  }

  /// Decodes input that does not start with Esc: a key, or a C1 control. In eight-bit mode a terminal sends that
  /// control, as a byte or in UTF-8, in place of Esc and the letter 0x40 below it.
  private mutating func unescaped(_ bytes: ArraySlice<UInt8>, time: Double) -> Step {
    let length = bytes.first == 0xC2 ? 2 : 1
    guard let control = bytes.dropFirst(length - 1).first, (0x80...0x9F).contains(control) else {
      return key(in: bytes)
    }
    let letter = control - 0x40
    if letter == UInt8(ascii: "[") { return controlSequence(in: bytes, introducer: length, time: time) }
    return ReplyString.introducers.contains(letter) ? beginReply(letter, length: length) : .consumed(length, nil)
  }

  private func key(in bytes: ArraySlice<UInt8>) -> Step {
    let first = bytes[bytes.startIndex]
    switch first {
    case UInt8(ascii: "\r"), UInt8(ascii: "\n"): return .key(.enter, length: 1)
    case UInt8(ascii: "\t"): return .key(.tab, length: 1)
    case 0x7F, 0x08: return .key(.backspace, length: 1)
    case 1...26: return .key(.control(Character(Unicode.Scalar(UInt8(ascii: "a") + first - 1))), length: 1)
    case UInt8(ascii: " ")...UInt8(ascii: "~"): return .key(.character(Character(Unicode.Scalar(first))), length: 1)
    case 0xC2...0xF4: return multibyteCharacter(in: bytes)
    default: return .consumed(1, nil)
    }
  }

  private func multibyteCharacter(in bytes: ArraySlice<UInt8>) -> Step {
    let length = (~bytes[bytes.startIndex]).leadingZeroBitCount
    let encoded = bytes.prefix(length)
    guard encoded.dropFirst().allSatisfy(UTF8.isContinuation) else { return .consumed(1, nil) }
    guard encoded.count == length else { return .incomplete }
    let character = String(validating: encoded, as: UTF8.self)?.first
    return .key(character.map(Key.character), length: length)
  }

  /// Decodes `Esc O` and the byte after it.
  private func keypadKey(in bytes: ArraySlice<UInt8>) -> Step {
    guard let final = bytes.dropFirst(2).first else { return .incomplete }
    guard Self.finalBytes.contains(final) else { return .consumed(2, nil) }
    return .key(final == UInt8(ascii: "M") ? .enter : Self.cursorKeys[Unicode.Scalar(final)], length: 3)
  }

  /// Decodes `Esc [`, a body of numbers and punctuation, and a final byte.
  private mutating func controlSequence(in bytes: ArraySlice<UInt8>, introducer: Int, time: Double) -> Step {
    let body = bytes.dropFirst(introducer).prefix(while: Self.bodyBytes.contains)
    guard body.endIndex < bytes.endIndex else {
      guard body.count >= Self.longestSequence else { return .incomplete }
      return beginReply(UInt8(ascii: "["), length: bytes.count)
    }
    // A sequence that is cut short is dropped, and the byte that interrupted it is decoded afresh.
    guard Self.finalBytes.contains(bytes[body.endIndex]) else { return .consumed(introducer + body.count, nil) }
    let final = Unicode.Scalar(bytes[body.endIndex])
    if body.isEmpty, final == "M" || final == "[" {
      // An old-style mouse report has three bytes more, and a function key of the Linux console has one.
      let length = introducer + (final == "M" ? 4 : 2)
      return bytes.count < length ? .incomplete : .consumed(length, nil)
    }
    return .consumed(introducer + body.count + 1, interpret(body, final: final, time: time))
  }

  private mutating func interpret(_ body: ArraySlice<UInt8>, final: Unicode.Scalar, time: Double) -> TerminalReport? {
    let numbers = Self.numbers(in: body)
    let lead = body.first.map { Unicode.Scalar($0) }
    if let report = TerminalReport(lead: lead, numbers: numbers, final: final) { return report }
    switch (lead, final) {
    case ("<", "M"), ("<", "m"): return mouse(numbers, isRelease: final == "m", time: time).map { .input($0) }
    case ("?", _), (">", _): return nil
    case (nil, "I"), (nil, "O"): return .input(.focus(final == "I"))
    case (_, "~") where numbers == [200]:
      paste = []
      return nil
    case (_, "~"):
      guard let number = numbers.first, let key = Self.editingKeys[number] else { return nil }
      return .input(.key(key))
    // A key's only numbers are 1 and its modifiers. With others, this is a report that ends in the same letter.
    case _ where numbers.count > 2 || numbers.first ?? 1 != 1: return nil
    default: return Self.cursorKeys[final].map { .input(.key($0)) }
    }
  }

  /// Returns a sequence's parameters. A number that is malformed, or too large for 32 bits, counts as 0.
  private static func numbers(in body: ArraySlice<UInt8>) -> [Int] {
    let fields = body.split { !digits.contains($0) && $0 != UInt8(ascii: "-") }
    return fields.map { Int(Int32(String(decoding: $0, as: UTF8.self)) ?? 0) }
  }

  /// An SGR mouse report: a code, and a position counted from 1.
  /// From the lowest, the code has two bits for the button, three for modifiers, one for motion and two for its group.
  private func mouse(_ numbers: [Int], isRelease: Bool, time: Double) -> InputEvent? {
    // kitty adds 256 for the pointer's leaving the window, which is no move.
    guard numbers.count == 3, numbers[0] < 256 else { return nil }
    let code = numbers[0]
    let number = code & 3
    let modifiers = Modifiers(rawValue: code >> 2 & 7)
    let isMotion = code & 32 != 0
    let group = code >> 6 & 3
    guard group == 0 else {
      // Sideways wheels and extra buttons send releases too, which must not end a drag.
      let isVerticalWheel = group == 1 && number < 2 && !isMotion
      guard isVerticalWheel, !isRelease else { return nil }
      return .wheel(number == 0 ? -1 : 1, modifiers)
    }
    guard number != 3 else { return nil }
    let button: PointerEvent.Button = [.left, .middle, .right][number]
    let phase: PointerEvent.Phase = if isRelease { .release } else if isMotion { .move } else { .press }
    let position = position(x: numbers[1] - 1, y: numbers[2] - 1)
    return .pointer(PointerEvent(phase, at: position, time: time, button: button, modifiers: modifiers))
  }

  private func position(x: Int, y: Int) -> Point {
    guard let pixelsPerCell else { return Point(column: x, row: y) }
    return Point(x: (Double(x) + 0.5) / pixelsPerCell.x, y: (Double(y) + 0.5) / pixelsPerCell.y * 2)
  }

  private mutating func beginReply(_ introducer: UInt8, length: Int) -> Step {
    reply = ReplyString(introducer: introducer)
    return .consumed(length, nil)
  }

  private mutating func continueReply(_ bytes: ArraySlice<UInt8>) -> Step {
    guard let (length, isOver) = reply?.take(bytes) else { return .incomplete }
    return .consumed(length, isOver ? reply.take()?.report : nil)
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
}
