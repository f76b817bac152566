import Canvas
import Gestures
import Learning
import Platform

/// How the stack looks and moves: the top card, those under it, and those on their way out.
final class CardStack {
  private struct Departure {
    var sprite: CardSprite
    var motion: CardMotion
  }

  /// All that one frame of the stack shows.
  private struct Picture: Equatable {
    var under: [CardSprite] = []
    var top: CardSprite?
    var leaving: [CardSprite] = []
    /// Whether the pointer is over the tray, while there is one.
    var tray: Bool?
  }

  private let context: Context
  private var faces: [CardFace] = []
  private var departures: [Departure] = []
  /// From 1 to 0 as the stack slides up a place.
  private var slide: Spring = Spring(0)
  private var reveal: Spring = Spring(0)
  private var scroll: Int = 0
  var motion: CardMotion = CardMotion()
  var stamp: String?
  var tray: Bool?
  /// The space that the stack was last laid out in.
  var area: Rect = Rect(y: 1, width: 80, height: 22)

  init(_ context: Context) { self.context = context }

  var isRevealed: Bool { reveal.target == 1 }
  var animationEnd: Double { departures.reduce(max(motion.end, slide.end, reveal.end)) { max($0, $1.motion.end) } }
  var layout: LearnLayout { LearnLayout(area: area, card: topFace?.size ?? Rect(width: 0, height: 0)) }

  private var topFace: CardFace? {
    let sizes = LearnLayout.sizes(in: area, scale: context.settings.cardScale)
    return context.store.card.map { face(of: $0, least: sizes.least, most: sizes.most) }
  }

  /// The top card in its place.
  var restingSprite: CardSprite? {
    guard let face = topFace, let card = context.store.card else { return nil }
    var sprite = CardSprite(face, in: LearnLayout(area: area, card: face.size).card)
    (sprite.reveal, sprite.scroll) = (reveal.value(at: context.time).clamped(to: 0...1), scroll)
    sprite.badge =
      context.store.round.isCram ? "" : card.schedule.isNew ? "New" : card.schedule.lastWasMiss ? "Missed" : ""
    if isRevealed || sprite.reveal > 0, !context.store.round.isCram {
      let intervals = context.store.intervals
      sprite.outcomes = [(Grade.good, "← Good"), (.easy, "Easy"), (.hard, "Hard"), (.again, "Again →")].map {
        grade, label in
        CardSprite.Outcome(grade: grade, label: label, interval: Self.describe(days: intervals[grade] ?? 0))
      }
    }
    return sprite
  }

  func toggleAnswer() {
    reveal.move(to: isRevealed ? 0 : 1, at: context.time, duration: context.duration(0.22), precision: 0.03)
    // A long question scrolls up to let its answer be seen.
    guard isRevealed, let sprite = restingSprite else {
      scroll = 0
      return
    }
    scroll = min(sprite.overflow(isRevealed: true), max(0, sprite.face.front.count - 2))
  }

  func scroll(by step: Int) -> Bool {
    guard let overflow = restingSprite?.overflow(isRevealed: isRevealed),
      (0...overflow).contains(min(scroll, overflow) + step)
    else { return false }
    scroll = min(scroll, overflow) + step
    return true
  }

  func settle(velocity: Point) {
    let card = layout.card
    let room = Point(x: Double(card.x - area.x), y: Double(min(card.y - area.y, area.maxY - card.maxY) * 2))
    motion.settle(velocity: velocity, room: room, at: context.time, duration: context.duration(0.3))
    stamp = nil
  }

  /// Starts afresh for a new top card.
  func reset() {
    (motion, reveal, scroll, stamp, tray) = (CardMotion(), Spring(0), 0, nil, nil)
  }

  /// Flies a snapshot of the card that has just been answered off, and slides the rest up.
  func discard(_ sprite: CardSprite, towards direction: DiscardedDirection, velocity: Point) {
    var departure = Departure(sprite: sprite, motion: motion)
    reset()
    guard !context.settings.reducesMotion else { return }
    departure.motion.fly(direction, velocity: velocity, distance: exitDistance(of: sprite), at: context.time)
    departures = departures.suffix(2) + [departure]
    slide = Spring(1)
    slide.move(to: 0, at: context.time, duration: 0.25, precision: 0.03)
  }

