import UnicodeText

/// Adds and removes the apostrophe that keeps a spreadsheet from running a cell which starts like a formula.
enum Formula {
  private static let apostrophe: UInt8 = UInt8(ascii: "'")

  static func defused(_ cell: String) -> String { startsLikeFormula(cell) ? "'" + cell : cell }

  static func restored(_ cell: String) -> String {
    cell.utf8.first == apostrophe && startsLikeFormula(cell) ? cell.slice(from: 1) : cell
  }

  private static func startsLikeFormula(_ cell: String) -> Bool {
    cell.utf8.first { $0 != apostrophe }.map("=+-@".utf8.contains) == true
  }
}
