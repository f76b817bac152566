import Canvas
import Learning
import UnicodeText

/// The line under the stack.
enum Caption {
  case hint(String)
  /// The answer of a card that left unrevealed.
  case lastAnswer(String)
  case setAside, buried
  case remark(String)
  /// The file and the line of a card from a note, and the key that opens it.
  case source(String, key: String)
  /// How many of a cram's cards were right in earlier practice.
  case knownBefore(Int, of: Int)

  /// Makes the remark that cards are still due in the deck's other direction. Fails if none is.
  init?(dueOtherWayIn context: Context) {
    guard let workload = context.store.workload, workload.dueOtherWay > 0 else { return nil }
    let isWritten = context.settings(for: context.store.openDeck.names.first).ask == .written
    let way = isWritten ? "the other way round" : context.store.isAnswerFirst ? "question first" : "answer first"
    let verb = workload.dueOtherWay == 1 ? "is" : "are"
    let advice = isWritten ? "" : " \(context.key(of: .turn)) turns the deck."
    self = .remark("\(counted(workload.dueOtherWay, "card")) \(verb) still due \(way).\(advice)")
  }

  var text: String {
    switch self {
    case .hint(let hint): "Hint: " + hint
    case .lastAnswer(let answer): "Last answer: " + answer
    case .remark(let text): text
    case .source(let place, let key): "From \(place) · \(key) opens it"
    case .setAside: "Set aside. Undo, or restore it in Decks."
    case .buried: "Buried until tomorrow. Undo brings it back."
    case .knownBefore(let known, let total): "You knew \(known) of \(total) last time. The weakest come first."
    }
  }

  func style(in theme: Theme) -> Style {
    switch self {
    case .hint, .remark: theme.accent
    case .lastAnswer, .source, .setAside, .buried, .knownBefore: theme.muted
    }
  }
}
