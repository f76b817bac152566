import UnicodeText

/// What a card asks: a question, how to say it, and the answer.
package struct Challenge: Equatable, Sendable {
  package struct Choice: Equatable, Sendable {
    package var text: String
    package var isRight: Bool

    package init(_ text: String, isRight: Bool) { (self.text, self.isRight) = (text, isRight) }
  }

  /// What only some cards have. The details are boxed in `Challenge`, so that a plain card stays small.
  package struct Details: Equatable, Sendable {
    package var hint: String?
    /// The headings above the card in its file.
    package var context: String?
    /// What to type or choose, where that is only part of the answer, as in a cloze.
    package var expected: String?
    /// The card's own choices, in their order.
    package var choices: [Choice] = []
    /// The question as the back repeats it, if the back marks some of its words, such as the right option.
    package var markedQuestion: StyledText?
    /// Whether the card's template asks for the answer to be typed.
    package var isTyped: Bool = false
    /// Whether the card has been turned answer-first so that its question is written by hand. Never stored.
    package var isWritten: Bool = false
    /// What a side asks to have spoken.
    package var questionSpeech: Utterance?
    package var answerSpeech: Utterance?
    package var extras: [Extra] = []
    /// What was lost in reading the card.
    package var shortcomings: [Shortcoming] = []

    package init() {}
  }

  private indirect enum Box: Equatable, Sendable { case details(Details) }

  package var question: StyledText
  package var pronunciation: String?
  package var answer: StyledText
  /// Whether the sides have changed places, so that the pronunciation is the answer's.
  package private(set) var isReversed: Bool = false
  private var box: Box?

  package init(question: StyledText, pronunciation: String? = nil, answer: StyledText) {
    self.question = question
    self.pronunciation = pronunciation
    self.answer = answer
  }

  package init(_ question: String, pronunciation: String? = nil, _ answer: String) {
    self.init(question: StyledText(question), pronunciation: pronunciation, answer: StyledText(answer))
  }

  package var details: Details {
    get { if case .details(let details) = box { details } else { Details() } }
    set { box = newValue == Details() ? nil : .details(newValue) }
  }

  /// The size that counts towards `InputLimits.cardBytes`: the question, the answer and the extras.
  package var byteCount: Int {
    extras.reduce(question.text.utf8.count + answer.text.utf8.count) { $0 + $1.text.text.utf8.count }
  }
  package var hasDetails: Bool { box != nil }
  package var isWritten: Bool { hasDetails && details.isWritten }
  package var media: [Media] { question.media + backMedia }
  /// The answer's media, and then the extras'.
  package var backMedia: [Media] { hasDetails ? answer.media + extras.flatMap(\.media) : answer.media }
  package var extras: [Extra] { hasDetails ? details.extras : [] }

  package mutating func mapMedia(_ transform: (Media) -> Media) {
    question.mapMedia(transform)
    answer.mapMedia(transform)
    guard hasDetails else { return }
    var details = details
    details.markedQuestion?.mapMedia(transform)
    for index in details.extras.indices { details.extras[index].text.mapMedia(transform) }
    self.details = details
  }

  /// The answer as it would be typed or chosen.
  package var expected: StyledText {
    if let expected = details.expected { return StyledText(expected) }
    let answer = answer.answerProper.withoutAnchors
    // The back of an Anki card often starts with its question again, this time with furigana.
    guard let end = answer.text.offset(of: "\n"),
      let asked = question.text(without: [.ornament, .furigana]).pieces("\n").first,
      answer.slice(0..<end).text(without: [.ornament, .furigana]) == asked
    else { return answer }
    return answer.slice(end + 1..<answer.text.utf8.count)
  }

  /// The text that the front shows. A reversed card shows only the answer proper, without the rest of its back.
  package var asked: StyledText { isReversed ? question.answerProper : question }

  /// Whether the answer is in a picture, and so cannot be typed, chosen or hinted at.
  package var isAnswerPictured: Bool {
    isOcclusion || (question.has(.blank) && details.expected == nil && !answer.media.isEmpty && answer.askedText == nil)
  }

  /// The question without the choices that follow it.
  package var stem: StyledText {
    question.runs.first { $0.style.contains(.option) }.map { question.slice(0..<$0.bytes.lowerBound) } ?? asked
  }

  package var isOcclusion: Bool { question.media.contains(where: \.isMasked) }

  /// How many gaps a hint can fill, one at a time.
  package var gapCount: Int {
    guard question.has([.cloze, .blank]), case let count = question.gaps.count else { return 0 }
    return answer.gaps.count >= count ? count : 0
  }

  /// Whether the card can be asked answer-first. A cloze's answer holds its question, so clozes and occlusions cannot.
  package var isReversible: Bool { !question.has(.cloze) && !isOcclusion }

  /// The card with its sides swapped, or unchanged if it is not reversible.
  package var reversed: Challenge {
    guard isReversible else { return self }
    var turned = Challenge(question: answer, pronunciation: pronunciation, answer: question)
    turned.isReversed = !isReversed
    turned.details.questionSpeech = details.answerSpeech
    turned.details.answerSpeech = details.questionSpeech
    turned.details.extras = extras
    return turned
  }

  /// The card as its deck has it, whichever way it faces now.
  package var questionFirst: Challenge { isReversed ? reversed : self }

  /// Returns the card's own hint, or else a reading that is out of sight, or else the answer's first letter.
  package func hint(showsPronunciation: Bool, hidesFurigana: Bool = false) -> String {
    if let hint = details.hint { return hint }
    if let pronunciation, !showsPronunciation { return pronunciation }
    if hidesFurigana, let reading = question.withFuriganaForKanji { return reading }
    let text = isAnswerPictured ? "" : expected.plain
    let word = text.after("to ") ?? text
    let lead = word == text ? "" : "to "
    let firstLetter = word.first { $0.isLetter || $0.isNumber }
    guard let initial = firstLetter ?? word.first else { return "none for this card" }
    return "\(lead)\(initial)…"
  }

  /// Whether two cards have the same plain question and answer, whatever their styles, pronunciations and details.
  package func hasSameSides(as other: Challenge) -> Bool {
    question.plain == other.question.plain && answer.plain == other.answer.plain
  }
}
