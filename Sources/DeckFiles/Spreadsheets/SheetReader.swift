import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Turns the XML of one sheet into rows of text.
struct SheetReader {
  private static let generalFormat: NumberFormat = NumberFormat("General")

  private let strings: [String]
  private let formats: [NumberFormat]
  private(set) var sheet: Sheet
  /// The attributes of the cell that is being read: `r` is its reference, `t` its type and `s` its style.
  private var cellAttributes: [String: String] = [:]
  private var content: CellContent = CellContent()

  init(name: String, strings: [String], formats: [NumberFormat]) {
    (sheet, self.strings, self.formats) = (Sheet(name: name), strings, formats)
  }

  mutating func handle(_ event: XML.Event) {
    guard !sheet.isOverLimit else { return }
    switch event {
    case .start("row", let attributes):
      sheet.startRow(Int32(attributes["r"] ?? "").map(Int.init) ?? (sheet.rows.last?.line ?? 0) + 1)
    case .start("c", let attributes): cellAttributes = attributes
    case .end("c"): endCell()
    case .start("col", let attributes) where ["1", "true"].contains(attributes["hidden"]):
      guard let first = Int16(attributes["min"] ?? ""), let last = Int16(attributes["max"] ?? ""), first <= last else {
        return
      }
      sheet.hiddenColumns.formUnion((Int(first) - 1..<Int(last)).clamped(to: 0..<InputLimits.columns))
    case .start("mergeCell", let attributes):
      let corners = attributes["ref", default: ""].pieces(":")
      let lines = corners.compactMap { Int($0.drop(while: \.isLetter)) }
      guard let column = Self.column(in: corners[0]), column < InputLimits.columns, lines.count == 2,
        lines[0] < lines[1]
      else { return }
      sheet.merges.append((column, lines[0]...lines[1]))
    default: content.handle(event)
    }
  }

  /// The index of the column in a reference such as `AB12`.
  private static func column(in reference: String) -> Int? {
    let alphabet = UInt8(ascii: "A")...UInt8(ascii: "Z")
    let letters = reference.utf8.prefix(3).prefix(while: alphabet.contains)
    guard !letters.isEmpty else { return nil }
    let number = letters.reduce(0) { number, letter in number * 26 + Int(letter - alphabet.lowerBound) + 1 }
    return number - 1
  }

  private mutating func endCell() {
    let text = shown(content.take())
    let statedColumn = Self.column(in: cellAttributes["r"] ?? "")
    // Where cells do not say where they stand, an empty one keeps the place.
    guard !text.isEmpty || statedColumn == nil else { return }
    sheet.put(text, at: statedColumn ?? sheet.rows.last?.cells.count ?? 0)
  }

  private func shown(_ value: String) -> String {
    switch cellAttributes["t"] {
    case "s": Int(value).flatMap { strings[safe: $0] } ?? ""
    case "b": value == "1" ? "TRUE" : "FALSE"
    case "e": ""
    case "d": value.substituting("T00:00:00", "")
    case "str", "inlineStr": value
    default: formatted(value)
    }
  }

  private func formatted(_ value: String) -> String {
    guard let number = Double(value) else { return value }
    let style = Int(cellAttributes["s"] ?? "") ?? 0
    let format = formats[safe: style] ?? Self.generalFormat
    return format.text(for: number)
  }
}
