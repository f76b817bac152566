/// A terminfo entry for the escape sequences that every modern terminal shares, compiled in memory as term(5)
/// describes. It gives curses 24-bit colour, and a way to drive a terminal whose own entry is not installed.
struct TerminalDescription {
  static let name: String = "kuchi"

  let hasDirectColor: Bool

  /// The value for `TERMINFO` that makes curses load this entry.
  var terminfo: String {
    let digits = Array("0123456789abcdef".utf8)
    var text = Array("hex:".utf8)
    for byte in compiled {
      text.append(digits[Int(byte >> 4)])
      text.append(digits[Int(byte & 15)])
    }
    return String(decoding: text, as: UTF8.self)
  }

  /// String capabilities by their index in `term.h`, each without the `ESC [` that starts it.
  private var strings: KeyValuePairs<Int, String> {
    let color = hasDirectColor ? "2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm" : "5;%p1%dm"
    // A placeholder's colour is an image's id, which tmux would round if it came as 24 bits.
    let foreground = hasDirectColor ? "%?%p1%{256}%<%p1%{15}%>%A%t5;%p1%dm%e\(color)%;" : color
    return [
      5: "H\u{1B}[2J",  // clear
      6: "K",  // el
      10: "%i%p1%d;%p2%dH",  // cup
      13: "?25l",  // civis
      16: "?25h",  // cnorm
      27: "1m",  // bold
      28: "?1049h",  // smcup
      30: "2m",  // dim
      34: "7m",  // rev
      36: "4m",  // smul
      39: "m",  // sgr0
      40: "?1049l",  // rmcup
      44: "24m",  // rmul
      151: "?7h",  // smam
      152: "?7l",  // rmam
      297: "39;49m",  // op
      311: "3m",  // sitm
      321: "23m",  // ritm
      359: "38;" + foreground,  // setaf
      360: "48;" + color,  // setab
    ]
  }

  private var compiled: [UInt8] {
    func shorts(_ values: [Int]) -> [UInt8] {
      values.map { Int16(truncatingIfNeeded: $0).littleEndian }.withUnsafeBytes { Array($0) }
    }
    let names = Array(Self.name.utf8) + [0]
    // The boolean capabilities am, xenl and msgr.
    let flags: [UInt8] = (0..<16).map { [1, 4, 14].contains($0) ? 1 : 0 }
    // The numeric capabilities cols and lines, and after ten more that are absent, colors and pairs.
    let numbers = [80, -1, 24] + Array(repeating: -1, count: 10) + [hasDirectColor ? 1 << 24 : 256, 1 << 15]
    var offsets: [Int] = Array(repeating: -1, count: 361)
    var table: [UInt8] = []
    for (index, text) in strings {
      offsets[index] = table.count
      table += Array("\u{1B}[\(text)\0".utf8)
    }
    var entry = shorts([0o1036, names.count, flags.count, numbers.count, offsets.count, table.count]) + names + flags
    entry += shorts(numbers.flatMap { [$0, $0 >> 16] }) + shorts(offsets) + table
    if table.count % 2 == 1 { entry.append(0) }
    // Two extended flags: AX says that 39 and 49 reset colours singly, and RGB that colour numbers are 0xRRGGBB.
    entry += shorts([2, 0, 0, 2, 7]) + [1, hasDirectColor ? 1 : 0] + shorts([0, 3]) + Array("AX\0RGB\0".utf8)
    return entry
  }
}
