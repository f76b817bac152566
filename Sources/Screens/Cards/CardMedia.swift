import Content
import Learning
import PaintJobs
import Platform
import UnicodeText

/// What a card shows and plays under its deck's settings.
final class CardMedia {
  /// A deck from elsewhere must not get the desktop to run a file by calling it a picture.
  private static let viewableSuffixes: Set<String> = Media.pictureSuffixes.union(["pdf"])

  private unowned let context: Context
  /// Whether a sound may still be playing that its card started by itself.
  private var hasAutoplayed: Bool = false

  init(_ context: Context) { self.context = context }

  /// Whether the pronunciation is shown with the question. Answer-first, it is the answer's.
  func pronouncesOnFront(_ card: FlashCard) -> Bool {
    context.settings(for: card.deck).pronouncesOnFront && !card.challenge.isReversed
  }

  /// Furigana is a pronunciation too. An Anki template has already said whether its front shows it.
  func hidesFurigana(_ card: FlashCard) -> Bool {
    card.challenge.question.has(.furigana) && !context.settings(for: card.deck).pronouncesOnFront
      && ![.ankiNotes, .stored, .apkg].contains(card.origin.format)
  }

  /// Without the extras that its deck has turned off.
  func shown(_ card: FlashCard) -> Challenge {
    var challenge = card.challenge
    if !challenge.extras.isEmpty {
      challenge.details.extras = challenge.extras.filter { !context.settings(for: card.deck).hides($0) }.joiningSequels
    }
    return challenge
  }

  /// Plays the card's own sound if it has one that gives nothing away, and otherwise has it spoken.
  func pronounce(_ card: FlashCard, isRevealed: Bool, isQuiz: Bool = false) {
    // Vocabulary decks often keep the question's pronunciation on the back.
    let isLearningQuestionFirst = !isQuiz && !card.challenge.isReversed && !context.store.isAnswerFirst
    let sides = isRevealed ? [true, false] : isLearningQuestionFirst ? [false, true] : [false]
    let own = sides.compactMap { isBack -> Sound? in
      let sound = ownSound(of: card, isBack: isBack)
      // What a back asks to have spoken is the answer.
      if case .speak = sound, isBack, !isRevealed { return nil }
      return sound
    }.first
    let details = card.challenge.details
    if own == nil,
      let missing = (details.questionMedia + (isRevealed ? details.answerMedia : [])).first(where: { $0.kind == .sound }
      )
    {
      context.notice = absence(of: missing, isRevealed: isRevealed)
    }
    context.requests.append(.sound(own ?? speech(for: card, isRevealed: isRevealed), isAsked: true))
  }

  /// Does what `autoplay` says for a side that has just come into sight.
  func autoplay(_ card: FlashCard, isBack: Bool) {
    let mode = context.settings(for: card.deck).autoplay
    guard mode != .off, mode == .speech || card.challenge.hasDetails else { return }
    var sound = ownSound(of: card, isBack: isBack)
    let isForeignSide = isBack == card.challenge.isReversed
    if sound == nil, mode == .speech, isForeignSide, ownSound(of: card, isBack: !isBack) == nil {
      sound = speech(for: card, isRevealed: isBack)
    }
    guard let sound else { return }
    context.requests.append(.sound(sound, isAsked: false))
    hasAutoplayed = true
  }

  /// For a card that comes into sight open: the first of its sides that has a sound.
  func autoplayWhole(_ card: FlashCard) {
    let before = context.requests.count
    for isBack in [false, true] where context.requests.count == before { autoplay(card, isBack: isBack) }
  }

  func hush() {
    if exchange(&hasAutoplayed, with: false) { context.requests.append(.hush) }
  }

  func openMedia(of card: FlashCard, isRevealed: Bool) {
    let challenge = shown(card)
    let media = (isRevealed ? challenge.backMedia : []) + challenge.details.questionMedia
    guard let first = media.first(where: { $0.kind == .picture }) ?? media.first else {
      let hasNone = challenge.media.isEmpty
      context.notice =
        hasNone ? "This card has no picture or sound." : "Reveal the answer first, to open its picture or sound."
      return
    }
    if first.isOnWeb { return context.requests.append(.open(first.name.printable)) }
    if first.isMasked, let picture = context.library.media.picture(first) {
      context.easel.errand = .copy(picture, path: context.library.media.maskedCopy)
      context.notice = context.easel.absence
      return
    }
    guard !first.isMasked, let path = context.library.media.locate(first) else {
      context.notice = absence(of: first, isRevealed: isRevealed)
      return
    }
    if first.kind == .sound
      ? context.library.media.sound(first) != nil : Self.viewableSuffixes.contains(Path.suffix(of: path))
    {
      context.requests.append(.open(path))
    } else {
      context.notice = "\(first.name) is not a picture or a sound."
    }
  }

  /// Opens the pictures of the side in sight over the tab, and says whether it has any.
  @discardableResult
  func zoom(_ card: FlashCard, isRevealed: Bool) -> Bool {
    guard let pictures = PicturePanel(context, card: card, isRevealed: isRevealed) else { return false }
    context.navigation.open(pictures)
    return true
  }

  func zoomBindings(for card: FlashCard, isRevealed: Bool) -> [Binding] {
    let media = isRevealed ? shown(card).media : card.challenge.details.questionMedia
    guard media.contains(where: { $0.kind == .picture && !$0.isOnWeb }) else { return [] }
    return [
      Binding(.zoom, "zoom", help: "Fill the window with its picture", gesture: "right-drag outwards", rank: 2) {
        [self] in
        if !zoom(card, isRevealed: isRevealed) { context.notice = "Its picture is missing." }
      }
    ]
  }

  /// Its files that are there, or failing those what it asks to have spoken. Folded extras wait to be asked.
  private func ownSound(of card: FlashCard, isBack: Bool) -> Sound? {
    let details = shown(card).details
    let media =
      isBack ? details.answerMedia + details.extras.filter { !$0.isFolded }.flatMap(\.media) : details.questionMedia
    let paths = media.filter { $0.kind == .sound }.compactMap(context.library.media.sound)
    guard paths.isEmpty else { return .play(paths) }
    return (isBack ? details.answerSpeech : details.questionSpeech).map(Speech.init).map {
      .speak($0.text, voice: $0.voice)
    }
  }

  private func speech(for card: FlashCard, isRevealed: Bool) -> Sound {
    let chosen = context.settings(for: card.deck).language.nonEmpty
    let speech = Speech(
      card, isRevealed: isRevealed, chosen: chosen, languages: context.library.cards.languages(of: card))
    return .speak(speech.text, voice: speech.voice)
  }

  /// A file's name may give the answer away.
  private func absence(of media: Media, isRevealed: Bool) -> String {
    if media.isOnWeb { return "Its sound is on the web, and is never fetched." }
    let name = isRevealed ? media.name : media.kind == .sound ? "Its sound" : "Its picture"
    let isOtherFile = media.kind == .sound && context.library.media.locate(media) != nil
    return isOtherFile ? "\(name) is some other kind of file, and is not played." : "\(name) is missing."
  }
}
