import Gestures
import Learning
import UnicodeText

/// What Learn says when there is no card: a round's summary, or that nothing is due.
struct RoundEnding {
  let context: Context
  let aside: String
  let perform: (LearningAction) -> Void

  var content: MessagePage.Content {
    let (store, outlook) = (context.store, context.store.outlook ?? Outlook())
    func button(_ keys: [Key], _ title: String, _ run: @escaping Command) -> Binding {
      Binding(keys, title.lowercased(), help: title, rank: 0, run: run)
    }
    let waiting = [(outlook.due, "due"), (outlook.new, "new")].filter { $0.0 > 0 }.map { "\($0) \($1)" }
    let name = context.settings[.name].nonEmpty.map { ", \($0)" } ?? ""
    guard store.round.size == 0 else {
      let left = waiting.isEmpty ? "Nothing is left for today." : "Left for today: \(waiting.joined(separator: ", "))."
      return MessagePage.Content(
        title: store.score == store.round.size ? "Well done\(name)!" : "Round complete\(name)",
        lines: ["Remembered \(store.score)/\(store.round.size)", left]
          + (aside.isEmpty ? [] : [String(aside.prefix(120))]),
        missed: store.round.missed,
        buttons: [button([], waiting.isEmpty ? "Continue" : "Next round") { perform(.nextRound) }])
    }
    let another = button(["d"], "Another deck") { [context] in context.show(.decks) }
    guard outlook.total > 0 else {
      let isNarrowed = store.deck.tag != nil || store.deck.search != nil
      return MessagePage.Content(
        title: isNarrowed ? "No cards match" : "No cards here", lines: store.warnings + ["Pick a deck to study."],
        buttons: [another])
    }
    let hasActiveCards = outlook.nextDay != nil || outlook.hasMoreNew || !waiting.isEmpty
    var buttons = hasActiveCards ? [button(["c"], "Cram") { perform(.cram) }, another] : [another]
    if outlook.hasMoreNew { buttons.insert(button(["n"], "More new cards") { perform(.moreNewCards) }, at: 0) }
    if !waiting.isEmpty { buttons.insert(button([], "Next round") { perform(.nextRound) }, at: 0) }
    let next = outlook.nextDay.map { day in
      let date = "\(day.weekdayName) \(day.date.day) \(day.monthName)"
      return day - store.today == 1
        ? "The next cards come tomorrow." : "The next cards come in \(day - store.today) days, on \(date)."
    }
    let none = outlook.hasMoreNew ? "No cards are scheduled." : "Every card is set aside. Restore some in Decks."
    return MessagePage.Content(title: "Nothing due\(name)", lines: [next ?? none] + store.warnings, buttons: buttons)
  }
}
