/// A press that draws. Unlike a drag it begins at the press itself, since a stroke may be shorter than `Touch.slop`.
package struct Ink: Recognizer {
  /// When the path has this many points, every other one is dropped, so that an endless scribble costs no more than a
  /// long stroke.
  private static let mostPoints: Int = 512

  /// Everywhere that the pointer has been, from the press on.
  package private(set) var path: [Point] = []

  package init() {}

  package mutating func step(_ touch: Touch, from state: GestureState) -> GestureState {
    guard touch.isOneFingered else { return .failed }
    guard touch.phase == .pressed || touch.phase == .moved else { return state }
    if path.count >= Self.mostPoints { path = stride(from: 0, to: path.count, by: 2).map { path[$0] } }
    path.append(touch.position)
    return state.isActive ? .changed : .began
  }
}
