import Canvas
import Gestures
import Keymap
import Learning
import Platform

/// How the stack looks and moves: the top card, those under it, and those on their way out.
final class CardStack {
  /// An answered card on its way out of the window.
  private struct Departure {
    var sprite: CardSprite
    var motion: CardMotion
  }

  private static let visibleCards: Int = 3
  /// How far each lower card sticks out in pixels, in half rows. Its edge can be thinner there than in cells.
  private static let paintedStep: Double = 1.2
  private static let leastWidthForFourGrades: Int = 28
  private static let mostDepartures: Int = 3

  let pile: any Pile
  private let context: Context
  private let studio: Studio
  private var departures: [Departure] = []
  /// Goes from 1 to 0 as the stack slides up a place.
  private var slide: Spring = Spring(0)
  private var reveal: Spring = Spring(0)
  /// The rows that the top card is scrolled, counted from where its answer, or else its top, is in sight.
  private var scroll: Int = 0
  /// The top card's scroll range and picture in the last frame; nil if the card has changed since.
  private var view: Studio.View?
  /// How many of the top card's gaps hints have filled.
  private(set) var uncovered: Int = 0
  /// The top card as the last frame had it.
  private(set) var shownTop: CardSprite?
  /// Whether the top card's folded extras have been asked for.
  private(set) var isUnfolded: Bool = false
  var motion: CardMotion = CardMotion()
  /// Whether cards lie with their answers showing, as in a lesson.
  var isOpen: Bool = false
  var stamp: String?
  var tray: Tray = .hidden
  /// The space that the stack was last laid out in.
  var area: Rect = Rect(y: 1, width: 80, height: 22)
  /// `area` before the presenter's rows were taken from it.
  var tab: Rect = Rect(y: 1, width: 80, height: 22)
  var instructionRows: Int = 2

  init(_ context: Context, pile: any Pile) {
    (self.context, self.pile) = (context, pile)
    studio = Studio(context)
  }

  var isRevealed: Bool { isOpen || reveal.target == 1 }
  var pictureInView: String? { view?.picture }
  var layout: LearnLayout { layout(round: topFace?.size ?? Rect(width: 0, height: 0)) }

  var animationEnd: Double {
    let lastDeparture = departures.lazy.map(\.motion.end).max() ?? -.infinity
    return max(motion.end, slide.end, reveal.end, lastDeparture)
  }

  private var sizes: CardFace.Sizes {
    LearnLayout.sizes(in: area, instructionRows: instructionRows, scale: context.settings.cardScale)
  }
  private var topFace: CardFace? { pile.card.map { face(of: $0, sizes: sizes, isTop: true) } }

  /// The top card in its place.
  var restingSprite: CardSprite? {
    guard let face = topFace, let card = pile.card else { return nil }
    var sprite = CardSprite(face, in: layout(round: face.size).card)
    sprite.reveal = isOpen ? 1 : reveal.value(at: context.time).clamped(to: 0...1)
    sprite.scroll = scroll
    sprite.isRevealed = isRevealed
    sprite.badge = pile.badge(of: card, isOpen: isOpen)
    // In pixels the back is painted in advance, so the grades are needed before the reveal.
    if !pile.outcomes.isEmpty, !isOpen, isRevealed || sprite.reveal > 0 || context.pixels != nil {
      sprite.outcomes = outcomes(width: sprite.footerWidth)
    }
    return sprite
  }

  func load() { studio.load([pile.card, pile.nextCard]) }

  func toggleAnswer() {
    reveal.move(to: isRevealed ? 0 : 1, at: context.time, duration: context.duration(0.22), precision: 0.03)
    (scroll, view) = (0, nil)
  }

  func toggleExtras() { (isUnfolded, scroll, view) = (!isUnfolded, 0, nil) }

  func uncoverGap() { (uncovered, scroll, view) = (uncovered + 1, 0, nil) }

