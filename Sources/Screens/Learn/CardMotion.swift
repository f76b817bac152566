import Canvas
import Gestures
import Learning
import Platform

/// Where the top card is apart from its place in the stack. None of this is learning state.
struct CardMotion {
  private static let greatestTilt: Double = 12 * .pi / 180
  /// The least speed, in columns a second, at which a released card coasts before it returns.
  private static let flingSpeed: Double = 40
  private static let coastTime: Double = 0.16

  private var (x, y): (Spring, Spring) = (Spring(0), Spring(0))
  /// The first part of a fling, before `x` and `y` bring the card home.
  private var coast: (x: Spring, y: Spring, until: Double)?
  /// Where the card was when it was caught.
  private var grip: Point?
  var scale: Spring = Spring(1)
  /// Radians, from the rotate gesture.
  var turn: Spring = Spring(0)

  var end: Double { grip == nil ? max(x.end, y.end, scale.end, turn.end) : max(scale.end, turn.end) }

  func offset(at time: Double) -> Point {
    if let coast, time < coast.until { return Point(x: coast.x.value(at: time), y: coast.y.value(at: time)) }
    return Point(x: x.value(at: time), y: y.value(at: time))
  }

  /// The card tilts in proportion to its offset, and is opaque at first and then fades with distance.
  func pose(_ sprite: inout CardSprite, at time: Double, tilts: Bool) {
    let (offset, width, scale) = (offset(at: time), sprite.box.width, scale.value(at: time))
    sprite.box.angle =
      turn.value(at: time) + (tilts ? (offset.x / (0.55 * width)).clamped(to: -1...1) * Self.greatestTilt : 0)
    (sprite.box.width, sprite.box.height) = (width * scale, sprite.box.height * scale)
    sprite.box = sprite.box.moved(x: offset.x, y: offset.y)
    sprite.opacity *= (1 - (offset.length / width - 0.45) / 1.3).clamped(to: 0.15...1)
  }

  mutating func drag(to translation: Point, at time: Double) {
    let origin = grip ?? offset(at: time)
    (grip, coast, x, y) = (origin, nil, Spring(origin.x + translation.x), Spring(origin.y + translation.y))
  }

  /// Lets go short of a grade. `room` is how far the card can go each way and stay in the window.
  mutating func settle(velocity: Point, room: Point, at time: Double, duration: Double) {
    guard exchange(&grip, with: nil) != nil else { return }
    var (start, velocity): (Double, Point?) = (time, velocity)
    if duration > 0, let speed = velocity, speed.length > Self.flingSpeed {
      // Easing out to a point inside the window, from the speed that ends exactly there.
      let rate = 2 * Double.pi / duration
      func glide(_ spring: inout Spring, speed: Double, limit: Double) {
        let from = spring.target
        let to = (from + speed / rate * 1.5).clamped(to: min(from, -limit)...max(from, limit))
        spring.move(to: to, at: time, velocity: (to - from) * rate, duration: duration)
      }
      glide(&x, speed: speed.x, limit: room.x)
      glide(&y, speed: speed.y, limit: room.y)
      (start, velocity) = (time + Self.coastTime, nil)
      coast = (x, y, start)
    }
    x.move(to: 0, at: start, velocity: velocity?.x, duration: duration, bounce: 0.2, precision: 0.06)
    y.move(to: 0, at: start, velocity: velocity?.y, duration: duration, bounce: 0.2, precision: 0.06)
  }

  /// Sends the card out of the window, from where it is and at the speed that it has.
  mutating func fly(_ direction: DiscardedDirection, velocity: Point, distance: Point, at time: Double) {
    let from = offset(at: time)
    (grip, coast, x, y) = (nil, nil, Spring(from.x), Spring(from.y))
    let target = Self.exit(direction, distance: distance)
    x.move(
      to: target.x == 0 ? from.x : target.x * 1.3, at: time, velocity: velocity.x, duration: 0.55,
      precision: distance.x * 0.3)
    y.move(
      to: target.y == 0 ? from.y : target.y * 1.3, at: time, velocity: velocity.y, duration: 0.55,
      precision: distance.y * 0.3)
  }

  /// Brings a card back in from the side on which it left.
  init(returningFrom direction: DiscardedDirection, distance: Point, at time: Double, duration: Double) {
    drag(to: Self.exit(direction, distance: distance) * 0.6, at: time)
    settle(velocity: .zero, room: .zero, at: time, duration: duration)
  }

  init() {}

  private static func exit(_ direction: DiscardedDirection, distance: Point) -> Point {
    switch direction {
    case .left: Point(x: -distance.x, y: 0)
    case .right: Point(x: distance.x, y: 0)
    case .up: Point(x: 0, y: -distance.y)
    case .down: Point(x: 0, y: distance.y)
    }
  }
}
