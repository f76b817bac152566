import UnicodeText

/// Reading one term, such as `dog`, `tag:verbs` or `prop:ivl>=10`.
extension Query {
  /// Anki's, which ask about things that kuchi does not keep.
  private static let unsupportedNames: Set<String> = Set(
    "re w added edited resched nid cid mid did dupe preset has-cd".words)
  private static let states: [String: StateTest] = [
    "new": .new, "due": .due, "review": .review, "learn": .learning, "suspended": .aside, "aside": .aside,
    "buried": .buried, "leech": .leech,
  ]

  init(term: String) throws(QueryError) {
    guard let (name, value) = try Self.split(term) else {
      self = .text(Self.spellings(of: term))
      return
    }
    let folded = Pattern(value, fold: \.caseFolded)
    switch name.lowercased() {
    case "": throw QueryError(term, "has no name before its colon; to search for a colon, write \\:")
    case "deck": self = .deck(folded)
    case "tag" where value.begins("re:"), _ where value.begins("re:"),
      _ where Self.unsupportedNames.contains(name.lowercased()):
      throw QueryError(term, "is a search of Anki's that kuchi does not have; see `kuchi help cards`")
    case "tag": self = value == "none" ? .untagged : folded.matchesEverything ? .all([]) : .tag(folded)
    case "note": self = .noteType(folded)
    case "card": self = Int(value).map { .ordinal(max(1, $0) - 1) } ?? .template(folded)
    case "nc": self = .text(Self.spellings(of: value))
    case "flag": self = .flag(try Self.number(value, in: 0...7, of: term, "a flag from 0, for none, to 7"))
    case "is":
      guard let test = Self.states[value.lowercased()] else {
        throw QueryError(
          term, "is not a state; use is:new, is:due, is:review, is:learn, is:suspended, is:buried or is:leech")
      }
      self = .state(test)
    case "prop": self = .state(try Self.comparison(value, of: term))
    case "introduced": self = .state(.introduced(days: try Self.days(value, of: term)))
    case "rated":
      let (days, grade) = value.cut(at: ":").map { ($0.before, Optional($0.after)) } ?? (value, nil)
      var wanted: Grade?
      if let grade {
        wanted = Grade(rawValue: try Self.number(grade, in: 1...4, of: term, "a grade from 1 to 4 after its days"))
      }
      self = .state(.rated(days: try Self.days(days, of: term), wanted))
    default: self = .field(name: Pattern(name, fold: \.caseFolded), typed: name, Self.spellings(of: value))
    }
  }

  /// At the first colon that has no backslash before it.
  private static func split(_ term: String) throws(QueryError) -> (name: String, value: String)? {
    var (colon, isEscaped): (Int?, Bool) = (nil, false)
    for (offset, byte) in (term + " ").utf8.enumerated() {
      guard !isEscaped || "\\\":*_()-".utf8.contains(byte) else {
        throw QueryError(term, "has a backslash that escapes nothing; write \\\\ for a backslash")
      }
      if !isEscaped, byte == UInt8(ascii: ":") { colon = colon ?? offset }
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }
    return colon.map { (term.slice(0..<$0), term.slice(from: $0 + 1)) }
  }

  /// As it is, and as the kana that it could be the romaji of, whose long vowels katakana writes with a stroke.
  private static func spellings(of text: String) -> [Pattern] {
    let plain = text.searchFolded
    var texts = [text]
    if plain.isASCII, plain.contains(where: \.isLetter) {
      let stroked = "aiueo".reduce(text.caseFolded.withLongVowelsSpelt(o: "oo")) {
        $0.substituting("\($1)\($1)", "\($1)-")
      }
      for romaji in Set([plain, text.caseFolded.withLongVowelsSpelt(o: "ou"), stroked]).sorted() {
        let kana = Kana.hiragana(fromRomaji: romaji)
        if kana.isKana { texts.append(kana) }
      }
    }
    return texts.map { Pattern($0, fold: \.searchFolded) }
  }

  private static func number(_ text: String, in range: ClosedRange<Int>, of term: String, _ wanted: String)
    throws(QueryError) -> Int
  {
    guard let number = Int(text), range.contains(number) else { throw QueryError(term, "needs \(wanted)") }
    return number
  }

  private static func days(_ text: String, of term: String) throws(QueryError) -> Int {
    max(1, try number(text, in: 0...Int(Int32.max), of: term, "a whole number of days"))
  }

  private static func comparison(_ text: String, of term: String) throws(QueryError) -> StateTest {
    let name = String(text.prefix(while: \.isLetter))
    guard let property = StateTest.Property(rawValue: name.lowercased()) else {
      throw QueryError(term, "compares nothing that kuchi has; use ivl, due, reps, lapses, s, d or r")
    }
    let rest = text.slice(from: name.utf8.count)
    let sign = String(rest.prefix(while: "<>=!".contains))
    guard let relation = StateTest.Relation(rawValue: sign) else {
      throw QueryError(term, "needs one of <, <=, =, !=, >= and >, as in prop:\(name)>2")
    }
    let digits = rest.slice(from: sign.utf8.count)
    guard let number = property.isWhole ? Int(digits).map(Double.init) : Double(digits), number.isFinite else {
      throw QueryError(term, "needs a \(property.isWhole ? "whole " : "")number after its \(sign)")
    }
    return .compares(property, relation, number)
  }
}

extension String {
  /// For lower-case romaji. A long o is `ou` in most words, and `oo` in some.
  package func withLongVowelsSpelt(o: String) -> String {
    guard containsByte(where: { $0 == 0xC4 || $0 == 0xC5 }) else { return self }
    return [("ā", "aa"), ("ī", "ii"), ("ū", "uu"), ("ē", "ee"), ("ō", o)].reduce(self) { $0.substituting($1.0, $1.1) }
  }
}
