import Learning
import UnicodeText

/// Telling which separator a file uses.
extension Separator {
  /// What stands for a quoted cell in the sample.
  private static let quotedCell: String = "\"\""
  /// Each candidate with its advantage when several fit equally well.
  private static let candidates: [(text: String, bonus: Double)] = [
    ("\t", 0.45), (";", 0.12), ("|", 0.13), (",", 0.1), ("→", 0.08), (" - ", 0.07), ("=", 0.06), ("，", 0.015),
    (":", 0.01), ("、", 0.005), ("  ", 0.03), (" / ", 0), ("-", -0.1), (" ", -0.15),
  ]

  /// The separator that splits most of the lines, and splits them most evenly. Nil if none splits any.
  static func guess(_ lines: some Collection<String>, suffix: String, format: DeckFormat? = nil) -> Separator? {
    guard format != .tsv else { return Separator("\t") }
    let rows = withoutQuotedText(lines.lazy.filter { !$0.begins("# ") && !$0.begins("//") }.prefix(100))
    let sample = rows.map { TypedList.withoutBullet($0) ?? $0 }
    let whole = withPlainSpaces(sample.joined(separator: "\n"))
    let madeUp = marks(in: whole).filter { mark in
      let isKnown = spellings.values.contains { $0.contains(" \(mark) ") } && whole.includes(" \(mark) ")
      return !isKnown && sample.count { $0.pieces(mark).count == 2 } * 10 >= sample.count * 9
    }
    let all: [(text: String, bonus: Double)] = candidates + madeUp.map { ($0, 0.09) }
    let allowed = format == .csv || format == .list ? all.filter { Separator($0.text).format == format } : all
    let scored = allowed.compactMap { text, bonus -> (separator: Separator, score: Double)? in
      guard (spellings[text] ?? [text]).contains(where: whole.includes) else { return nil }
      return Separator(text).score(in: sample, bonus: bonus, suffix: suffix).map { (Separator(text), $0) }
    }
    let best = scored.filter { $0.score > 0 }.max { $0.score < $1.score }
    return best?.separator ?? (format == .csv ? Separator(",") : nil)
  }

  private func score(in sample: [String], bonus: Double, suffix: String) -> Double? {
    guard text != " " || Self.isSplitBySpaces(sample) else { return nil }
    let counts = sample.map(cellCount).filter { $0 > 1 }
    guard let usual = commonest(counts) else { return nil }
    let coverage = Double(counts.count) / Double(sample.count)
    let evenness = delimiter == nil || text == "\t" ? coverage : Double(usual.count) / Double(sample.count)
    return 0.7 * coverage + 0.3 * evenness + advantage(bonus, in: sample, splitting: counts.count, suffix: suffix)
  }

  /// The separator's usual `bonus`, corrected by how it is used in the lines.
  private func advantage(_ bonus: Double, in sample: [String], splitting splitCount: Int, suffix: String) -> Double {
    switch text {
    case "\t":
      return bonus * min(1, Double(splitCount) / Double(sample.count) * 2)
    case ",", ";":
      // Followed by a space, or inside a number, it is more likely to be punctuation.
      let isPunctuation = sample.count { Self.isTight(text, in: $0) } * 2 < splitCount
      let asPunctuation = text == ";" ? 0.04 : 0.02
      let quotesCells = sample.count { $0.includes(text + Self.quotedCell) } * 5 > sample.count
      return (isPunctuation ? asPunctuation : bonus) + (suffix == "csv" || quotesCells ? 0.06 : 0)
    case " - ", "=":
      // Set off by spaces on nearly every line, a typed separator outweighs the commas inside the answers.
      let spaced = (Self.spellings[text] ?? []).filter { $0.begins(" ") && $0.ends(" ") }
      let isSetOff = sample.count { spaced.contains(where: Self.withPlainSpaces($0).includes) } * 5 >= sample.count * 4
      return bonus + (isSetOff ? 0.045 : -0.04)
    case ":":
      return sample.count { $0.includes(": ") || $0.includes("：") } * 2 > sample.count ? 0.045 : bonus
    default:
      return bonus
    }
  }

  /// Whether a space can be the separator. It is the last resort, and counts only where nearly every line has just one
  /// place to split.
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
    var rows: [String] = []
    var index = 0
    while index < lines.count {
      var row = lines[index]
      var end = index
      let opens = row.begins("\"") || [",\"", ";\"", "\t\"", "|\""].contains(where: row.includes)
      while opens, row.pieces("\"").count % 2 == 0, end + 1 < min(lines.count, index + 30) {
        end += 1
        row += lines[end]
      }
      let pieces = row.pieces("\"")
      if pieces.count % 2 == 1 {
        row = pieces.enumerated().map { $0 % 2 == 0 ? $1 : quotedCell }.joined()
        index = end
      } else {
        row = lines[index]
      }
      if !row.trimmed.isEmpty { rows.append(row) }
      index += 1
    }
    return rows
  }
}