  func scroll(by step: Int) -> Bool {
    guard let range = view?.scrolls ?? restingSprite?.scrolls else { return false }
    let next = scroll.clamped(to: range) + step
    if range.contains(next) { scroll = next }
    return range.contains(next)
  }

  func release(velocity: Point) {
    let card = layout.card
    let spareRows = min(card.y - area.y, area.maxY - card.maxY)
    let room = Point(x: Double(card.x - area.x), y: Double(spareRows * 2))
    motion.release(velocity: velocity, room: room, at: context.time, duration: context.duration(0.3))
    stamp = nil
  }

  /// Starts afresh for a new top card.
  func reset() {
    motion = CardMotion()
    reveal = Spring(0)
    (scroll, view, uncovered) = (0, nil, 0)
    shownTop = nil
    isUnfolded = false
    stamp = nil
    tray = .hidden
  }

  /// Flies a snapshot of the card that has just been answered off, and slides the rest up.
  func discard(_ sprite: CardSprite, towards direction: DiscardedDirection, velocity: Point) {
    var departure = Departure(sprite: sprite, motion: motion)
    if let shownTop { (departure.sprite.parts, departure.sprite.bitmap) = (shownTop.parts, shownTop.bitmap) }
    reset()
    guard !context.settings.reducesMotion, context.pixels?.pace != .stands || departure.sprite.bitmap == nil else {
      return
    }
    departure.motion.fly(direction, velocity: velocity, distance: exitDistance(of: sprite), at: context.time)
    departures = departures.suffix(Self.mostDepartures - 1) + [departure]
    guard context.pixels?.pace != .slides else { return }
    slide = Spring(1)
    slide.move(to: 0, at: context.time, duration: 0.25, precision: 0.03)
  }

  func bringBack(from direction: DiscardedDirection) {
    reset()
    departures = []
    guard let sprite = restingSprite, context.pixels?.pace != .stands else { return }
    let distance = exitDistance(of: sprite)
    motion = CardMotion(
      returningFrom: direction, distance: distance, at: context.time, duration: context.duration(0.25))
  }

  func layOut(scene: inout Scene) {
    let layout = layout
    departures.removeAll { $0.motion.end <= context.time }
    var picture = StackPicture(leaving: departures.reversed().map { posed($0.sprite, by: $0.motion) })
    var isMoving = context.time < animationEnd
    if let resting = restingSprite, let card = pile.card {
      let lag = slide.value(at: context.time)
      let step = scene.pixels == nil ? layout.stackStep : min(layout.stackStep, Self.paintedStep)
      var top = posed(resting.sunk(by: lag, step: step), by: motion)
      let hasMoved = top.box != resting.box
      isMoving = isMoving || hasMoved
      (top.stamp, top.isStampOnRight, top.castsShadow) = (stamp, top.box.centerX <= resting.box.centerX, true)
      // A terminal that cannot move an image has the card moved in cells.
      let screen = scene.pixels?.pace == .stands && (hasMoved || !departures.isEmpty) ? nil : scene.pixels
      view = studio.attachBitmap(&top, of: card, on: screen)
      shownTop = top
      picture.top = top
      picture.under = sprites(under: top, layout: layout, lag: lag, hasTopMoved: hasMoved, on: screen)
      paintAhead(after: top, on: scene.pixels)
    }
    guard !picture.isEmpty else { return }
    let screen = picture.isPainted ? scene.pixels : nil
    scene.add("card", in: area, model: pile.card?.id, state: picture, floats: true) { [theme = scene.theme] in
      if screen == nil { picture.draw(theme: theme, on: &$0) }
    }
    if let screen { scene.show(picture.images(on: screen), in: area, isMoving: isMoving) }
    tray.layOut(in: layout.tray, scene: &scene)
  }

  /// Asks the painter in advance for the next card as it will lie on top, and for what a drag will need.
  private func paintAhead(after top: CardSprite, on screen: Graphics.Display?) {
    if var next = nextSprite(sizes: sizes) { studio.attachBitmapAhead(&next, on: screen) }
    guard let screen else { return }
    for grade in [Grade.good, .again] { studio.stamp(pile.stamp(for: .grade(grade), isOpen: isOpen), on: screen) }
    var top = top
    if screen.pace == .stands { studio.addParts(to: &top, isAhead: true) }
  }

