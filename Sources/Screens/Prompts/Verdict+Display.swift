import Canvas
import Learning

extension Verdict {
  private var title: String {
    switch self {
    case .correct: "✓ Correct"
    case .almost: "≈ Almost"
    case .notQuite: "✗ Not quite"
    }
  }

  /// Lays out the verdict, followed by `advice` if there is room.
  func layOut(in line: Rect, advice: String, scene: inout Scene) {
    let text = title + (title.count + advice.count < line.width ? advice : "")
    scene.text("verdict", text, in: line, .center, style(in: scene.theme))
  }

  private func style(in theme: Theme) -> Style {
    switch self {
    case .correct: theme.good.adding(.bold)
    case .almost: theme.accent.adding(.bold)
    case .notQuite: theme.bad.adding(.bold)
    }
  }
}

extension Grade {
  /// The grade's name, which is the same on every screen.
  var title: String {
    switch self {
    case .again: "Didn't"
    case .hard: "Hard"
    case .good: "Remembered"
    case .easy: "Easy"
    }
  }
}
