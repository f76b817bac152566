import UnicodeText

package enum Verdict: Comparable, Sendable { case notQuite, almost, correct }

/// Judges a typed answer as a teacher would.
package struct AnswerJudge: Sendable {
  private static let longestMarked: Int = 300

  private let expected: String
  /// Every form that is right.
  private let forms: [String]
  /// The kana that the question shows, if the answer is only its romaji, which can be spelt in several ways.
  private let questionKana: String?

  /// `alternatives` are the other cards that ask the same question, whose answers are right too.
  package init(_ challenge: Challenge, alternatives: [Challenge] = []) {
    expected = challenge.expected.text(without: [.ornament, .reading])
    forms = ([challenge] + alternatives).flatMap(Self.answers).flatMap(Meanings.forms)
    let question = challenge.question.plain
    questionKana = question.isKana && forms.contains { Kana.spells($0, question) } ? question : nil
  }

  /// Whether romaji should be shown as kana while it is typed.
  package var wantsKana: Bool { expected.script?.isJapanese == true && forms.contains(where: \.isKana) }

  /// The kana that typed romaji stands for, in the answer's own syllabary.
  package func kana(for typed: String) -> String {
    let hiragana = Kana.hiragana(fromRomaji: typed)
    return expected.script == .katakana ? hiragana.katakana : hiragana
  }

  package func verdict(on typed: String) -> Verdict {
    guard let whole = Meanings.forms(of: typed).first else { return .notQuite }
    if let questionKana, Kana.spells(whole, questionKana) { return .correct }
    // A list is as good as its worst entry, in whatever order it comes.
    let entries = whole.split(whereSeparator: ",;/、".contains).map { String($0).trimmed }
    let asList = entries.count > 1 ? entries.map(best).min() : nil
    return max(best(for: whole), best(for: Meanings.withoutNotes(whole).trimmed), asList ?? .notQuite)
  }

  /// What was typed and what was wanted, each with the characters that the other lacks in `.cloze` style.
  package func differences(from typed: String) -> (typed: StyledText, expected: StyledText) {
    let given = Array((wantsKana ? kana(for: typed) : typed).nfc.trimmed.prefix(Self.longestMarked))
    let fold: (Character) -> String = { String($0).caseFolded.hiragana }
    let candidates = ([expected] + Meanings.listed(in: expected) + forms.filter(\.isKana)).map {
      Array($0.nfc.prefix(Self.longestMarked))
    }
    let changes = candidates.prefix(20).map { (wanted: $0, edits: $0.map(fold).difference(from: given.map(fold))) }
    guard let nearest = changes.min(by: { $0.edits.count < $1.edits.count }) else {
      return (StyledText(), StyledText())
    }
    var (extra, lacking): (Set<Int>, Set<Int>) = ([], [])
    for change in nearest.edits {
      switch change {
      case .remove(let offset, _, _): extra.insert(offset)
      case .insert(let offset, _, _): lacking.insert(offset)
      }
    }
    func marking(_ characters: [Character], at offsets: Set<Int>) -> StyledText {
      StyledText(spans: characters.enumerated().map { (String($1), offsets.contains($0) ? .cloze : []) })
    }
    return (marking(given, at: extra), marking(nearest.wanted, at: lacking))
  }

  /// The answer's text, and its reading where furigana or the card's pronunciation gives one.
  private static func answers(to challenge: Challenge) -> [String] {
    var answers = [challenge.expected.text(without: [.ornament, .reading])]
    if let reading = challenge.expected.readingText { answers.append(reading) }
    if challenge.isReversed, answers[0].has(.han), let pronunciation = challenge.pronunciation {
      // Okurigana is written in brackets, and is part of the word.
      answers += [pronunciation, pronunciation.keeping { $0 != "(" && $0 != ")" }]
    }
    return answers
  }

  private func best(for typed: String) -> Verdict {
    typed.isEmpty ? .notQuite : forms.map { Self.compare(typed, with: $0) }.max() ?? .notQuite
  }

  private static func compare(_ typed: String, with form: String) -> Verdict {
    if form.isKana { return compareKana(typed, with: form) }
    var (typed, form) = (typed, form)
    if Pinyin.hasToneMarks(form) {
      typed = Pinyin.marked(typed)
    } else if Pinyin.hasToneMarks(typed) {
      form = Pinyin.marked(form)
    }
    let (given, wanted) = (Meanings.withoutLead(typed), Meanings.withoutLead(form))
    let asWritten = compareWords(typed, with: form)
    let withoutLeads = compareWords(given.rest, with: wanted.rest)
    // An article may be left out, but the wrong one is a mistake.
    let hasWrongArticle = given.article != nil && wanted.article != nil && given.article != wanted.article
    if hasWrongArticle { return min(withoutLeads, .almost) }
    return given.rest == typed && wanted.rest == form
      ? asWritten : max(withoutLeads, asWritten == .correct ? .correct : .notQuite)
  }

  private static func compareWords(_ typed: String, with form: String) -> Verdict {
    let (given, wanted) = (Meanings.key(typed), Meanings.key(form))
    if given == wanted { return .correct }
    func symbols(_ key: String, _ text: String) -> [String] {
      let numerals = text.substituting("(", " ").substituting(")", " ").words.dropFirst().filter {
        $0.allSatisfy("ivx".contains)
      }
      return [key.filter { !$0.isLetter && $0 != "'" }] + numerals
    }
    guard symbols(given, typed) == symbols(wanted, form) else { return .notQuite }
    let (plainGiven, plainWanted) = (
      given.withoutAccents.filter { $0 != "'" }, wanted.withoutAccents.filter { $0 != "'" }
    )
    if plainGiven == plainWanted {
      // The vowel marks of Hebrew and Arabic are seldom written.
      return [.hebrew, .arabic].contains(form.script) && given == given.withoutAccents ? .correct : .almost
    }
    // One kanji, or one sound mark, makes another word.
    guard form.script?.isJapanese != true, plainWanted.count(where: \.isLetter) >= 5 else { return .notQuite }
    return editDistance(Array(plainGiven), Array(plainWanted), limit: 1) == nil ? .notQuite : .almost
  }

  private static func compareKana(_ typed: String, with form: String) -> Verdict {
    let wanted = Meanings.key(form)
    let spelling = typed.filter { !".,!?。、".contains($0) }
    if Meanings.key(typed) == wanted || Kana.spells(spelling, wanted) { return .correct }
    let given = Array(Meanings.key(Kana.hiragana(fromRomaji: spelling)))
    guard wanted.count >= 5, editDistance(given, Array(wanted), limit: 1) != nil else { return .notQuite }
    var differing: [Character] = []
    for change in Array(wanted).difference(from: given) {
      switch change {
      case .insert(_, let kana, _), .remove(_, let kana, _): differing.append(kana)
      }
    }
    let bases = Set(differing.compactMap { String($0).nfd.unicodeScalars.first })
    let changesVoicing = bases.count == 1 && Set(differing).count == 2
    let changesLength =
      differing.contains(where: "っー".contains) || differing.allSatisfy("あいうえお".contains)
    return changesVoicing || changesLength || differing.contains(where: \.isNumber) ? .notQuite : .almost
  }
}
