import Learning
import UnicodeText

/// What divides the cells of a row.
struct Separator: Equatable {
  private static let names: [String: String] = [
    "tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " ", "dash": " - ",
  ]
  /// Ways of typing the same separator, which one list may well mix.
  static let spellings: [String: [String]] = [
    " - ": [" - ", " – ", " — ", " -- ", " − ", " ‐ ", "—", "–", " -", "- "],
    "=": [" = ", "=", "＝"], "→": [" -> ", " => ", "→", "->", "=>"], ":": [": ", "：", ":"],
    "  ": ["  ", "\u{3000}"],
  ]

  let text: String

  /// Takes the separator itself, or its name.
  init(_ name: String) { text = Self.names[name.lowercased()] ?? name }

  /// The byte of a spreadsheet's separator, whose cells may be quoted; nil for one that a person types.
  var delimiter: UInt8? { ["\t", ",", ";", "|"].contains(text) ? text.utf8.first : nil }

  /// The format of a file that this separator divides.
  var format: DeckFormat {
    if text == "\t" { return .tsv }
    return delimiter == nil ? .list : .csv
  }

  func split(_ line: String, into count: Int) -> [String] { places(in: line, count: count).map(line.slice) }

  /// Returns the byte ranges of a typed line's cells, of which there are at most `count`.
  func places(in line: String, from start: Int = 0, count: Int) -> [Range<Int>] {
    var cells: [Range<Int>] = []
    var rest = line.trimming(start..<line.utf8.count)
    while cells.count < count - 1, let gap = gap(in: line.slice(rest), isFirst: cells.isEmpty) {
      cells.append(line.trimming(rest.lowerBound..<rest.lowerBound + gap.lowerBound))
      rest = line.trimming(rest.lowerBound + gap.upperBound..<rest.upperBound)
    }
    return cells + [rest]
  }

  private func gap(in line: String, isFirst: Bool) -> Range<Int>? {
    if text == " ", let offset = Self.changeOfScript(in: line) { return offset..<offset }
    if text == " ", !isFirst { return nil }
    let searched = text == " - " ? Self.withPlainSpaces(line) : line
    // After the first cut, a dash that is not set off by spaces is a hyphen, and a colon may be an address's.
    let allowed = isFirst ? .max : text == " - " ? 6 : text == ":" && line.includes("://") ? 2 : Int.max
    for spelling in (Self.spellings[text] ?? [text]).prefix(allowed) {
      guard let offset = searched.offset(of: spelling, from: 1) else { continue }
      return searched.withBytes { bytes in
        (bytes[..<offset].lastIndex { $0 != 0x20 } ?? -1)
          + 1..<(bytes[(offset + spelling.utf8.count)...].firstIndex { $0 != 0x20 } ?? bytes.count)
      }
    }
    return nil
  }

  /// Replaces each no-break space with two spaces. Both take two bytes, so offsets stay as they are.
  static func withPlainSpaces(_ line: String) -> String { line.isASCII ? line : line.substituting("\u{A0}", "  ") }

  /// Returns the offset at which a line's script first changes. With only spaces to go by, a cell ends there:
  /// `ice cream 冰淇淋`, `犬 いぬ dog`.
  static func changeOfScript(in line: String) -> Int? {
    let words = line.words
    func family(_ word: String) -> Script? {
      if word.has(.han) { return .han }
      return word.script == .katakana ? .hiragana : word.script
    }
    guard let first = words.first.flatMap(family), first != .digit,
      let change = words.firstIndex(where: { ![first, nil, .digit].contains(family($0)) })
    else { return nil }
    return words[..<change].reduce(0) { (line.offset(of: $1, from: $0) ?? $0) + $1.utf8.count }
  }

}
