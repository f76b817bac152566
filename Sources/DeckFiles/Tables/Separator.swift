import UnicodeText

/// What divides the cells of a row.
struct Separator: Equatable {
  private static let names: [String: String] = [
    "tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " ", "dash": " - ",
  ]
  /// Ways of typing the same separator, which one list may well mix.
  private static let spellings: [String: [String]] = [
    " - ": [" - ", " – ", " — ", " -- ", " − ", " ‐ ", "\u{A0}- ", "\u{A0}– ", "—", "–", " -", "- "],
    "=": [" = ", "=", "＝"], "→": [" -> ", " => ", "→", "->", "=>"], ":": [": ", "：", ":"],
    "  ": ["  ", "\u{3000}"],
  ]
  /// Each candidate with its advantage when several fit equally well.
  private static let candidates: [(text: String, bonus: Double)] = [
    ("\t", 0.45), (";", 0.12), ("|", 0.13), (",", 0.1), ("→", 0.08), (" - ", 0.07), ("=", 0.06), ("，", 0.015),
    (":", 0.01), ("、", 0.005), ("  ", 0.03), (" / ", 0), ("-", -0.1), (" ", -0.15),
  ]

  let text: String

  /// Takes the separator itself, or its name.
  init(_ name: String) { text = Self.names[name.lowercased()] ?? name }

  /// The byte of a spreadsheet's separator, whose cells may be quoted; nil for one that a person types.
  var delimiter: UInt8? { ["\t", ",", ";", "|"].contains(text) ? text.utf8.first : nil }

  /// Splits a typed line into at most `count` cells.
  func split(_ line: String, into count: Int) -> [String] {
    var (cells, rest): ([String], String) = ([], line.trimmed)
    while cells.count < count - 1, let (before, after) = cut(rest, isFirst: cells.isEmpty) {
      cells.append(before.trimmed)
      rest = after.trimmed
    }
    return cells + [rest]
  }

  private func cut(_ line: String, isFirst: Bool) -> (String, String)? {
    if text == " ", let cut = Self.changeOfScript(in: line) { return cut }
    if text == " ", !isFirst { return nil }
    let spellings = Self.spellings[text] ?? [text]
    // After the first cut, a dash that is not set off by spaces is a hyphen.
    for spelling in isFirst || text != " - " ? spellings : Array(spellings.prefix(6)) {
      if let offset = line.offset(of: spelling, from: 1) {
        return (line.slice(0..<offset), line.slice(from: offset + spelling.utf8.count))
      }
    }
    return nil
  }

  /// With only spaces to go by, cells end where the script changes: `ice cream 冰淇淋`, `犬 いぬ dog`.
  private static func changeOfScript(in line: String) -> (String, String)? {
    let words = line.words
    func family(_ word: String) -> Script? {
      word.has(.han) ? .han : word.script == .katakana ? .hiragana : word.script
    }
    guard let first = words.first.flatMap(family), first != .digit,
      let change = words.firstIndex(where: { ![first, nil, .digit].contains(family($0)) })
    else { return nil }
    return (words[..<change].joined(separator: " "), words[change...].joined(separator: " "))
  }

  /// The separator that splits most of the lines, and splits them most evenly. Nil if none splits any.
  static func guess(_ lines: some Collection<String>, suffix: String) -> Separator? {
    let rows = withoutQuotedText(lines.lazy.filter { !$0.begins("# ") && !$0.begins("//") }.prefix(100))
    let sample = rows.map { TypedList.withoutBullet($0) ?? $0 }
    let whole = sample.joined(separator: "\n")
    let scored = candidates.compactMap { text, bonus -> (separator: Separator, score: Double)? in
      guard (spellings[text] ?? [text]).contains(where: whole.includes) else { return nil }
      return Separator(text).score(in: sample, bonus: bonus, suffix: suffix).map { (Separator(text), $0) }
    }
    return scored.filter { $0.score > 0 }.max { $0.score < $1.score }?.separator
  }

