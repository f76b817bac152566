import Markup
import UnicodeText

/// Gathers the value or the text runs of a workbook's cell, without the phonetic guides that Japanese Excel adds.
struct CellContent {
  private var text: CellText = CellText()
  private var isInText: Bool = false
  private var isPhonetic: Bool = false

  mutating func handle(_ event: XML.Event) {
    switch event {
    case .start("t", _), .start("v", _):
      isInText = !isPhonetic
    case .start("rPh", _):
      isPhonetic = true
    case .start("vertAlign", let attributes):
      text.position = ["superscript": .raised, "subscript": .lowered][attributes["val"]] ?? .level
    case .end(let name):
      isInText = false
      if name == "r" { text.position = .level }
      if isPhonetic, name == "rPh" { isPhonetic = false }
    case .text(let piece) where isInText:
      text.add(piece)
    default:
      break
    }
  }

  /// Returns the text gathered since the last call, with `_xHHHH_` escapes decoded and escaped carriage returns
  /// dropped.
  mutating func take() -> String {
    let escaped = text.take()
    var (plain, position) = ("", 0)
    while let start = escaped.offset(of: "_x", from: position) {
      let code = escaped.utf8.dropFirst(start + 2).prefix(5)
      let scalar =
        code.last == UInt8(ascii: "_") && code.count == 5
        ? UInt16(String(decoding: code.dropLast(), as: UTF8.self), radix: 16).flatMap(Unicode.Scalar.init) : nil
      plain += escaped.slice(position..<start) + (scalar.map { $0 == "\r" ? "" : String($0) } ?? "_x")
      position = start + (scalar == nil ? 2 : 7)
    }
    return position == 0 ? escaped : plain + escaped.slice(from: position)
  }
}