  func bringBack(from direction: DiscardedDirection) {
    reset()
    departures = []
    guard let sprite = restingSprite else { return }
    motion = CardMotion(
      returningFrom: direction, distance: exitDistance(of: sprite), at: context.time, duration: context.duration(0.25))
  }

  func layOut(scene: inout Scene) {
    let (time, theme, tilts, layout) = (context.time, scene.theme, !context.settings.reducesMotion, layout)
    departures.removeAll { $0.motion.end <= time }
    var picture = Picture(tray: tray)
    picture.leaving = departures.reversed().map { departure in
      var sprite = departure.sprite
      departure.motion.pose(&sprite, at: time, tilts: tilts)
      return sprite
    }
    if var top = restingSprite {
      let (rest, lag) = (top.box, slide.value(at: time))
      func sink(_ sprite: inout CardSprite, by level: Double) {
        sprite.box = sprite.box.moved(x: 0, y: level * layout.stackStep)
        sprite.box.width -= 4 * level
        sprite.opacity = 1 - 0.28 * min(level, 1) - 0.34 * max(0, level - 1)
      }
      sink(&top, by: lag)
      motion.pose(&top, at: time, tilts: tilts)
      (top.stamp, top.castsShadow) = (stamp, true)
      picture.top = top
      let next = context.store.nextCard.map { face(of: $0, least: top.face.size, most: top.face.size) }
      for level in context.store.round.queue.indices.prefix(3).dropFirst().reversed() {
        var sprite = CardSprite(next ?? top.face, in: layout.card)
        sink(&sprite, by: Double(level) + lag)
        sprite.isUncovered = level == 1 && lag == 0 && top.box != rest
        picture.under.append(sprite)
      }
    }
    guard picture != Picture() else { return }
    scene.add("card", in: area, model: context.store.card?.id, state: picture, floats: true) { grid in
      for sprite in picture.under { Self.drawUnder(sprite, on: &grid, theme: theme) }
      for sprite in (picture.top.map { [$0] } ?? []) + picture.leaving { sprite.draw(on: &grid, theme: theme) }
      guard let isOver = picture.tray else { return }
      grid.fill(layout.tray, with: (isOver ? theme.focus.background : theme.band) ?? theme.page)
      grid.frame(layout.tray, isOver ? theme.focus : theme.accent)
      grid.draw(
        isOver ? "✓ Set aside" : "Set aside", in: layout.tray.row(1), .center,
        (isOver ? theme.focus : theme.accent).adding(.bold))
    }
  }

  private static func drawUnder(_ sprite: CardSprite, on grid: inout Grid, theme: Theme) {
    let color = theme.hasShades ? theme.card(opacity: sprite.opacity) : theme.page
    if theme.hasShades {
      grid.fill(sprite.box, with: color, isCoarse: false)
    } else {
      grid.fill(sprite.box.rect, with: color)
      grid.frame(sprite.box.rect, Style(theme.card()))
    }
    guard sprite.isUncovered else { return }
    sprite.drawText(
      on: &grid, over: color, ink: { _ in theme.hasShades ? theme.ink(on: color, opacity: 0.8) : theme.text },
      theme: theme)
  }

  private func exitDistance(of sprite: CardSprite) -> Point {
    Point(x: (Double(area.width) + sprite.box.width) / 2 + 4, y: Double(area.height) + sprite.box.height / 2 + 4)
  }

  /// Laying text out is the dear part of a frame, so the last few faces are kept.
  private func face(of card: FlashCard, least: Rect, most: Rect) -> CardFace {
    let request = CardFace.Request(card, least: least, most: most, context: context)
    if let known = faces.first(where: { $0.request == request }) { return known }
    let face = CardFace(card, request, library: context.library)
    faces = [face] + faces.prefix(3)
    return face
  }

  private static func describe(days: Int) -> String {
    switch days {
    case 0: "today"
    case ..<60: "\(days)d"
    case ..<365: Setting.text((Double(days) / 3.04).rounded() / 10) + "mo"
    default: Setting.text((Double(days) / 36.5).rounded() / 10) + "y"
    }
  }
}