  private func score(in sample: [String], bonus: Double, suffix: String) -> Double? {
    guard text != " " || Self.isSplitBySpaces(sample) else { return nil }
    let counts = sample.map(cellCount).filter { $0 > 1 }
    guard let usual = commonest(counts) else { return nil }
    let coverage = Double(counts.count) / Double(sample.count)
    let evenness = delimiter == nil || text == "\t" ? coverage : Double(usual.count) / Double(sample.count)
    var advantage = bonus
    switch text {
    case "\t": advantage *= min(1, coverage * 2)
    case ",", ";":
      // Followed by a space, or inside a number, it is more likely to be punctuation.
      if sample.count(where: { Self.isTight(text, in: $0) }) * 2 < counts.count {
        advantage = text == ";" ? 0.04 : 0.02
      }
      if suffix == "csv" { advantage += 0.06 }
    case " - ", "=":
      // Set off by spaces on nearly every line, a typed separator outweighs the commas inside the answers.
      let spaced = (Self.spellings[text] ?? []).filter { $0.begins(" ") && $0.ends(" ") }
      advantage += sample.count(where: { spaced.contains(where: $0.includes) }) * 5 >= sample.count * 4 ? 0.045 : -0.04
    case ":" where sample.count(where: { $0.includes(": ") }) * 2 > sample.count: advantage = 0.045
    default: break
    }
    return 0.7 * coverage + 0.3 * evenness + advantage
  }

  /// Spaces are the last resort, and count only where nearly every line has just one place to split.
  private static func isSplitBySpaces(_ sample: [String]) -> Bool {
    let hasBetter = ["\t", ",", ";"].contains { mark in sample.allSatisfy { $0.includes(mark) } }
    guard sample.count >= 3, !hasBetter else { return false }
    return sample.count { $0.words.count == 2 || changeOfScript(in: $0) != nil } * 10 >= sample.count * 9
  }

  private func cellCount(in line: String) -> Int {
    delimiter == nil ? split(line, into: 8).count : line.pieces(text).count
  }

  private static func isTight(_ separator: String, in line: String) -> Bool {
    let pieces = line.pieces(separator)
    return zip(pieces, pieces.dropFirst()).contains { before, after in
      let isInNumber = separator == "," && before.last?.isNumber == true && after.first?.isNumber == true
      return !after.isEmpty && !after.begins(" ") && (!isInNumber || !line.includes(" "))
    }
  }

  /// The non-blank rows, with each quoted cell emptied and the lines that it spans joined.
  private static func withoutQuotedText(_ lines: some Sequence<String>) -> [String] {
    let lines = lines.map { $0.utf8.count > 4000 ? String($0.unicodeScalars.prefix(4000)) : $0 }
    var (rows, index): ([String], Int) = ([], 0)
    while index < lines.count {
      var (row, end) = (lines[index], index)
      let opens = row.begins("\"") || [",\"", ";\"", "\t\"", "|\""].contains(where: row.includes)
      while opens, row.pieces("\"").count % 2 == 0, end + 1 < min(lines.count, index + 30) {
        end += 1
        row += lines[end]
      }
      let pieces = row.pieces("\"")
      if pieces.count % 2 == 1 {
        (row, index) = (pieces.enumerated().map { $0 % 2 == 0 ? $1 : "q" }.joined(), end)
      } else {
        row = lines[index]
      }
      if !row.trimmed.isEmpty { rows.append(row) }
      index += 1
    }
    return rows
  }
}

/// The value that occurs most, the smaller one in a tie.
func commonest(_ values: some Sequence<Int>) -> (value: Int, count: Int)? {
  let counts = values.reduce(into: [Int: Int]()) { $0[$1, default: 0] += 1 }
  return counts.max { ($0.value, $1.key) < ($1.value, $0.key) }.map { ($0.key, $0.value) }
}
