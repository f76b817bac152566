import Canvas
import Gestures
import UnicodeText

/// The line under a match's board: how to play, and then how the last try went.
enum MatchRemark {
  case instructions
  case pair
  /// A pair whose question had been tried wrongly before.
  case pairAfterMiss
  case notAPair

  /// Returns the remark's text, without the rule of scoring if there is no room for that.
  func text(width: Int) -> String {
    let whole = "\(outcome). Only a first try scores."
    switch self {
    case .pair, .pairAfterMiss: return outcome
    case .instructions, .notAPair: return whole.cellWidth <= width ? whole : outcome
    }
  }

  func style(in theme: Theme) -> Style {
    switch self {
    case .instructions: theme.muted
    case .pair, .pairAfterMiss: theme.good.adding(.bold)
    case .notAPair: theme.bad.adding(.bold)
    }
  }

  private var outcome: String {
    switch self {
    case .instructions: "Drag each question onto its answer"
    case .pair: "✓ A pair"
    case .pairAfterMiss: "✓ A pair, but only a first try scores"
    case .notAPair: "✗ Not a pair: +1 s"
    }
  }
}
