import Content
import Markup
import UnicodeText

/// Cuts a dictionary's prose down to senses that fit on a card.
enum Gloss {
  private static let longest: Int = 160
  /// Synonyms are added to a sense only while it has fewer bytes than this.
  private static let enoughSynonymBytes: Int = 40
  private static let mostSenses: Int = 40
  private static let asidePrefixes: [String] = [
    "\"", "“", "Note:", "Synonym", "Antonym", "see:", "See also", "Syn:", "Syn.", "{", "Etymology", "Example",
  ]

  /// Joins the first few distinct synonyms into one short sense.
  static func joining(_ synonyms: [String]) -> String {
    synonyms.uniqued().prefix(4).reduce("") { text, next in
      text.isEmpty
        ? next
        : text.utf8.count < enoughSynonymBytes && text.utf8.count + next.utf8.count < 80 ? "\(text); \(next)" : text
    }
  }

  /// Returns the text as one line of limited length, without control characters or escape sequences.
  static func tidied(_ text: String) -> String {
    let line = (text.allScalars { $0 >= 0x20 && !(0x7F...0x9F).contains($0) } ? text : spaced(text.withoutEscapes))
      .collapsed
    guard line.utf8.count > longest, line.count > longest, case let kept = line.prefix(longest) else { return line }
    return kept[..<(kept.lastIndex(of: " ") ?? kept.endIndex)] + "…"
  }

  /// Removes the given brackets and everything inside them. `brackets` lists pairs, such as `{}[]`.
  static func removing(_ brackets: String, from text: String) -> String {
    let marks = Array(brackets.utf8)
    guard text.containsByte(where: marks.contains) else { return text }
    var (kept, depth): ([UInt8], Int) = ([], 0)
    for byte in text.utf8 {
      if let place = marks.firstIndex(of: byte) {
        depth = max(0, depth + (place % 2 == 0 ? 1 : -1))
      } else if depth == 0 {
        kept.append(byte)
      }
    }
    return String(decoding: kept, as: UTF8.self)
  }

  static func senses(inHTML html: String, of word: String) -> [String] {
    guard let prose = try? HTMLProse(html) else { return [] }
    return prose.items.isEmpty ? senses(in: prose.paragraphs, of: word) : Array(prose.items.prefix(mostSenses))
  }

  /// Returns an entry's senses: its numbered paragraphs if it has any, or else its lines. A line that only repeats the
  /// word is skipped.
  static func senses(in lines: [String], of word: String) -> [String] {
    var (numbered, plain, isInAside): ([String], [String], Bool) = ([], [], false)
    for line in lines.lazy.map(\.trimmed) where numbered.count <= mostSenses {
      if let text = afterNumber(line) {
        numbered.append(text)
        isInAside = false
      } else if line.isEmpty || asidePrefixes.contains(where: line.begins) {
        isInAside = true
      } else if let last = numbered.last {
        if !isInAside || last.isEmpty { numbered[numbered.count - 1] = last + " " + line }
      } else if !repeats(word, line) {
        plain.append(line)
      }
    }
    return (numbered.isEmpty ? plain : numbered).prefix(mostSenses).compactMap { text in
      let own = ["; \"", " [syn:", " [ant:"].reduce(text) { $0.cut(at: $1)?.before ?? $0 }
      return removing("<>", from: own).substituting(" ,", ",").keeping { $0 != "{" && $0 != "}" }.trimmed.nonEmpty
    }
  }

  /// The pronunciation between slashes in a line such as `casa /ˈkasa/ <n>`.
  static func pronunciation(in line: String) -> String? {
    line.cut(at: " /")?.after.cut(at: "/").flatMap { $0.before.isEmpty ? nil : "/\($0.before)/" }
  }

  private static func repeats(_ word: String, _ line: String) -> Bool {
    guard line.utf8.count < word.utf8.count + 120 else { return false }
    let bare = removing("<>[]", from: (" " + line).cut(at: " /")?.before ?? line).trimmed
    return bare.isEmpty || Entry.key(of: bare) == Entry.key(of: word) || line.cut(at: "【")?.after.begins(word) == true
  }

  /// Returns the text after a leading `1.`, `2)`, `①` or WordNet's `n 1:`, or nil if the line is not numbered.
  private static func afterNumber(_ line: String) -> String? {
    if let first = line.unicodeScalars.first, (0x2460...0x2473).contains(first.value) { return line.slice(from: 3) }
    let rest = ["n ", "v ", "adj ", "adv "].lazy.compactMap(line.after).first ?? line
    let digits = rest.utf8.prefix { (0x30...0x39).contains($0) }.count
    guard (1...2).contains(digits), case let after = rest.slice(from: digits) else { return nil }
    return [". ", ") ", ": ", "> ", "° "].lazy.compactMap((after + " ").after).first?.trimmed
  }

  private static func spaced(_ text: String) -> String {
    String(String.UnicodeScalarView(text.unicodeScalars.map { $0.isControl ? " " : $0 }))
  }
}
