import JSONCoding
import Platform
import UnicodeText

/// Results to standard output, and messages to standard error.
final class Console {
  private static let bufferSize: Int = 1 << 16
  /// A wider cell pushes its own row along rather than widening the column.
  private static let widestColumn: Int = 40

  private var buffer: [UInt8] = []
  private var shownProgress: Int?
  /// A temporary folder, which is left out of the paths that are shown.
  var hiddenFolder: String?

  func shown(_ text: String) -> String { hiddenFolder.map { text.substituting($0 + "/", "") } ?? text }

  /// Prints a text as it is. Users' text must go through `printable` or JSON first.
  func print(_ text: String, terminator: String = "\n") throws {
    text.withBytes { buffer.append(contentsOf: $0) }
    terminator.withBytes { buffer.append(contentsOf: $0) }
    if buffer.count > Self.bufferSize { try flush() }
  }

  func print(lines: some Sequence<String>) throws {
    for line in lines { try print(line) }
  }

  /// A JSON array with an element a line, which is never held whole.
  func printArray(terminator: String = "\n", _ produce: ((JSON) throws -> Void) throws -> Void) throws {
    var isFirst = true
    try produce { element in
      try print(isFirst ? "[" : ",")
      element.write(to: &buffer)
      isFirst = false
    }
    try print(isFirst ? "[]" : "\n]", terminator: terminator)
  }

  /// Prints rows in columns. The columns in `rightAligned` hold numbers.
  func printTable(_ rows: [[String]], rightAligned: Set<Int> = []) throws {
    let rows = rows.map { $0.map(\.printable) }
    let widths = (0..<(rows.first?.count ?? 0)).map { column in
      rows.map { $0[column].cellWidth }.filter { $0 <= Self.widestColumn }.max() ?? 0
    }
    for row in rows {
      let cells = row.enumerated().map { column, text in
        let padding = String(repeating: " ", count: max(0, widths[column] - text.cellWidth))
        return rightAligned.contains(column) ? padding + text : text + padding
      }
      var line = cells.joined(separator: "  ")
      while line.last == " " { line.removeLast() }
      try print(line)
    }
  }

  func flush() throws { try Descriptor.output.write(exchange(&buffer, with: [])[...]) }

  func warn(_ message: String) { send("kuchi: \(shown(message).printable)\n") }

  /// Draws a bar if standard error is a terminal. Nil takes it away.
  func showProgress(_ fraction: Double?, of label: String) {
    let percent = fraction.map { Int($0 * 100) }
    guard percent != shownProgress, Descriptor.errors.isTerminal, Descriptor.output.isTerminal else { return }
    shownProgress = percent
    let line = percent.map { "\(label) \(Self.bar(percent: $0)) \($0)%" } ?? ""
    send("\r\(line)\u{1B}[K")
  }

  private static func bar(percent: Int) -> String {
    let filled = percent / 5
    return String(repeating: "█", count: filled) + String(repeating: "░", count: 20 - filled)
  }

  private func send(_ text: String) { Descriptor.errors.send(text) }
}
