import UnicodeText

/// How good an answer is, from worst to best.
package enum Verdict: Comparable, Sendable {
  case notQuite, almost, correct

  /// The grade that the verdict proposes.
  package var grade: Grade {
    switch self {
    case .notQuite: .again
    case .almost: .hard
    case .correct: .good
    }
  }
}

extension Verdict {
  /// The fewest letters in which a typo is forgiven. In a shorter word, one slip too often makes another word.
  private static let shortestWithTypo: Int = 5

  /// The verdict on typed text against one form of the answer. Both are case-folded.
  static func on(_ typed: String, against form: String) -> Verdict {
    if form.isKana { return onKana(typed, against: form) }
    if spellsLongVowels(typed, of: form) { return .correct }
    // Russian marks its stress only for learners.
    if form.has(.cyrillic), form.includes("\u{301}") || typed.includes("\u{301}") {
      return onPhrase(withoutStress(typed), against: withoutStress(form))
    }
    // Pinyin may have its tones as numbers on one side and as marks on the other.
    if Pinyin.hasToneMarks(form) { return onPhrase(Pinyin.marked(typed), against: form) }
    if Pinyin.hasToneMarks(typed) { return onPhrase(typed, against: Pinyin.marked(form)) }
    return onPhrase(typed, against: form)
  }

  private static func withoutStress(_ text: String) -> String {
    String(String.UnicodeScalarView(text.unicodeScalars.filter { $0 != "\u{301}" }))
  }

  /// Whether romaji with macrons was typed as its kana would be, such as `mokuyoubi` for mokuyōbi.
  private static func spellsLongVowels(_ typed: String, of form: String) -> Bool {
    guard form.withLongVowelsSpelt(o: "ou") != form else { return false }
    func plain(_ text: String) -> String {
      Meanings.key(text.withLongVowelsSpelt(o: "ou").substituting("oo", "ou").substituting("ei", "ee"))
    }
    return plain(typed) == plain(form) && Kana.hiragana(fromRomaji: plain(form)).isKana
  }

  /// Judges a phrase that may start with an article. The article may be left out, unless it shows the gender.
  private static func onPhrase(_ typed: String, against form: String) -> Verdict {
    let given = Meanings.withoutLead(typed)
    let wanted = Meanings.withoutLead(form)
    let withoutLeads = onWords(given.rest, against: wanted.rest)
    if let givenArticle = given.article, let wantedArticle = wanted.article, givenArticle != wantedArticle {
      return min(withoutLeads, .almost)
    }
    // What looks like an article may be part of the word, as in "a part" for "apart".
    guard onWords(typed, against: form) != .correct else { return .correct }
    let lacksGender = given.article == nil && wanted.article.map(Meanings.showsGender) == true
    return lacksGender ? min(withoutLeads, .almost) : withoutLeads
  }

  private static func onWords(_ typed: String, against form: String) -> Verdict {
    let given = Meanings.key(typed)
    let wanted = Meanings.key(form)
    if given == wanted { return .correct }
    // A wrong digit, sign or numeral is never a slip.
    guard symbols(in: given) == symbols(in: wanted), romanNumerals(in: typed) == romanNumerals(in: form) else {
      return .notQuite
    }
    let plainGiven = given.withoutAccents.filter { $0 != "'" }
    let plainWanted = wanted.withoutAccents.filter { $0 != "'" }
    if plainGiven == plainWanted {
      // The vowel marks of Hebrew and Arabic are seldom written.
      let onlyOmitsVowels = [.hebrew, .arabic].contains(form.script) && given == given.withoutAccents
      return onlyOmitsVowels ? .correct : .almost
    }
    guard letterNames(in: typed) == letterNames(in: form) else { return .notQuite }
    // One kanji, or one sound mark, makes another word.
    guard form.script?.isJapanese != true else { return .notQuite }
    guard plainWanted.count(where: \.isLetter) >= shortestWithTypo else { return .notQuite }
    return editDistance(Array(plainGiven), Array(plainWanted), limit: 1) == nil ? .notQuite : .almost
  }

  private static func symbols(in key: String) -> String { key.filter { !$0.isLetter && $0 != "'" } }

  /// Returns the Roman numerals that follow a word, as in "henry viii" and "iron (ii)".
  private static func romanNumerals(in text: String) -> [String] {
    let words = text.substituting("(", " ").substituting(")", " ").words
    return words.dropFirst().filter { $0.allSatisfy("ivx".contains) }
  }

  /// Returns the single letters that end a phrase or come before a hyphen, and so name something, as in "vitamin d" and
  /// "t-cell". Elsewhere a single letter may be an article.
  private static func letterNames(in text: String) -> [String] {
    let words = text.words.map { $0.pieces("-").map(Meanings.key) }
    let names = words.filter { $0.count > 1 }.map { $0[0] } + (words.count > 1 ? words.last ?? [] : [])
    return names.filter { $0.count == 1 }
  }

  private static func onKana(_ typed: String, against form: String) -> Verdict {
    let key = Meanings.key(form)
    let spelling = typed.filter { !".,!?。、".contains($0) }
    if Meanings.key(typed) == key || Kana.spells(spelling, key) { return .correct }
    let given = Array(Meanings.key(Kana.hiragana(fromRomaji: spelling)))
    let wanted = Array(key)
    guard wanted.count >= shortestWithTypo, editDistance(given, wanted, limit: 1) != nil else { return .notQuite }
    let differing = wanted.difference(from: given).map { change in
      switch change {
      case .insert(_, let kana, _), .remove(_, let kana, _): kana
      }
    }
    return makesAnotherWord(differing) ? .notQuite : .almost
  }

  /// Whether the kana that two spellings do not share change the voicing, the length or a number.
  private static func makesAnotherWord(_ differing: [Character]) -> Bool {
    let bases = Set(differing.compactMap { String($0).nfd.unicodeScalars.first })
    let changesVoicing = bases.count == 1 && Set(differing).count == 2
    let changesLength = differing.contains(where: "っー".contains) || differing.allSatisfy("あいうえお".contains)
    return changesVoicing || changesLength || differing.contains(where: \.isNumber)
  }
}
