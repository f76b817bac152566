import Canvas
import Learning

extension Verdict {
  var title: String {
    switch self {
    case .correct: "✓ Correct"
    case .almost: "≈ Almost"
    case .notQuite: "✗ Not quite"
    }
  }

  func style(in theme: Theme) -> Style {
    switch self {
    case .correct: theme.good.adding(.bold)
    case .almost: theme.accent.adding(.bold)
    case .notQuite: theme.bad.adding(.bold)
    }
  }
}
