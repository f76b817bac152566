import Canvas
import Content
import Learning

/// The cards that a stack shows.
protocol Pile: AnyObject {
  var card: FlashCard? { get }
  var nextCard: FlashCard? { get }
  /// The number of cards, including the top one.
  var count: Int { get }
  /// What each grade would make of the top card. There are none where nothing is graded.
  var outcomes: [Grade: Outcome] { get }

  /// The words in a card's corner.
  func badge(of card: FlashCard, isOpen: Bool) -> String
  /// Returns the stamp on a dragged card, if letting go would do `action`.
  func stamp(for action: LearningAction, isOpen: Bool) -> String
  /// Returns what the card shows of `challenge`. `area` is the space for the card and its presenter together.
  func face(_ challenge: Challenge, of card: FlashCard, isOpen: Bool, in area: Rect) -> Challenge
}

/// The cards of the current round.
final class RoundPile: Pile {
  private let context: Context

  init(_ context: Context) { self.context = context }

  var card: FlashCard? { context.store.card }
  var nextCard: FlashCard? { context.store.nextCard }
  var count: Int { context.store.round.queue.count }
  var outcomes: [Grade: Outcome] { context.store.outcomes }

  func badge(of card: FlashCard, isOpen: Bool) -> String {
    guard !isOpen else { return "" }
    let word = context.store.round.isCram ? card.schedule.practiceVerdict : card.schedule.badge
    return [word, card.flag.map { "⚑ " + $0.name }].compactMap { $0 }.joined(separator: " ")
  }

  func stamp(for action: LearningAction, isOpen: Bool) -> String {
    switch action {
    case _ where isOpen: "NEXT"
    case .grade(.again): "✗ DIDN'T"
    case .grade(.easy): "↑ EASY"
    case .later: "↓ LATER"
    default: "✓ REMEMBERED"
    }
  }

  func face(_ challenge: Challenge, of card: FlashCard, isOpen: Bool, in area: Rect) -> Challenge {
    let prompt = Prompt(for: card.challenge, under: context.settings(for: card.deck), isTaught: isOpen)
    return prompt.presenter.face(of: challenge, in: area)
  }
}
