import Canvas
import Gestures
import Learning
import Platform

/// The top card's offset, scale and angle, relative to its place in the stack. None of this is learning state.
struct CardMotion {
  private static let greatestTilt: Double = 12 * .pi / 180
  /// The share of its width that the card has moved when its tilt is greatest.
  private static let fullTiltTravel: Double = 0.55
  /// The card starts to fade after this share of its width, and fades over `fadeTravel` more.
  private static let opaqueTravel: Double = 0.45
  private static let fadeTravel: Double = 1.3
  private static let flightTime: Double = 0.55
  /// The least speed, in columns a second, at which a released card coasts before it returns.
  private static let flingSpeed: Double = 40
  private static let coastTime: Double = 0.16

  private var x: Spring = Spring(0)
  private var y: Spring = Spring(0)
  /// The first part of a fling, before `x` and `y` bring the card home.
  private var coast: (x: Spring, y: Spring, until: Double)?
  /// The card's offset when the drag began; nil while it is not being dragged.
  private var grip: Point?
  var scale: Spring = Spring(1)
  /// The angle from the rotate gesture, in radians.
  var turn: Spring = Spring(0)

  init() {}

  /// Brings a card back in from the side on which it left.
  init(returningFrom direction: DiscardedDirection, distance: Point, at time: Double, duration: Double) {
    drag(to: Self.exit(direction, distance: distance) * 0.6, at: time)
    release(velocity: .zero, room: .zero, at: time, duration: duration)
  }

  var end: Double { grip == nil ? max(x.end, y.end, scale.end, turn.end) : max(scale.end, turn.end) }

  func offset(at time: Double) -> Point {
    if let coast, time < coast.until { return Point(x: coast.x.value(at: time), y: coast.y.value(at: time)) }
    return Point(x: x.value(at: time), y: y.value(at: time))
  }

  /// The card tilts in proportion to its offset, and is opaque at first and then fades with distance.
  func pose(_ sprite: inout CardSprite, at time: Double, tilts: Bool) {
    let offset = offset(at: time)
    let scale = scale.value(at: time)
    let width = sprite.box.width
    let tilt = (offset.x / (Self.fullTiltTravel * width)).clamped(to: -1...1) * Self.greatestTilt
    let fade = (offset.length / width - Self.opaqueTravel) / Self.fadeTravel
    sprite.box.angle = turn.value(at: time) + (tilts ? tilt : 0)
    sprite.box.width *= scale
    sprite.box.height *= scale
    sprite.box = sprite.box.moved(x: offset.x, y: offset.y)
    sprite.opacity *= (1 - fade).clamped(to: 0.15...1)
  }

  mutating func drag(to translation: Point, at time: Double) {
    let origin = grip ?? offset(at: time)
    grip = origin
    place(at: origin + translation)
  }

  /// Ends a drag that gave no grade, and springs the card back. `room` is how far it can go each way within the window.
  mutating func release(velocity: Point, room: Point, at time: Double, duration: Double) {
    guard grip != nil else { return }
    grip = nil
    var start = time
    var homeward: Point? = velocity
    if duration > 0, velocity.length > Self.flingSpeed {
      Self.glide(&x, speed: velocity.x, limit: room.x, at: time, duration: duration)
      Self.glide(&y, speed: velocity.y, limit: room.y, at: time, duration: duration)
      start += Self.coastTime
      homeward = nil
      coast = (x, y, start)
    }
    x.move(to: 0, at: start, velocity: homeward?.x, duration: duration, bounce: 0.2, precision: 0.06)
    y.move(to: 0, at: start, velocity: homeward?.y, duration: duration, bounce: 0.2, precision: 0.06)
  }

  /// Sends the card out of the window, from where it is and at the speed that it has.
  mutating func fly(_ direction: DiscardedDirection, velocity: Point, distance: Point, at time: Double) {
    let from = offset(at: time)
    grip = nil
    place(at: from)
    // The spring aims past the edge and ends early, so that the card does not slow down while in sight.
    let beyond = Self.exit(direction, distance: distance) * 1.3
    let precision = distance * 0.3
    let target = Point(x: beyond.x == 0 ? from.x : beyond.x, y: beyond.y == 0 ? from.y : beyond.y)
    x.move(to: target.x, at: time, velocity: velocity.x, duration: Self.flightTime, precision: precision.x)
    y.move(to: target.y, at: time, velocity: velocity.y, duration: Self.flightTime, precision: precision.y)
  }

  private mutating func place(at offset: Point) {
    coast = nil
    x = Spring(offset.x)
    y = Spring(offset.y)
  }

  /// Eases out to a point inside the window, from the speed that ends exactly there.
  private static func glide(_ spring: inout Spring, speed: Double, limit: Double, at time: Double, duration: Double) {
    let rate = 2 * Double.pi / duration
    let from = spring.target
    let to = (from + speed / rate * 1.5).clamped(to: min(from, -limit)...max(from, limit))
    spring.move(to: to, at: time, velocity: (to - from) * rate, duration: duration)
  }

  private static func exit(_ direction: DiscardedDirection, distance: Point) -> Point {
    switch direction {
    case .left: Point(x: -distance.x, y: 0)
    case .right: Point(x: distance.x, y: 0)
    case .up: Point(x: 0, y: -distance.y)
    case .down: Point(x: 0, y: distance.y)
    }
  }
}
