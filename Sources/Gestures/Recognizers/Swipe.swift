/// A drag that is released far enough in one of four directions. Each swipe has its own action per direction.
package struct Swipe<Action>: Recognizer {
  package enum Direction: Sendable { case left, right, up, down }

  private let actions: [Direction: Action]
  private let threshold: Point
  /// The least and greatest horizontal translation so far.
  private var reach: (left: Double, right: Double) = (0, 0)
  private var direction: Direction?

  /// `threshold` is the distance needed along each axis. Sideways, a flick may make up what is missing.
  package init(threshold: Point, actions: [Direction: Action]) {
    self.threshold = threshold
    self.actions = actions
  }

  /// The gesture that performs the action of the direction swiped.
  package var gesture: any Gesture<Action> {
    onChange { state, swipe in state == .ended ? swipe.chosenAction : nil }
  }

  /// What a slow release at this translation would do.
  package func action(at translation: Point) -> Action? {
    direction(at: translation).flatMap { actions[$0] }
  }

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard touch.isOneFingered else { return .failed }
    reach = (min(reach.left, touch.translation.x), max(reach.right, touch.translation.x))
    guard touch.phase == .released else { return .possible }
    direction = direction(at: touch.translation) ?? flick(touch)
    return chosenAction == nil ? .failed : .ended
  }

  private var chosenAction: Action? { direction.flatMap { actions[$0] } }

  private func direction(at translation: Point) -> Direction? {
    if abs(translation.y) >= threshold.y, abs(translation.y) > abs(translation.x) {
      return translation.y < 0 ? .up : .down
    }
    guard abs(translation.x) > threshold.x else { return nil }
    return translation.x < 0 ? .left : .right
  }

  private func flick(_ touch: Touch) -> Direction? {
    let travel = touch.translation
    let end = touch.predictedEnd
    let isSideways = abs(travel.x) > max(Touch.slop, abs(travel.y))
    let carriesOnFarEnough = abs(end.x) > threshold.x && travel.x * end.x > 0
    guard isSideways, carriesOnFarEnough else { return nil }
    // Dragging back from one side is a change of mind, even when it overshoots the start.
    let opposite = travel.x < 0 ? reach.right : -reach.left
    guard opposite < abs(travel.x) else { return nil }
    return travel.x < 0 ? .left : .right
  }
}
