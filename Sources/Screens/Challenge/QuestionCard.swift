import Canvas
import Learning
import Platform

/// A quiz question drawn on a card, which scrolls if the question is long.
struct QuestionCard {
  private let still: StillCard
  private let prompt: Prompt

  init(_ card: FlashCard, prompt: Prompt, context: Context) {
    self.prompt = prompt
    // The answer and the extras are removed, or they would count towards the card's size.
    var front = card
    if prompt == .written { front.challenge = card.challenge.hidingWordToWrite }
    front.challenge.answer = .init()
    front.challenge.details.extras = []
    still = StillCard(front, isRevealed: false, context: context)
    context.sounds.stopSound()
    context.sounds.autoplay(card, isBack: false)
  }

  /// Whether the card has large characters or a picture.
  var wantsRoom: Bool { still.wantsRoom }

  var scroll: ScrollOffset {
    get { still.scroll }
    nonmutating set { still.scroll = newValue }
  }

  func fits(in area: Rect, reserving reserved: Int) -> Bool {
    let face = face(in: area, reserving: reserved, isAnswered: false)
    return CardSprite(face, in: face.size).overflow(isRevealed: false) == 0
  }

  /// Puts the card at the top of `area`, leaving at least `reserved` rows. Returns the space below it.
  func layOut(in area: Rect, reserving reserved: Int, isAnswered: Bool, scene: inout Scene) -> Rect {
    let face = face(in: area, reserving: reserved, isAnswered: isAnswered)
    let spareRows = area.height - reserved - face.size.height
    let top = spareRows.clamped(to: 0...(area.height / 3)) / 2
    let frame = area.row(top, height: face.size.height).centered(width: face.size.width)
    still.layOut(face, named: "question", in: frame, within: area, scene: &scene)
    return area.dropping(rows: top + frame.height)
  }

  private func face(in area: Rect, reserving reserved: Int, isAnswered: Bool) -> CardFace {
    let most = Rect(width: area.width - 2, height: max(3, area.height - reserved))
    let least = Rect(width: 48, height: area.height >= 26 ? 9 : 7).intersection(most)
    let roomy = Rect(width: max(64, area.width * 3 / 5) / 2 * 2, height: max(11, area.height / 2))
    return still.face(sizes: CardFace.Sizes(least: least, roomy: roomy, most: most)) { request in
      request.challenge = prompt.presenter.face(of: request.challenge, in: area)
      if isAnswered { (request.pronouncesOnFront, request.hidesFurigana) = (true, false) }
    }
  }
}
