import Content
import UnicodeText

extension Challenge {
  /// The answer on one line, to be chosen among others; nil if it is only a picture or a sound.
  package var choiceText: String? { expected.oneLine.nonEmpty }

  /// A key that two cards share if they ask the same question.
  package var questionKey: String {
    question.plain.collapsed.caseFolded + question.media.map(\.name).joined()
  }
}

extension Challenge {
  /// The answer to type or to choose. Nil where that is in a picture.
  package var askableAnswer: String? { isAnswerPictured ? nil : choiceText }

  /// Whether typing the answer would test anything. Kana that is asked by its own romaji would only be copied.
  package var canBeTyped: Bool {
    guard let answer = askableAnswer else { return false }
    return !(answer.isKana && Alternatives.listed(in: question.plain).contains { Kana.spells($0.caseFolded, answer) })
  }

  /// The pieces of the expected answer that are code, and whether only "or" and punctuation stand between them.
  var expectedCode: (pieces: [String], isAll: Bool) {
    let gaps = answer.runs.filter { $0.style.contains(.cloze) && !$0.style.contains(.anchor) }
    if details.expected != nil {
      let isCode = !gaps.isEmpty && gaps.allSatisfy { $0.style.contains(.code) }
      return isCode ? ([expected.text.collapsed], true) : ([], false)
    }
    var (pieces, prose) = ([""], "")
    for (text, style) in expected.spans where !style.contains(.ornament) {
      if style.contains(.code) {
        pieces[pieces.count - 1] += text
      } else {
        prose += text
        if !text.trimmed.isEmpty { pieces.append("") } else { pieces[pieces.count - 1] += text }
      }
    }
    pieces = pieces.compactMap(\.collapsed.nonEmpty)
    if pieces.isEmpty, Self.isCommand(prose) { return ([prose.collapsed], true) }
    let isAll = !pieces.isEmpty && prose.split { !$0.isLetter && !$0.isNumber }.allSatisfy { $0 == "or" }
    return (isAll ? pieces + [expected.plain.collapsed] : pieces, isAll)
  }

  /// Whether text that is not marked as code is plainly a command, with an option such as `-D` or a path such as `..`.
  private static func isCommand(_ text: String) -> Bool {
    let words = text.words
    guard text.isASCII, !text.contains(where: ",;(\n".contains), words.first?.first?.isLowercase == true else {
      return false
    }
    return words.dropFirst().contains { word in
      word == ".." || (word.begins("--") && word.dropFirst(2).first?.isLetter == true)
        || (word.count == 2 && word.begins("-") && word.last?.isUppercase == true)
    }
  }

  /// The card with its pronunciation for an answer; nil if it has none that differs from its question.
  package var askingPronunciation: Challenge? {
    let own = questionFirst
    guard let sound = own.pronunciation ?? own.question.withFuriganaForKanji, sound != own.question.plain else {
      return nil
    }
    return Challenge(
      question: own.question.withoutFurigana.removingMedia { $0.kind == .sound }, answer: StyledText(sound))
  }
}
