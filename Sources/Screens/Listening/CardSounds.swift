import Content
import Learning
import Platform
import UnicodeText

/// Plays a card's own sounds, or has it spoken.
final class CardSounds {
  private unowned let context: Context
  /// Whether a sound that was started automatically may still be playing.
  private var hasAutoplayed: Bool = false
  /// The decks whose language has been asked for in this run.
  private var askedDecks: Set<String> = []

  init(_ context: Context) { self.context = context }

  /// Plays the card's own sound if it has one that gives nothing away, and otherwise has it spoken.
  func pronounce(_ card: FlashCard, isRevealed: Bool, isQuiz: Bool = false) {
    // A word that is to be written may be heard, as in a dictation.
    let isKnown = isRevealed || card.challenge.isWritten
    let isLearningQuestionFirst = !isQuiz && !card.challenge.isReversed && !context.store.isAnswerFirst
    let sides = isKnown ? [true, false] : isLearningQuestionFirst ? [false, true] : [false]
    let own = sides.compactMap { isBack -> Sound? in
      let sound = ownSound(of: card, isBack: isBack)
      return !isBack || isKnown || Self.isQuestionRecording(sound, in: card.challenge) ? sound : nil
    }.first
    if let own { return play(own, isAsked: true) }
    let media = card.challenge.question.media + (isRevealed ? card.challenge.answer.media : [])
    if let missing = media.first(where: { $0.kind == .sound }) {
      context.notice = context.media.absence(of: missing, isRevealed: isRevealed)
    }
    speak(card, isRevealed ? [.word, .example] : .word, isRevealed: isKnown, isAsked: true)
  }

  /// Plays or speaks a side that has just come into sight, as the `autoplay` setting says.
  func autoplay(_ card: FlashCard, isBack: Bool) {
    let mode = context.settings(for: card.deck).autoplay
    guard mode != .off else { return }
    if let sound = ownSound(of: card, isBack: isBack) { return play(sound, isAsked: false) }
    guard mode == .speech else { return }
    let saysWord = isBack == card.challenge.isReversed && ownSound(of: card, isBack: !isBack) == nil
    speak(card, [saysWord ? .word : [], isBack ? .example : []], isRevealed: isBack, isAsked: false)
  }

  /// Plays the first side that has a sound, for a card that a lesson shows open. Failing that, speaks the card if
  /// `autoplay` is set to speech or the card is in the course.
  func autoplayOpenCard(_ card: FlashCard) {
    let settings = context.settings(for: card.deck)
    guard settings.autoplay != .off else { return }
    if let sound = ownSound(of: card, isBack: false) ?? ownSound(of: card, isBack: true) {
      play(sound, isAsked: false)
    } else if settings.autoplay == .speech || context.library.deckList.isInCourse(card.deck) {
      speak(card, [.word, .example], isRevealed: true, isAsked: false)
    }
  }

  func stopSound() {
    if exchange(&hasAutoplayed, with: false) { context.requests.append(.stopSound) }
  }

  /// Whether a sound on the back is the question's recording, as is common in vocabulary decks: it is named after the
  /// question, or the card tells how the question is read. Any other sound there may be the answer.
  private static func isQuestionRecording(_ sound: Sound?, in challenge: Challenge) -> Bool {
    guard case .play(let paths) = sound, case let word = challenge.stem.withoutLabels, word.hasWords else {
      return false
    }
    let written = word.text(without: [.ornament, .furigana]).searchFolded
    let names = paths.flatMap { Path.name(of: $0).searchFolded.split { !$0.isLetter }.map(String.init) }
    return names.contains(written)
      || (written.script != .latin && (challenge.pronunciation != nil || JapaneseReading(challenge).of(word) != nil))
  }

  private func play(_ sound: Sound, isAsked: Bool) {
    context.requests.append(.sound(sound, isAsked: isAsked))
    if !isAsked { hasAutoplayed = true }
  }

  private func speak(_ card: FlashCard, _ parts: Speech.Parts, isRevealed: Bool, isAsked: Bool) {
    let settings = context.settings(for: card.deck)
    let speech = Speech(
      card, extras: card.challenge.extras.filter { !settings.hides($0) }, isRevealed: isRevealed,
      chosen: settings.language.nonEmpty,
      languages: context.library.cards.languages(of: card))
    let text = speech.text(of: parts)
    guard isAsked || !text.isEmpty else { return }
    if let language = speech.language ?? (text.isEmpty ? "" : nil) {
      return play(.speak(text, language: language), isAsked: isAsked)
    }
    let open = context.store.openDeck.onlyName
    let deck = open.flatMap { card.deck.begins($0 + "::") ? $0 : nil } ?? card.deck
    guard askedDecks.insert(deck).inserted || isAsked else { return }
    context.navigation.open(
      PromptPanel.askingLanguage(of: deck, context: context) { [self] in
        speak(card, parts, isRevealed: isRevealed, isAsked: isAsked)
      })
  }

  /// Returns a side's sound files that exist, or else the speech that the side asks for. Folded extras are left out.
  private func ownSound(of card: FlashCard, isBack: Bool) -> Sound? {
    let challenge = context.media.shown(card)
    let media =
      isBack
      ? challenge.answer.media + challenge.extras.filter { !$0.isFolded }.flatMap(\.media) : challenge.question.media
    let paths = media.filter { $0.kind == .sound }.compactMap(context.library.media.sound)
    guard paths.isEmpty else { return .play(paths) }
    return (isBack ? challenge.details.answerSpeech : challenge.details.questionSpeech).map { utterance in
      let language = utterance.language.nonEmpty ?? Speech.language(writtenIn: utterance.text.script) ?? "en"
      let reading = language.begins("ja") ? JapaneseReading(challenge).of(StyledText(utterance.text)) : nil
      return .speak(reading ?? utterance.text, language: language)
    }
  }
}

extension PromptPanel {
  /// Returns a prompt for a deck's language. One that the deck's name mentions is suggested first, so Enter takes it.
  fileprivate static func askingLanguage(of deck: String, context: Context, then speak: @escaping Command)
    -> PromptPanel
  {
    let likely = Languages.code(namedIn: deck) ?? "en"
    let known = Languages.spoken.filter { $0.code == likely } + Languages.spoken.filter { $0.code != likely }
    let names = known.map(\.name)
    return PromptPanel(
      context, title: "Which language are these questions in?",
      advice: "kuchi asks once for each deck. Enter takes the first.",
      verb: "speak", suggest: matching(names)
    ) { text in
      let typed = text.trimmed
      let code =
        known.first { $0.code == typed.pieces("-")[0] }.map { _ in typed } ?? Languages.code(namedIn: typed)
        ?? matching(names)(typed).first.flatMap(Languages.code(namedIn:))
        ?? (typed.count <= 3 && typed.allSatisfy(\.isLowercase) ? typed : nil)
      guard let code else { throw Failure("choose a language, or type its code, such as es") }
      if context.set(.language, to: code, for: deck) { speak() }
    }
  }
}
