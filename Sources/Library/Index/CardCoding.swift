import DeckFiles
import Learning
import UnicodeText

/// How the index keeps what does not fit its columns.
enum CardCoding {
  static func searchText(of challenge: Challenge) -> String {
    var text = ""
    text.reserveCapacity(challenge.question.text.utf8.count + challenge.answer.text.utf8.count + 32)
    text += challenge.question.plain.collapsed
    text += "\n"
    text += challenge.answer.plain.collapsed
    text += "\n"
    text += challenge.pronunciation ?? ""
    guard !challenge.question.runs.isEmpty || !challenge.answer.runs.isEmpty else { return text.searchFolded }
    // Furigana breaks a word up, and the word must be found whole too.
    for side in [challenge.question, challenge.answer] where side.runs.contains(where: { $0.style.contains(.reading) })
    {
      text += "\n" + side.text(without: [.reading, .ornament]).collapsed
    }
    return text.searchFolded
  }

  /// Styles and extras as JSON; nil for a plain card.
  static func extras(of challenge: Challenge) -> String? {
    guard challenge.hasExtras || !challenge.question.runs.isEmpty || !challenge.answer.runs.isEmpty else { return nil }
    func runs(_ text: StyledText) -> JSON {
      .array(text.spans.flatMap { [.integer($0.text.utf8.count), .integer(Int($0.style.rawValue))] })
    }
    let extras = challenge.extras
    return JSON.array([
      runs(challenge.question), runs(challenge.answer), JSON(extras.hint), JSON(extras.expected),
      JSON(extras.wrongChoices),
      JSON(challenge.media.first?.folder), JSON(extras.questionMedia.map(\.name)), JSON(extras.answerMedia.map(\.name)),
    ]).encoded
  }

  static func challenge(question: String, answer: String, pronunciation: String?, extras: String?) -> Challenge {
    guard let fields = extras.flatMap({ try? JSON(parsing: $0) })?.elements, fields.count == 8 else {
      return Challenge(question, pronunciation: pronunciation, answer)
    }
    func styled(_ text: String, _ runs: JSON) -> StyledText {
      let numbers = runs.elements.compactMap(\.integer)
      var (result, start) = (StyledText(), 0)
      for index in stride(from: 0, to: numbers.count - 1, by: 2) {
        let end = (start + numbers[index]).clamped(to: start...text.utf8.count)
        result.append(text.slice(start..<end), style: TextStyle(rawValue: UInt8(clamping: numbers[index + 1])))
        start = end
      }
      return result
    }
    func media(_ names: JSON) -> [Media] {
      names.elements.compactMap(\.text).map { Media(name: $0, folder: fields[5].text ?? "") }
    }
    var challenge = Challenge(
      question: styled(question, fields[0]), pronunciation: pronunciation, answer: styled(answer, fields[1]))
    var extras = Challenge.Extras()
    (extras.hint, extras.expected, extras.wrongChoices) = (
      fields[2].text, fields[3].text, fields[4].elements.compactMap(\.text)
    )
    (extras.questionMedia, extras.answerMedia) = (media(fields[6]), media(fields[7]))
    challenge.extras = extras
    return challenge
  }
}
