import Content
import UnicodeText

/// Finds how a Japanese text is read, from whatever its card has: furigana, a pronunciation, or a line on the back. A
/// voice may not know kanji, or take the wrong reading, and says the particle は as "ha".
struct JapaneseReading {
  private static let readingNames: [String] = ["reading", "kana", "yomi", "読み", "よみ"]

  /// The card's lines, each with whether it is said to be a reading.
  private let lines: [(text: StyledText, isReading: Bool)]

  init(_ challenge: Challenge) {
    let extras = challenge.extras.map { extra in
      (extra.text, Self.readingNames.contains(extra.key.lowercased()) || extra.key.lowercased().ends(" reading"))
    }
    lines = ([(challenge.question, false), (challenge.answer, false)] + extras).flatMap { text, isReading in
      text.withoutAnchors.lines.prefix(50).map { ($0, isReading) }
    }
  }

  /// Returns the reading of `text`; nil if the card does not give one.
  func of(_ text: StyledText, pronunciation: String? = nil) -> String? {
    if let given = pronunciation.flatMap(Self.kana(from:)) { return given }
    if let own = text.withFuriganaForKanji, !own.has(.han) { return own }
    if text.text.includes("["), let own = Self.kana(from: text.plain) { return own }
    if let (word, reading) = text.plain.cut(at: " - "), word.has(.han), Self.spells(reading, Self.letters(of: word)) {
      return reading
    }
    let written = Self.letters(of: text.text(without: [.ornament, .furigana]))
    guard written.has(.han) else { return nil }
    let glossed = lines.map(\.text).first {
      $0.has(.furigana) && Self.letters(of: $0.text(without: [.ornament, .furigana])) == written
    }
    let spelt = lines.first { line in
      // Any kana would match a text of kanji alone, so such a text needs a line that is named as a reading.
      (line.isReading || !written.unicodeScalars.allSatisfy { $0.script == .han })
        && Self.spells(line.text.plain, written)
    }
    return glossed?.withFuriganaForKanji ?? spelt?.text.plain ?? text.withFuriganaForKanji
  }

  private static func letters(of text: String) -> String { text.filter { $0.isLetter || $0.isNumber }.hiragana }

  /// Returns the kana of a pronunciation that is written in kana, in romaji, or as kanji with kana in brackets.
  private static func kana(from pronunciation: String) -> String? {
    var first = ""
    for (place, piece) in pronunciation.pieces("·")[0].pieces("[").enumerated() {
      while place > 0, first.unicodeScalars.last?.script == .han { first.removeLast() }
      first += piece.keeping { !"]()".unicodeScalars.contains($0) }
    }
    let spelt = letters(of: first).isKana ? first.trimmed : Kana.hiragana(fromRomaji: first.trimmed)
    return letters(of: spelt).isKana ? spelt : nil
  }

  /// Whether `kana` has the written text's own kana in their places, and some for each run of kanji.
  private static func spells(_ kana: String, _ written: String) -> Bool {
    var rest = letters(of: kana)
    guard rest.isKana, rest.count <= written.count * 5 else { return false }
    let runs = written.unicodeScalars.split(omittingEmptySubsequences: false) { $0.script?.isKana != true && $0 != "ー" }
      .map(String.init)
    guard let after = rest.after(runs[0]), rest.ends(runs[runs.count - 1]) else { return false }
    rest = after
    for run in runs.dropFirst() where !run.isEmpty {
      guard let (_, after) = String(rest.dropFirst()).cut(at: run) else { return false }
      rest = after
    }
    return true
  }
}
