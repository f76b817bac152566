/// Something that the user or the terminal did.
package enum InputEvent: Equatable, Sendable {
  case key(Key)
  case pointer(PointerEvent)
  /// A turn of the wheel: -1 is away from the user, 1 is towards them.
  case wheel(Int, Modifiers)
  case paste(String)
  case focus(Bool)
}

package enum Key: Hashable, Sendable {
  case character(Character)
  /// Ctrl with a lower-case letter.
  case control(Character)
  case alt(Character)
  case enter, escape, tab, backTab, backspace, delete
  case left, right, up, down, home, end, pageUp, pageDown

  package static let space: Key = .character(" ")
}

extension Key: ExpressibleByUnicodeScalarLiteral {
  package init(unicodeScalarLiteral character: Character) { self = .character(character) }
}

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
