/// Something that the user or the terminal did.
package enum InputEvent: Equatable, Sendable {
  case key(Key)
  case pointer(PointerEvent)
  /// A turn of the wheel: -1 is away from the user, 1 is towards them.
  case wheel(Int, Modifiers)
  case paste(String)
  case focus(Bool)
}
