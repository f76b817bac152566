import Learning
import UnicodeText

/// One side of a card, as HTML or Markdown gives it.
struct CardSide {
  var text: StyledText = StyledText()
  var media: [Media] = []
  /// What the markup keeps for later.
  var hint: String?
  var pronunciation: String?

  init(_ text: String = "") { self.text = StyledText(text) }

  var isEmpty: Bool { text.isEmpty && media.isEmpty }
}

extension Challenge {
  init(front: CardSide, pronunciation: String? = nil, back: CardSide) {
    self.init(question: front.text, pronunciation: pronunciation ?? back.pronunciation, answer: back.text)
    guard front.hint != nil || !front.media.isEmpty || !back.media.isEmpty else { return }
    var extras = Extras()
    extras.hint = front.hint
    extras.questionMedia = front.media
    extras.answerMedia = back.media
    self.extras = extras
  }

  /// What counts towards `Limits.cardBytes`.
  package var byteCount: Int { question.text.utf8.count + answer.text.utf8.count }
}

extension CardSide {
  /// Takes the question off the start of an answer that repeats it.
  mutating func dropRepeated(_ question: CardSide) {
    let asked = question.text.text
    guard text.text.begins(asked + "\n") || (asked.isEmpty && !question.media.isEmpty) else { return }
    text = text.slice(asked.utf8.count..<text.text.utf8.count).trimmed
    if media.starts(with: question.media), !text.isEmpty || media.count > question.media.count {
      media.removeFirst(question.media.count)
    }
  }
}
