import Content
import Learning
import PaintJobs
import Platform
import UnicodeText

/// Decides what a card shows under its deck's settings, and opens its pictures and sounds.
final class CardMedia {
  /// The only kinds of picture that are passed to the desktop, so that a deck cannot get a file run by calling it one.
  private static let viewableSuffixes: Set<String> = Media.pictureSuffixes.union(["pdf"])

  private unowned let context: Context

  init(_ context: Context) { self.context = context }

  /// Whether the pronunciation is shown with the question. On an answer-first card it belongs to the answer, so it is
  /// shown early only if the card is to be written.
  func pronouncesOnFront(_ card: FlashCard) -> Bool {
    card.challenge.isWritten || (context.settings(for: card.deck).pronouncesOnFront && !card.challenge.isReversed)
  }

  /// Whether the front hides furigana, which count as a pronunciation. For an Anki card, its template has decided that.
  func hidesFurigana(_ card: FlashCard) -> Bool {
    card.challenge.question.has(.furigana) && !context.settings(for: card.deck).pronouncesOnFront
      && ![.ankiNotes, .stored, .apkg].contains(card.origin.format)
  }

  /// Returns the card's challenge without the extras that its deck has turned off.
  func shown(_ card: FlashCard) -> Challenge {
    var challenge = card.challenge
    if !challenge.extras.isEmpty {
      challenge.details.extras =
        challenge.extras.filter { !context.settings(for: card.deck).hides($0) }.mergingContinuations
    }
    return challenge
  }

  /// Returns the media of the side in sight, in page order. On the back, an occlusion's picture has the back's masks.
  func inSight(of card: FlashCard, isRevealed: Bool) -> [Media] {
    let challenge = shown(card)
    return isRevealed
      ? challenge.question.media.filter { !$0.isMasked } + challenge.backMedia : challenge.asked.media
  }

  func openMedia(of card: FlashCard, isRevealed: Bool, inView path: String?) {
    let challenge = shown(card)
    let media = (isRevealed ? challenge.backMedia : []) + challenge.question.media
    let inView = path.flatMap { path in media.first { context.library.media.locate($0) == path } }
    guard let first = inView ?? media.first(where: { $0.kind == .picture }) ?? media.first else {
      let hasNone = challenge.media.isEmpty
      context.notice =
        hasNone ? "This card has no picture or sound." : "Reveal the answer first, to open its picture or sound."
      return
    }
    if first.isOnWeb { return context.requests.append(.open(first.name.printable)) }
    if first.isMasked, let picture = context.library.media.picture(first) {
      let path = context.library.media.maskedCopy
      context.paintQueue.send(.copy(picture, path: path)) { [context] painting in
        if let trouble = painting.trouble { context.notice = trouble } else { context.requests.append(.open(path)) }
      }
      context.notice = context.paintQueue.absence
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
  func zoom(_ card: FlashCard, isRevealed: Bool, inView path: String?) -> Bool {
    guard let pictures = PicturePanel(context, card: card, isRevealed: isRevealed, inView: path) else { return false }
    context.navigation.open(pictures)
    return true
  }

  func zoomBindings(for card: FlashCard, isRevealed: Bool, inView path: String? = nil) -> [Binding] {
    let media = inSight(of: card, isRevealed: isRevealed)
    guard media.contains(where: { $0.kind == .picture && !$0.isOnWeb }) else { return [] }
    return [
      Binding(.zoom, "zoom", help: "Fill the window with its picture", gesture: "right-drag outwards", rank: 2) {
        [self] in
        if !zoom(card, isRevealed: isRevealed, inView: path) { context.notice = "Its picture is missing." }
      }
    ]
  }

  /// Returns the message for media that cannot be opened. The file is named only after the reveal, since its name may
  /// give the answer away.
  func absence(of media: Media, isRevealed: Bool) -> String {
    if media.isOnWeb { return "Its sound is on the web, and is never fetched." }
    let name = isRevealed ? media.name : media.kind == .sound ? "Its sound" : "Its picture"
    let isOtherFile = media.kind == .sound && context.library.media.locate(media) != nil
    return isOtherFile ? "\(name) is some other kind of file, and is not played." : "\(name) is missing."
  }
}
