import Canvas
import Gestures
import Learning

/// The card's recognisers, composed.
enum CardGesture {
  /// The width in points that the sideways distances are given for.
  private static let nominalWidth: Double = 320
  private static let sidewaysDistance: Double = 100
  private static let tickleDistance: Double = 25
  /// The distance of a swipe up or down, in half rows, whatever the card's size.
  private static let uprightDistance: Double = 8
  private static let turningAngle: Double = .pi / 3

  /// `grades` are the labels on the card, which a tap chooses instead of hiding the answer. The sideways distances go
  /// by `width`.
  static func make(card: Rect, width: Int, tray: Rect, grades: [(grade: Grade, frame: Rect)], remembersRight: Bool)
    -> any Gesture<CardAction>
  {
    let width = Double(width)
    let threshold = Point(x: width * sidewaysDistance / nominalWidth, y: uprightDistance)
    let sideways = Swipe<CardAction>(
      threshold: threshold,
      actions: [
        .left: .perform(.grade(remembersRight ? .again : .good)),
        .right: .perform(.grade(remembersRight ? .good : .again)),
      ])
    let upright = Swipe<CardAction>(
      threshold: threshold, actions: [.up: .perform(.grade(.easy)), .down: .perform(.later)])
    let tickle = Tickle(leastTravel: width * tickleDistance / nominalWidth).onEnded(CardAction.tickle)
    let hold = LongPress().onChange { _, _ -> CardAction? in nil }
    // A lifted card is on its way to the tray, so up and down no longer count, while left and right still do.
    let swipes = simultaneous(exclusive(hold, upright.gesture), sideways.gesture).requiring(toFail: tickle)
    let dragging = drag { sideways.action(at: $0) ?? upright.action(at: $0) }
    return exclusive(twoFingered(card: card), tap(grades: grades), simultaneous(carry(to: tray), dragging, swipes))
  }

  static func twoFingered(card: Rect) -> any Gesture<CardAction> {
    let center = Point(x: Double(card.x) + Double(card.width) / 2, y: Double(card.y * 2 + card.height))
    let pinch = Pinch(center: center).onChange { state, pinch -> CardAction? in
      guard state != .failed else { return nil }
      return .pinch(state == .cancelled ? 1 : pinch.scale, isFinal: state.isFinal)
    }
    let rotation = Rotation(center: center, leastRadius: 6).onChange { state, rotation -> CardAction? in
      if state == .ended, abs(rotation.angle) > turningAngle { return .perform(.turn) }
      return state.isActive ? .rotate(rotation.angle) : .endRotation
    }
    return simultaneous(rotation, pinch)
  }

  private static func tap(grades: [(grade: Grade, frame: Rect)]) -> any Gesture<CardAction> {
    Tap().onChange { state, tap -> CardAction? in
      guard state == .ended else { return nil }
      guard let label = grades.first(where: { $0.frame.contains(tap.position) }) else { return .tap }
      return .perform(.grade(label.grade))
    }
  }

  /// Moves the card. `swipe` says what letting go at a translation would do.
  private static func drag(swipe: @escaping (Point) -> CardAction?) -> any Gesture<CardAction> {
    Drag().onChange { state, drag -> CardAction? in
      switch state {
      case .began, .changed:
        guard case .perform(let pending) = swipe(drag.translation) else { return .drag(drag.translation, pending: nil) }
        return .drag(drag.translation, pending: pending)
      case .ended: return .release(velocity: drag.velocity)
      case .possible, .cancelled: return .release(velocity: .zero)
      case .failed: return nil
      }
    }
  }

  /// A long press lifts the card, which can then be dropped in the tray.
  private static func carry(to tray: Rect) -> any Gesture<CardAction> {
    let lift = LongPress().onChange { state, _ -> CardAction? in state == .failed ? nil : .lift(state.isActive) }
    let drop = Drag().onChange { state, drag -> CardAction? in
      let isOverTray = tray.contains(drag.position)
      if state == .ended, isOverTray { return .perform(.setAside) }
      return .hover(isOverTray: state.isActive && isOverTray)
    }
    return lift.sequenced(before: drop)
  }
}
