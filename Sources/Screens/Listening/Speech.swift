import Content
import Learning
import UnicodeText

/// What to have spoken for a card, and in which language.
struct Speech {
  struct Parts: OptionSet {
    static let word: Parts = Parts(rawValue: 1)
    static let example: Parts = Parts(rawValue: 2)

    let rawValue: Int
  }

  /// The language to speak in; nil if it cannot be told.
  let language: String?
  private let challenge: Challenge
  private let side: StyledText
  private let example: StyledText?
  /// Whether the side to speak is in the deck's language, which is that of its questions. False on an answer-first card
  /// before the reveal, when speaking the question would give it away.
  private let isForeignSide: Bool

  /// `chosen` is the deck's language setting.
  init(_ card: FlashCard, extras: [Extra], isRevealed: Bool, chosen: String?, languages: Languages) {
    challenge = card.challenge
    isForeignSide = !challenge.isReversed || isRevealed
    example = isRevealed ? Self.example(of: challenge, among: extras) : nil
    if let example, let own = Self.language(ofAnswerUsedIn: example, of: challenge.questionFirst, languages: languages)
    {
      (side, language) = (challenge.questionFirst.answer.answerProper, own)
      return
    }
    let isFilled = isRevealed && challenge.gapCount > 0
    side =
      isFilled
      ? challenge.question.uncovering(challenge.gapCount, from: challenge.answer)
      : challenge.isReversed && isRevealed ? challenge.answer : challenge.stem.withoutLabels
    let (script, pronunciation) = (side.plain.script, isForeignSide ? challenge.pronunciation ?? "" : "")
    let hasKana = (side.text + pronunciation).hasKana
    let isJapanese = hasKana || (script == .han && (languages.isJapanese || Languages.code(namedIn: card.deck) == "ja"))
    let named = isForeignSide ? chosen ?? languages.question : languages.answer
    language = named ?? (isJapanese ? "ja" : Self.language(writtenIn: script)) ?? (isForeignSide ? nil : "en")
  }

  /// Returns the language that a script implies; nil for a script that many languages share.
  static func language(writtenIn script: Script?) -> String? {
    switch script {
    case .hiragana, .katakana: "ja"
    case .han: "zh"
    case .hangul: "ko"
    case .cyrillic: "ru"
    case .greek: "el"
    case .hebrew: "he"
    case .arabic: "ar"
    case .devanagari: "hi"
    case .thai: "th"
    default: nil
    }
  }

  /// Returns the answer's language if the example uses the answer and not the question, as in a list that goes from the
  /// learner's own language. Otherwise nil.
  private static func language(ofAnswerUsedIn example: StyledText, of challenge: Challenge, languages: Languages)
    -> String?
  {
    let sentence = example.plain.searchFolded
    func isUsed(_ side: StyledText) -> Bool {
      let word = side.plain.searchFolded.words.max { $0.count < $1.count } ?? ""
      return !word.isEmpty && sentence.includes(String(word.prefix(word.script == .latin ? max(3, word.count - 2) : 1)))
    }
    guard challenge.gapCount == 0, !isUsed(challenge.stem), isUsed(challenge.answer.answerProper) else { return nil }
    return languages.answer ?? (example.plain.hasKana ? "ja" : language(writtenIn: sentence.script))
  }

  func text(of parts: Parts) -> String {
    let pronunciation = isForeignSide ? challenge.pronunciation : nil
    let word = parts.contains(.word) ? spoken(side, pronunciation: pronunciation) : nil
    let sentence = parts.contains(.example) ? example.map { spoken($0, pronunciation: nil) } : nil
    return [word, sentence == word ? nil : sentence].compactMap { $0?.nonEmpty }.joined(separator: "\n")
  }

  private func spoken(_ text: StyledText, pronunciation: String?) -> String {
    let reading =
      language?.begins("ja") == true ? JapaneseReading(challenge).of(text, pronunciation: pronunciation) : nil
    let text = text.removing(text.inlays.filter { if case .code = $0.kind { true } else { false } }.map(\.bytes))
      .trimmed
    return (reading ?? text.text(without: [.ornament, .furigana, .struck])).substituting("[...]", "…")
  }

  /// Returns the first line of the card's example, without a translation after it in brackets or in another script.
  private static func example(of challenge: Challenge, among extras: [Extra]) -> StyledText? {
    let back = challenge.questionFirst.answer
    let inBack = back.runs.first { $0.style.contains(.example) && !$0.style.contains(.anchor) }.map {
      back.slice($0.bytes.lowerBound..<back.text.utf8.count)
    }
    let named = extras.first { $0.name.map(Extra.namesExample) == true && $0.text.hasWords }?.text
    guard let line = (inBack ?? named)?.withoutAnchors.lines.first else { return nil }
    if line.text.ends(")"), let (sentence, _) = line.text.cut(at: " ("), sentence.last.map(".!?。".contains) == true {
      return line.slice(0..<sentence.utf8.count)
    }
    guard let (words, gloss) = line.text.cut(at: ": "), gloss.script == .latin,
      words.pieces(" (")[0].script.map({ $0 != .latin }) == true
    else {
      return line
    }
    guard let (word, rest) = words.cut(at: " (") else { return StyledText(words) }
    return StyledText(word.has(.han) && String(rest.dropLast()).isKana ? String(rest.dropLast()) : word)
  }
}
