import Gestures
import Learning

/// What Learn says when there is no card: a round's summary, or that nothing is due.
struct RoundEnding {
  private static let longestAside: Int = 120
  private static let mostTags: Int = 12

  let context: Context
  let aside: Aside?
  let perform: (LearningAction) -> Void

  var content: MessagePage.Content {
    if store.round.size > 0 { return summary }
    return outlook.total > 0 ? nothingDue : noCards
  }

  private var store: LearningStore { context.store }
  private var outlook: Outlook { store.outlook ?? Outlook() }
  private var hasWaitingCards: Bool { outlook.due > 0 || outlook.new > 0 }

  private var summary: MessagePage.Content {
    let name = context.nameAfterGreeting
    var lines = ["Remembered \(store.score)/\(store.round.size)", leftForToday]
    if let aside { lines.append(String(aside.text.prefix(Self.longestAside))) }
    return MessagePage.Content(
      title: store.score == store.round.size ? "Well done\(name)!" : "Round complete\(name)",
      lines: lines,
      missed: store.round.missed,
      buttons: [button([], nextTitle) { perform(.nextRound) }] + cramButtons)
  }

  /// After a cram it must be plain that the next answers count.
  private var nextTitle: String {
    if store.round.isCram { return "Leave cram" }
    return hasWaitingCards ? "Next round" : "Continue"
  }

  private var cramButtons: [Binding] {
    guard store.round.isCram else { return [] }
    let again = button(["c"], "Cram again") { perform(.cram) }
    return store.round.missed.isEmpty ? [again] : [button(["x"], "Cram the misses") { perform(.cramMissed) }, again]
  }

  private var noCards: MessagePage.Content {
    MessagePage.Content(
      title: store.deck.isNarrowed ? "No cards match" : "No cards here",
      lines: store.warnings + [tagAdvice ?? "Pick a deck to study."],
      buttons: [anotherDeck])
  }

  /// For a tag that was mistyped.
  private var tagAdvice: String? {
    guard store.deck.tag != nil else { return nil }
    let names = outlook.tags.prefix(Self.mostTags) + (outlook.tags.count > Self.mostTags ? ["…"] : [])
    return names.isEmpty ? "These cards have no tags." : "The tags here are: " + names.joined(separator: ", ")
  }

  private var nothingDue: MessagePage.Content {
    let hasActiveCards = outlook.nextDay != nil || outlook.hasMoreNew || hasWaitingCards
    var buttons: [Binding] = []
    if hasWaitingCards { buttons.append(button([], "Next round") { perform(.nextRound) }) }
    if outlook.hasMoreNew { buttons.append(button(["n"], "More new cards") { perform(.moreNewCards) }) }
    if hasActiveCards { buttons.append(button(["c"], "Cram") { perform(.cram) }) }
    return MessagePage.Content(
      title: "Nothing due\(context.nameAfterGreeting)",
      lines: [whatComesNext] + store.warnings,
      buttons: buttons + [anotherDeck])
  }

  private var leftForToday: String {
    var counts: [String] = []
    if outlook.due > 0 { counts.append("\(outlook.due) due") }
    if outlook.new > 0 { counts.append("\(outlook.new) new") }
    return counts.isEmpty ? "Nothing is left for today." : "Left for today: \(counts.joined(separator: ", "))."
  }

  private var whatComesNext: String {
    guard let day = outlook.nextDay else {
      return outlook.hasMoreNew ? "No cards are scheduled." : "Every card is set aside. Restore some in Decks."
    }
    let days: Int = day - store.today
    if days == 1 { return "The next cards come tomorrow." }
    return "The next cards come in \(days) days, on \(day.weekdayName) \(day.date.day) \(day.monthName)."
  }

  private var anotherDeck: Binding { button(["d"], "Another deck") { context.show(.decks) } }

  private func button(_ keys: [Key], _ title: String, run: @escaping Command) -> Binding {
    Binding(keys, title.lowercased(), help: title, rank: 0, run: run)
  }
}
