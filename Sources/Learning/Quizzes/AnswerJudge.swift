import Content
import UnicodeText

/// Judges a typed answer as a teacher would.
package struct AnswerJudge: Sendable {
  /// Finding differences takes quadratic time, so only so many characters of so many candidates are compared.
  private static let longestMarked: Int = 300
  private static let mostCandidates: Int = 20

  private let expected: String
  /// Every form that is right.
  private let forms: [String]
  private let wantsAll: Bool
  /// The answer's pieces of code, which are right only as they are written, and whether it has nothing else.
  private let code: (pieces: [String], isAll: Bool)
  /// The kana that the question shows, if the answer is only its romaji, which can be spelt in several ways.
  private let questionKana: String?

  /// `alternatives` are the other cards that ask the same question, whose answers are right too.
  package init(_ challenge: Challenge, alternatives: [Challenge] = []) {
    expected = challenge.expected.text(without: [.ornament, .furigana, .struck])
    // A template that asks for typing wants all of its field, and every gap.
    let answers = ([challenge] + alternatives).flatMap(Self.answers)
    wantsAll = challenge.details.isTyped
    forms =
      wantsAll
      ? answers.flatMap { [$0, $0.substituting(",", "")] }.map(Meanings.folded) : answers.flatMap(Meanings.forms)
    let codes = ([challenge] + alternatives).map(\.expectedCode)
    code = (codes.flatMap(\.pieces), codes[0].isAll)
    let question = challenge.question.plain
    let isRomajiOfQuestion = question.isKana && forms.contains { Kana.spells($0, question) }
    questionKana = isRomajiOfQuestion ? question : nil
  }

  /// Whether romaji should be shown as kana while it is typed.
  package var wantsKana: Bool { expected.script?.isJapanese == true && forms.contains(where: \.isKana) }

  /// The kana that typed romaji stands for, in the answer's own syllabary.
  package func kana(for typed: String) -> String {
    let hiragana = Kana.hiragana(fromRomaji: typed)
    return expected.script == .katakana ? hiragana.katakana : hiragana
  }

  package func verdict(on typed: String) -> Verdict {
    let exact = typed.nfc.collapsed
    if code.isAll { return code.pieces.contains(exact) ? .correct : .notQuite }
    let altersCode = code.pieces.contains { exact.caseFolded.includes($0.caseFolded) && !exact.includes($0) }
    guard !altersCode else { return .notQuite }
    // If the answer has the Turkish ı, a typed capital I may stand for that letter.
    let isTurkish = expected.includes("ı")
    return max(
      verdict(onFolded: Meanings.folded(exact)),
      isTurkish ? verdict(onFolded: Meanings.folded(exact.substituting("I", "ı"))) : .notQuite)
  }

  /// What was typed and what was wanted, each with the characters that the other lacks in `.cloze` style.
  package func differences(from typed: String) -> (typed: StyledText, expected: StyledText) {
    let shown = wantsKana ? kana(for: typed) : typed
    let given = Array(shown.nfc.trimmed.prefix(Self.longestMarked))
    guard let (wanted, edits) = nearestAnswer(to: given) else { return (StyledText(), StyledText()) }
    var extra: Set<Int> = []
    var lacking: Set<Int> = []
    for edit in edits {
      switch edit {
      case .remove(let offset, _, _): extra.insert(offset)
      case .insert(let offset, _, _): lacking.insert(offset)
      }
    }
    return (Self.marking(given, at: extra), Self.marking(wanted, at: lacking))
  }

  /// The answer's text, and its reading where furigana or the card's pronunciation gives one.
  private static func answers(to challenge: Challenge) -> [String] {
    var answers = [challenge.expected.text(without: [.ornament, .furigana, .struck])]
    if let reading = challenge.expected.withFuriganaForKanji { answers.append(reading) }
    // Okurigana is written in brackets, and is part of the word.
    if answers[0].has(.hiragana), !answers[0].has(.han) {
      answers.append(answers[0].keeping { $0 != "(" && $0 != ")" })
    }
    if challenge.isReversed, answers[0].has(.han), let pronunciation = challenge.pronunciation {
      answers += [pronunciation, pronunciation.keeping { $0 != "(" && $0 != ")" }]
    }
    return answers
  }

  private static func marking(_ characters: [Character], at offsets: Set<Int>) -> StyledText {
    StyledText(spans: characters.enumerated().map { (String($1), offsets.contains($0) ? .cloze : []) })
  }

  private func verdict(onFolded typed: String) -> Verdict {
    if let questionKana, Kana.spells(typed, questionKana) { return .correct }
    return wantsAll
      ? best(for: typed)
      : max(best(for: typed), best(for: Meanings.withoutNotes(typed).trimmed), verdict(onList: typed))
  }

  private func best(for typed: String) -> Verdict {
    guard !typed.isEmpty else { return .notQuite }
    return forms.map { Verdict.on(typed, against: $0) }.max() ?? .notQuite
  }

  /// Judges a typed list of meanings, in any order. The list gets the verdict of its worst entry.
  private func verdict(onList typed: String) -> Verdict {
    let entries = typed.split(whereSeparator: ",;/、".contains).map { String($0).trimmed }
    guard entries.count > 1 else { return .notQuite }
    return entries.map(best).min() ?? .notQuite
  }

  /// Returns whichever of the answer, its meanings and its readings is the fewest edits from `given`, ignoring case and
  /// syllabary.
  private func nearestAnswer(to given: [Character]) -> (wanted: [Character], edits: CollectionDifference<String>)? {
    func folded(_ characters: [Character]) -> [String] {
      characters.map { code.isAll ? String($0) : String($0).caseFolded.hiragana }
    }
    let foldedGiven = folded(given)
    let candidates =
      [expected] + (code.isAll || wantsAll ? [] : Alternatives.listed(in: expected)) + forms.filter(\.isKana)
    let compared = candidates.prefix(Self.mostCandidates).map { candidate in
      let wanted = Array(candidate.nfc.prefix(Self.longestMarked))
      return (wanted: wanted, edits: folded(wanted).difference(from: foldedGiven))
    }
    return compared.min { $0.edits.count < $1.edits.count }
  }
}
