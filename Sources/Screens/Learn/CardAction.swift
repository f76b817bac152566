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
