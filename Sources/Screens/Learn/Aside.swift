import Canvas

/// The line under the stack.
enum Aside {
  case hint(String)
  /// The answer of a card that left unrevealed.
  case lastAnswer(String)
  case setAside

  var text: String {
    switch self {
    case .hint(let hint): "Hint: " + hint
    case .lastAnswer(let answer): "Last answer: " + answer
    case .setAside: "Set aside. Undo, or restore it in Decks."
    }
  }

  func style(in theme: Theme) -> Style {
    switch self {
    case .hint: theme.accent
    case .lastAnswer, .setAside: theme.muted
    }
  }
}