  private func nextSprite(sizes: CardFace.Sizes) -> CardSprite? {
    pile.nextCard.map { card in
      let face = face(of: card, sizes: sizes)
      var sprite = CardSprite(face, in: layout(round: face.size).card)
      sprite.badge = pile.badge(of: card, isOpen: isOpen)
      return sprite
    }
  }

  private func layout(round card: Rect) -> LearnLayout {
    LearnLayout(area: area, instructionRows: instructionRows, card: card)
  }

  private func posed(_ sprite: CardSprite, by motion: CardMotion) -> CardSprite {
    var sprite = sprite
    motion.pose(&sprite, at: context.time, tilts: !context.settings.reducesMotion)
    return sprite
  }

  /// Returns the cards under the top one, from the bottom up and at its size. The uppermost shows the next card's face
  /// while the top card is moved off it.
  private func sprites(
    under top: CardSprite, layout: LearnLayout, lag: Double, hasTopMoved: Bool, on screen: Graphics.Display?
  ) -> [CardSprite] {
    let count = min(pile.count, Self.visibleCards)
    return (0..<count).dropFirst().reversed().map { level in
      var sprite = CardSprite(top.face, in: layout.card)
      if level == 1, lag == 0, hasTopMoved, let next = nextSprite(sizes: CardFace.Sizes(exactly: top.face.size)) {
        sprite = next
        studio.attachBitmapAhead(&sprite, on: top.bitmap == nil ? nil : screen)
        sprite.isUncovered = true
        if sprite.bitmap == nil { sprite.badge = "" }
      }
      guard top.bitmap != nil else { return sprite.sunk(by: Double(level) + lag, step: layout.stackStep) }
      // In pixels the lower cards do not slide up, which spares the terminal two images a frame.
      sprite.bitmap = sprite.bitmap ?? context.paintQueue.blank
      return sprite.sunk(by: Double(level), step: min(layout.stackStep, Self.paintedStep))
    }
  }

  /// Returns the grades' labels, each on the side of the card that its swipe goes to, with its key if there is room.
  private func outcomes(width: Int) -> [CardSprite.Outcome] {
    let waits = pile.outcomes
    let all: [(Grade, Action)] = [(.easy, .easy), (.good, .good), (.hard, .hard), (.again, .again)]
    let grades = all.filter { width >= Self.leastWidthForFourGrades || $0.0 == .good || $0.0 == .again }
    let keys = grades.map { context.keys.keys(of: $1).first { $0 != .left && $0 != .right }?.name ?? "" }
    let hasRoom = zip(grades, keys).reduce(0) { $0 + $1.0.0.title.cellWidth + $1.1.cellWidth + 2 } <= width
    let outcomes = zip(grades.map(\.0), keys).map { grade, key in
      CardSprite.Outcome(
        grade: grade, key: key, label: hasRoom ? "\(key) \(grade.title)" : grade.title,
        interval: waits[grade]?.label ?? "")
    }
    return context.settings.remembersRight ? outcomes.reversed() : outcomes
  }

  private func exitDistance(of sprite: CardSprite) -> Point {
    Point(x: (Double(area.width) + sprite.box.width) / 2 + 4, y: Double(area.height) + sprite.box.height / 2 + 4)
  }

  private func face(of card: FlashCard, sizes: CardFace.Sizes, isTop: Bool = false) -> CardFace {
    var request = studio.request(for: card, sizes: sizes)
    request.hasGrades = !isOpen
    if isTop { (request.isUnfolded, request.uncovered) = (isUnfolded, uncovered) }
    if isOpen { request.teach() }
    request.challenge = pile.face(request.challenge, of: card, isOpen: isOpen, in: tab)
    return studio.face(for: request)
  }
}
