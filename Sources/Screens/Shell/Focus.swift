import Gestures
import Keymap

/// Where the arrows are: on the tab bar, in the screen, or on an item of the action row.
enum Focus: Equatable {
  case tabs, content
  case action(Int)

  /// What a navigation key asks for.
  enum Move {
    /// One row in the screen, and out of it at its edge.
    case row(Int)
    case page(Int)
    case end(Int)
    case tab(Int)
    case alongActions(from: Int, step: Int)
    case runAction(Int)
    case toContent
    case stay
  }

  var actionIndex: Int? {
    guard case .action(let index) = self else { return nil }
    return index
  }

  /// Returns the move that a key makes from this focus; nil for a key that is left to the keymap.
  func move(for key: Key) -> Move? {
    switch (self, key) {
    case (.content, .up): .row(-1)
    case (.content, .down): .row(1)
    case (.content, .pageUp): .page(-1)
    case (.content, .pageDown): .page(1)
    case (.content, .home): .end(-1)
    case (.content, .end): .end(1)
    case (.tabs, .left): .tab(-1)
    case (.tabs, .right): .tab(1)
    case (.action(let index), .left): .alongActions(from: index, step: -1)
    case (.action(let index), .right): .alongActions(from: index, step: 1)
    case (.action(let index), .enter): .runAction(index)
    case (.tabs, .down), (.tabs, .enter), (.tabs, .escape), (.action, .up), (.action, .escape): .toContent
    case (.tabs, .up), (.action, .down): .stay
    default: nil
    }
  }
}
