/// A key press. A character literal stands for its own key.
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
