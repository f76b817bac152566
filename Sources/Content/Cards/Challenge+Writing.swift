import UnicodeText

extension Challenge {
  /// The most characters in a word to write. A longer question counts as a sentence.
  private static let longestWritten: Int = 20
  private static let unwritten: Set<Unicode.Scalar> = Set("。、！？!?,.…〜～~・「」".unicodeScalars)

  /// The word to write by hand: the question without spaces and punctuation. Nil unless that is one line of a few kana
  /// or kanji.
  package var wordToWrite: String? {
    let (word, meaning) = isReversed ? (answer, question) : (question, answer)
    // Runs for every indexed card, so the cheap test is first: kana and kanji begin with a byte of 0xE3 or more.
    guard word.text.utf8.contains(where: { $0 >= 0xE3 }), isReversible, details.choices.isEmpty,
      word.media.allSatisfy({ $0.kind == .sound })
    else { return nil }
    let text = word.answerProper.withoutLabels.text(without: [.ornament, .furigana, .anchor]).trimmed.nfc
    let letters = Self.letters(of: text)
    guard letters.count <= Self.longestWritten, !text.includes("\n"), letters.contains(where: { $0.script != nil }),
      letters.allSatisfy({ $0.script?.isJapanese == true || $0 == "ー" }), text.hasKana || !hasPinyin(besides: meaning)
    else { return nil }
    return String(letters)
  }

  /// Whether the card says how its characters are read in Mandarin.
  package var hasPinyin: Bool { hasPinyin(besides: isReversed ? question : answer) }

  /// The card as it is asked in writing: its front has the reading, but never the word itself.
  package var hidingWordToWrite: Challenge {
    guard let word = wordToWrite else { return self }
    // A back from Anki often repeats the word, with the furigana that its front left out.
    let repeated = question.lines.first { $0.text(without: [.ornament, .furigana]).trimmed == word }
    let reading = pronunciation ?? answer.withFuriganaForKanji ?? repeated?.withFuriganaForKanji
    let (blank, meaning) = (String(repeating: "〇", count: word.count), question.withoutFurigana)
    var (hidden, start) = (self, 0)
    let blanks = meaning.text.pieces(word).dropLast().map { before in
      start += before.utf8.count + word.utf8.count
      return (start - word.utf8.count..<start, StyledText(blank))
    }
    if !blanks.isEmpty { hidden.question = meaning.replacing(blanks) }
    hidden.pronunciation = reading.flatMap { String(Self.letters(of: $0)) == word ? nil : $0.substituting(word, blank) }
    return hidden
  }

  private static func letters(of text: String) -> String.UnicodeScalarView {
    text.unicodeScalars.filter { !$0.isSpace && !unwritten.contains($0) }
  }

  /// Whether the pronunciation or the meaning has pinyin's tone marks. Macrons do not count, since romaji has them too.
  /// In a meaning, which may be in Spanish or French, only carons count.
  private func hasPinyin(besides meaning: StyledText) -> Bool {
    let reading = (pronunciation ?? "").lowercased()
    return !reading.hasKana
      && (Pinyin.marked(reading).nfd.unicodeScalars.contains { "\u{301}\u{30C}\u{300}".unicodeScalars.contains($0) }
        || meaning.text.unicodeScalars.contains { "ǎǐǒǔǚ".unicodeScalars.contains($0) })
  }
}
