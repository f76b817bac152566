/// The keys held during a pointer event, by the bits that a terminal's mouse report gives them.
package struct Modifiers: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }

  package static let alt: Modifiers = Modifiers(rawValue: 2)
  package static let control: Modifiers = Modifiers(rawValue: 4)
}

/// A button going down, moving while down, or coming up.
package struct PointerEvent: Equatable, Sendable {
  package enum Phase: Sendable { case press, move, release }
  package enum Button: Sendable { case left, middle, right }

  package var phase: Phase
  package var position: Point
  /// Seconds on a clock that never jumps.
  package var time: Double
  package var button: Button
  package var modifiers: Modifiers

  package init(_ phase: Phase, at position: Point, time: Double, button: Button = .left, modifiers: Modifiers = []) {
    self.phase = phase
    self.position = position
    self.time = time
    self.button = button
    self.modifiers = modifiers
  }
}
