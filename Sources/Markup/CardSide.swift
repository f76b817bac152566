import Content
import UnicodeText

/// One side of a card, as HTML or Markdown gives it.
package struct CardSide {
  package var text: StyledText = StyledText()
  package var speech: Utterance?
  /// Text that the markup hides until it is asked for.
  package var hint: String?
  package var pronunciation: String?
  /// The copy of the question that `dropRepeated` took off this side, if the copy marks some of its words.
  package var markedQuestion: StyledText?
  package var extras: [Extra] = []
  package var shortcomings: [Shortcoming] = []

  package init(_ text: String = "") { self.text = StyledText(text) }

  package var media: [Media] { text.media }
  package var isEmpty: Bool { text.isEmpty && speech == nil }

  fileprivate var hasDetails: Bool {
    speech != nil || markedQuestion != nil || !extras.isEmpty || !shortcomings.isEmpty
  }

  /// Takes the question off the start of an answer that repeats it.
  package mutating func dropRepeated(_ question: CardSide) {
    let (asked, repeated) = (question.text.wording, question.media)
    guard text.wording.begins(asked + "\n") || (asked.isEmpty && !repeated.isEmpty) else { return }
    let copy = text.prefix(wording: asked.utf8.count)
    if copy.marksMore(than: question.text) { markedQuestion = copy }
    text = text.droppingWording(asked.utf8.count)
    if media.starts(with: repeated), !text.wording.trimmed.isEmpty || media.count > repeated.count {
      var left = repeated[...]
      text = text.removingMedia { _ in left.popFirst() != nil }
    }
    text = text.trimmed
  }

  /// Adds another side as an extra, without the media that this side has, unless that leaves nothing to show.
  package mutating func add(extra side: CardSide, name: String?, place: Int, isFolded: Bool = false) {
    let own = side.text.removingMedia(where: media.contains)
    guard !own.isEmpty else { return }
    extras.append(Extra(name: name, place: place, text: own, isFolded: isFolded))
    shortcomings += side.shortcomings
  }
}

extension Challenge {
  package init(front: CardSide, pronunciation: String? = nil, back: CardSide) {
    self.init(question: front.text, pronunciation: pronunciation ?? back.pronunciation, answer: back.text)
    guard front.hint != nil || front.hasDetails || back.hasDetails else { return }
    var details = Details()
    details.hint = front.hint
    details.questionSpeech = front.speech
    details.answerSpeech = back.speech
    details.extras = back.extras
    details.markedQuestion = back.markedQuestion
    details.shortcomings = front.shortcomings + back.shortcomings
    self.details = details
  }
}
