import UnicodeText

/// Reading one term, such as `dog`, `tag:verbs` or `prop:ivl>=10`.
extension Query {
  private static let states: [String: StateTest] = [
    "new": .new, "due": .due, "review": .review, "learn": .learning, "suspended": .aside, "aside": .aside,
    "buried": .buried, "leech": .leech,
  ]

  init(term: String) throws(QueryError) {
    guard let (name, value) = Self.split(term) else {
      try Self.checkEscapes(in: term)
      self = .text(Self.spellings(of: term))
      return
    }
    if let expression = try Self.expression(name: name, value: value) {
      self = expression
      return
    }
    try Self.checkEscapes(in: term)
    if let test = try AnkiTest(name: name.lowercased(), value: value, of: term) {
      self = .anki(test, typed: term)
      return
    }
    let (folded, plain) = (Pattern(value, fold: \.caseFolded), value.after("nc:"))
    switch name.lowercased() {
    case "": throw QueryError(term, "has no name before its colon; to search for a colon, write \\:")
    case "deck": self = .deck(folded)
    case "tag" where plain != nil: self = .plainTag(Pattern(plain ?? "", fold: \.searchFolded))
    case "tag": self = value == "none" ? .untagged : folded.matchesEverything ? .all([]) : .tag(folded)
    case "w": self = .expression(try Expression(word: value.nfc), field: nil)
    case "sc": self = .clozeText(Pattern(value, fold: \.searchFolded))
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
    default: self = .field(name: Pattern(name, fold: \.caseFolded), typed: name, Self.spellings(of: plain ?? value))
    }
  }

  /// Splits a term at its first colon that no backslash escapes.
  private static func split(_ term: String) -> (name: String, value: String)? {
    var isEscaped = false
    for (offset, byte) in term.utf8.enumerated() {
      if !isEscaped, byte == UInt8(ascii: ":") { return (term.slice(0..<offset), term.slice(from: offset + 1)) }
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }
    return nil
  }

  private static func checkEscapes(in term: String) throws(QueryError) {
    var isEscaped = false
    for byte in (term + " ").utf8 {
      guard !isEscaped || "\\\":*_()-".utf8.contains(byte) else {
        throw QueryError(term, "has a backslash that escapes nothing; write \\\\ for a backslash")
      }
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }
  }

  /// Parses `re:`, `tag:re:` or a field's `re:`, and returns nil for any other term. Backslashes in these terms belong
  /// to the regular expression.
  private static func expression(name: String, value: String) throws(QueryError) -> Query? {
    let key = name.lowercased()
    guard let written = key == "re" ? value : value.after("re:"), !["deck", "note", "card", "preset"].contains(key)
    else { return nil }
    let expression = try Expression(written.substituting("\\\"", "\""))
    if key == "tag" { return .tagExpression(expression) }
    return .expression(expression, field: key == "re" ? nil : Pattern(name, fold: \.caseFolded))
  }

  /// Returns patterns for the text as typed, and for any kana that it could be the romaji of. Long vowels are also
  /// tried with katakana's ー.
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

  static func number(_ text: String, in range: ClosedRange<Int>, of term: String, _ wanted: String)
    throws(QueryError) -> Int
  {
    guard let number = Int(text), range.contains(number) else { throw QueryError(term, "needs \(wanted)") }
    return number
  }

  static func days(_ text: String, of term: String) throws(QueryError) -> Int {
    max(1, try number(text, in: 0...Int(Int32.max), of: term, "a whole number of days"))
  }

  private static func comparison(_ text: String, of term: String) throws(QueryError) -> StateTest {
    let name = String(text.prefix(while: \.isLetter))
    guard let property = StateTest.Property(rawValue: name.lowercased()) else {
      throw QueryError(term, "is no property; use ivl, due, reps, lapses, ease, pos, rated, resched, s, d or r")
    }
    let (relation, digits) = try relation(in: text, after: name, of: term)
    return .compares(property, relation, try number(digits, isWhole: property.isWhole, after: relation, of: term))
  }

  /// Reads the sign that follows a property's name, and returns it with the rest.
  static func relation(in text: String, after name: String, of term: String) throws(QueryError) -> (
    StateTest.Relation, String
  ) {
    let rest = text.slice(from: name.utf8.count)
    let sign = String(rest.prefix(while: "<>=!".contains))
    guard let relation = StateTest.Relation(rawValue: sign) else {
      throw QueryError(term, "needs one of <, <=, =, !=, >= and >, as in prop:\(name)>2")
    }
    return (relation, rest.slice(from: sign.utf8.count))
  }

  static func number(_ digits: String, isWhole: Bool, after relation: StateTest.Relation, of term: String)
    throws(QueryError) -> Double
  {
    guard let number = isWhole ? Int32(digits).map(Double.init) : Double(digits), number.isFinite else {
      throw QueryError(term, "needs a \(isWhole ? "whole " : "")number after its \(relation.rawValue)")
    }
    return number
  }
}

extension String {
  /// Returns lower-case romaji with each macron spelt as two letters. `o` spells ō, which is `ou` in most words and
  /// `oo` in some.
  package func withLongVowelsSpelt(o: String) -> String {
    guard containsByte(where: { $0 == 0xC4 || $0 == 0xC5 }) else { return self }
    return [("ā", "aa"), ("ī", "ii"), ("ū", "uu"), ("ē", "ee"), ("ō", o)].reduce(self) { $0.substituting($1.0, $1.1) }
  }
}
