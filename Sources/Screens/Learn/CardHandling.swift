import Canvas
import Gestures
import Learning
import Platform

/// Moves the top card under a press, and passes on what the press comes to mean.
final class CardHandling {
  /// What is known of the press that is on the card.
  private struct Press {
    /// Whether the press has already asked for a hint or performed an action, after which it can do no more.
    var isSpent: Bool = false
    var isLifted: Bool = false
    var velocity: Point = .zero
  }

  static let cardScales: ClosedRange<Double> = 0.5...3
  /// A pinch outwards by this much opens a card's picture, if it has one.
  private static let zoomingScale: Double = 1.1
  private static let liftedScale: Double = 1.1
  /// How far the answer must have eased in before its grades take a tap. The second click of a double click must not
  /// land on a label that has yet to appear.
  private static let tappableReveal: Double = 0.9

  private let context: Context
  private let stack: CardStack
  private var press: Press = Press()
  var onTap: Command = {}
  var onTickle: Command = {}
  var perform: (LearningAction, _ velocity: Point) -> Void = { _, _ in }

  init(_ context: Context, stack: CardStack) {
    self.context = context
    self.stack = stack
  }

  func addTargets(for sprite: CardSprite, layout: LearnLayout, scene: inout Scene) {
    let showsGrades = stack.isRevealed && sprite.reveal > Self.tappableReveal
    let grades = showsGrades ? sprite.outcomeFrames(in: layout.card) : []
    // A pinch may start beside the card, on its way to the centre.
    scene.target(stack.area) { [self] in beginPress(CardGesture.twoFingered(card: layout.card)) }
    scene.target(layout.card) { [self] in
      beginPress(
        CardGesture.make(
          card: layout.card, width: sprite.face.gestureWidth, tray: layout.tray, grades: grades,
          remembersRight: context.settings.remembersRight))
    }
  }

  func resize(adding change: Double) {
    let scale = (context.settings.cardScale + change).clamped(to: Self.cardScales)
    context.set(.cardScale, to: Setting.text((scale * 100).rounded() / 100))
  }

  private func beginPress(_ gesture: any Gesture<CardAction>) -> any Gesture<Command> {
    press = Press()
    return gesture.map { action in { self.handle(action) } }
  }

  private func handle(_ action: CardAction) {
    switch action {
    case .tap: onTap()
    case .tickle:
      press.isSpent = true
      stack.stamp = nil
      onTickle()
    case .lift(let isLifted): lift(isLifted)
    case .drag(let translation, let pending):
      stack.motion.drag(to: amplified(translation), at: context.time)
      stack.stamp = stamp(for: pending)
    case .release(let velocity):
      press.velocity = amplified(velocity)
      stack.release(velocity: press.velocity)
    case .hover(let isOverTray):
      if stack.tray != .hidden { stack.tray = isOverTray ? .hovered : .shown }
      if isOverTray { stack.stamp = nil }
    case .perform(let action):
      guard !press.isSpent else { return }
      press.isSpent = true
      perform(action, press.velocity)
    case .pinch(let scale, let isFinal): pinch(to: scale, isFinal: isFinal)
    case .rotate(let angle): stack.motion.turn = Spring(angle)
    case .endRotation: straighten()
    }
  }

  private func amplified(_ movement: Point) -> Point { Point(x: movement.x * context.settings.dragGain, y: movement.y) }

  private func lift(_ isLifted: Bool) {
    press.isLifted = isLifted
    stack.tray = isLifted ? .shown : .hidden
    let scale = isLifted ? Self.liftedScale : 1
    stack.motion.scale.move(to: scale, at: context.time, duration: context.duration(0.2), bounce: 0.2, precision: 0.002)
  }

  private func pinch(to scale: Double, isFinal: Bool) {
    let current = context.settings.cardScale
    if isFinal {
      stack.motion.scale = Spring(1)
      guard !press.isSpent else { return }
      if scale > Self.zoomingScale, let card = stack.pile.card,
        context.media.zoom(card, isRevealed: stack.isRevealed, inView: stack.pictureInView)
      {
        return
      }
      resize(adding: current * (scale - 1))
    } else {
      let least = Self.cardScales.lowerBound / current
      let most = Self.cardScales.upperBound / current
      stack.motion.scale = Spring(scale.clamped(to: least...most))
    }
  }

  func straighten() {
    stack.motion.turn.move(to: 0, at: context.time, duration: context.duration(0.3), bounce: 0.2, precision: 0.004)
  }

  /// Returns the stamp for the dragged card, if letting go would do `pending`.
  private func stamp(for pending: LearningAction?) -> String? {
    guard let pending, !press.isSpent, stack.tray != .hovered else { return nil }
    // A lifted card is on its way to the tray, so swipes up and down do not count.
    if press.isLifted, !stack.isOpen, pending == .later || pending == .grade(.easy) { return nil }
    return stack.pile.stamp(for: pending, isOpen: stack.isOpen)
  }
}
