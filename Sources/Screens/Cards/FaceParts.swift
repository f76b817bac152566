import Content
import Learning
import PaintJobs
import UnicodeText

/// What one side of a card shows, for the painter to lay out.
struct FaceParts {
  /// A longer card is read in cells.
  private static let mostBytes: Int = 40_000

  private(set) var parts: [Face.Part] = []
  /// The part that revealing or unfolding must bring into sight.
  private(set) var anchor: Int = 0
  private let request: CardFace.Request

  init?(_ request: CardFace.Request, isRevealed: Bool) {
    self.request = request
    let challenge = request.challenge
    guard challenge.byteCount <= Self.mostBytes else { return nil }
    let media = request.media(isRevealed: isRevealed)
    let pronunciation = StyledText(request.pronunciation ?? "")
    add(StyledText(challenge.details.context ?? ""), as: .caption)
    add(request.question(isRevealed: isRevealed), as: .question)
    if request.pronouncesOnFront { add(pronunciation, as: .pronunciation) }
    add(media.question, as: .question, isNamed: isRevealed)
    if parts.isEmpty, challenge.details.questionSpeech != nil { add(StyledText("♪"), as: .question) }
    guard isRevealed else { return }
    let followsAnswer = challenge.isReversed && !request.pronouncesOnFront
    if !request.pronouncesOnFront, !followsAnswer { add(pronunciation, as: .pronunciation) }
    if !challenge.answer.isEmpty || !media.answer.isEmpty { anchor = parts.count }
    // An occlusion's answer is in its picture, which its remarks must not shrink.
    add(challenge.answer, as: challenge.isOcclusion ? .extra : .answer)
    if followsAnswer { add(pronunciation, as: .pronunciation) }
    add(media.answer, as: .answer, isNamed: true)
    addExtras()
  }

  private mutating func addExtras() {
    let all = request.challenge.extras
    var hasUnfolded = false
    for extra in all where !extra.isFolded || request.isUnfolded {
      if extra.isFolded, !exchange(&hasUnfolded, with: true) { anchor = parts.count + (extra.label == nil ? 0 : 1) }
      add(extra.label ?? StyledText(), as: .caption)
      add(extra.text, as: .extra)
      add(extra.shownMedia, as: .extra, isNamed: true)
    }
    if !request.isUnfolded, let line = all.foldedLine(keys: request.keys) { add(StyledText(line), as: .caption) }
  }

  private mutating func add(_ text: StyledText, as role: Face.Role) {
    if !text.isEmpty { parts.append(Face.Part(role, .text(text))) }
  }

  private mutating func add(_ media: [Media], as role: Face.Role, isNamed: Bool) {
    for item in media.prefix(CardAssets.mostMedia) {
      guard let picture = request.pictures[item] else {
        // A sound that is the whole question is what the card shows.
        add(
          StyledText(item.caption(isNamed: isNamed, keys: request.keys)),
          as: parts.isEmpty && !isNamed && item.kind == .sound ? role : .caption)
        continue
      }
      parts.append(Face.Part(role, .picture(picture)))
    }
  }
}
