/// A two-fingered drag round a centre.
package struct Rotation: Recognizer {
  private static let leastAngle: Double = 12 * .pi / 180

  private let center: Point
  private let leastRadius: Double
  private var previous: Point?
  /// The rotation so far, in radians clockwise. It keeps adding up over whole turns.
  package private(set) var angle: Double = 0

  /// Inside `leastRadius` one cell is a large angle, so movement there does not count.
  package init(center: Point, leastRadius: Double) {
    self.center = center
    self.leastRadius = leastRadius
  }

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard touch.isTwoFingered else { return .failed }
    let arm = touch.position - center
    if let previous, arm.length >= leastRadius {
      let turn = (arm.angle - previous.angle).remainder(dividingBy: 2 * .pi)
      // A jump to the far side went through the centre, not round it.
      if abs(turn) < 0.8 * .pi { angle += turn }
    }
    previous = arm.length >= leastRadius ? arm : nil
    if state.isActive { return touch.phase == .moved ? .changed : state }
    return abs(angle) > Self.leastAngle ? .began : .possible
  }
}
