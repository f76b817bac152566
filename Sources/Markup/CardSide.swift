import Content
import UnicodeText

/// One side of a card, as HTML or Markdown gives it.
package struct CardSide {
  package var text: StyledText = StyledText()
  package var media: [Media] = []
  package var speech: Utterance?
  /// What the markup keeps for later.
  package var hint: String?
  package var pronunciation: String?
  package var extras: [Extra] = []
  package var shortcomings: [Shortcoming] = []

  package init(_ text: String = "") { self.text = StyledText(text) }

  package var isEmpty: Bool { text.isEmpty && media.isEmpty && speech == nil }

  fileprivate var isOnlyText: Bool { media.isEmpty && speech == nil && extras.isEmpty && shortcomings.isEmpty }

  /// Takes the question off the start of an answer that repeats it.
  package mutating func dropRepeated(_ question: CardSide) {
    let asked = question.text.text
    guard text.text.begins(asked + "\n") || (asked.isEmpty && !question.media.isEmpty) else { return }
    text = text.slice(asked.utf8.count..<text.text.utf8.count).trimmed
    if media.starts(with: question.media), !text.isEmpty || media.count > question.media.count {
      media.removeFirst(question.media.count)
    }
  }

  /// Makes an extra of another side, unless that has nothing to show.
  package mutating func add(extra side: CardSide, name: String?, place: Int, isFolded: Bool = false) {
    let own = side.media.filter { !media.contains($0) }
    guard !side.text.isEmpty || !own.isEmpty else { return }
    extras.append(Extra(name: name, place: place, text: side.text, media: own, isFolded: isFolded))
    shortcomings += side.shortcomings
  }
}

extension Challenge {
  package init(front: CardSide, pronunciation: String? = nil, back: CardSide) {
    self.init(question: front.text, pronunciation: pronunciation ?? back.pronunciation, answer: back.text)
    guard front.hint != nil || !front.isOnlyText || !back.isOnlyText else { return }
    var details = Details()
    details.hint = front.hint
    details.questionMedia = front.media
    details.answerMedia = back.media
    details.questionSpeech = front.speech
    details.answerSpeech = back.speech
    details.extras = back.extras
    details.shortcomings = front.shortcomings + back.shortcomings
    self.details = details
  }
}
