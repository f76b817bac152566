import Canvas
import Gestures
import Learning

/// What a press on the card means.
enum CardAction: Equatable {
  case tap, tickle
  case lift(Bool)
  /// `pending` is what letting go there would do.
  case drag(Point, pending: LearningAction?)
  case release(velocity: Point)
  case hover(isOverTray: Bool)
  case perform(LearningAction)
  case pinch(Double, isFinal: Bool)
  case rotate(Double)
  case endRotation
}

/// The card's recognisers, composed.
enum CardGesture {
  private static let turningAngle: Double = .pi / 3

  /// `grades` are the labels on the card, which a tap chooses instead of hiding the answer.
  static func make(card: Rect, tray: Rect, grades: [(grade: Grade, frame: Rect)] = []) -> any Gesture<CardAction> {
    let threshold = Point(x: Double(card.width) * 100 / 320, y: 8)
    let sideways = Swipe<CardAction>(
      threshold: threshold, actions: [.left: .perform(.grade(.good)), .right: .perform(.grade(.again))])
    let upright = Swipe<CardAction>(
      threshold: threshold, actions: [.up: .perform(.grade(.easy)), .down: .perform(.later)])
    let tickle = Tickle(leastTravel: Double(card.width) * 25 / 320).onEnded(CardAction.tickle)

    let lift = LongPress().onChange { state, _ -> CardAction? in state == .failed ? nil : .lift(state.isActive) }
    let drag = Drag().onChange { state, drag -> CardAction? in
      guard state.isActive else {
        return state == .failed ? nil : .release(velocity: state == .ended ? drag.velocity : .zero)
      }
      guard case .perform(let pending) = sideways.action(at: drag.translation) ?? upright.action(at: drag.translation)
      else {
        return .drag(drag.translation, pending: nil)
      }
      return .drag(drag.translation, pending: pending)
    }
    let toTray = Drag().onChange { state, drag -> CardAction? in
      let isOverTray = tray.contains(column: drag.position.column, row: drag.position.row)
      return state == .ended && isOverTray ? .perform(.setAside) : .hover(isOverTray: state.isActive && isOverTray)
    }
    let hold = LongPress().onChange { _, _ -> CardAction? in nil }
    // A lifted card is on its way to the tray, so up and down no longer count, while left and right still do.
    let swipes = simultaneous(exclusive(hold, upright.gesture), sideways.gesture).requiring(toFail: tickle)

    let tap = Tap().onChange { state, tap -> CardAction? in
      let label = grades.first { $0.frame.contains(column: tap.position.column, row: tap.position.row) }
      return state == .ended ? label.map { .perform(.grade($0.grade)) } ?? .tap : nil
    }
    return exclusive(twoFingered(card: card), tap, simultaneous(lift.sequenced(before: toTray), drag, swipes))
  }

  static func twoFingered(card: Rect) -> any Gesture<CardAction> {
    let center = Point(x: Double(card.x) + Double(card.width) / 2, y: Double(card.y * 2 + card.height))
    let pinch = Pinch(center: center).onChange { state, pinch -> CardAction? in
      state == .failed ? nil : .pinch(state == .cancelled ? 1 : pinch.scale, isFinal: state.isFinal)
    }
    let rotation = Rotation(center: center, leastRadius: 6).onChange { state, rotation -> CardAction? in
      if state == .ended, abs(rotation.angle) > turningAngle { return .perform(.turn) }
      return state.isActive ? .rotate(rotation.angle) : .endRotation
    }
    return simultaneous(rotation, pinch)
  }
}
