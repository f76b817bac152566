import Canvas
import Content
import Keymap
import Learning
import Platform
import UnicodeText

/// A deck's exam date, with the plan up to it drawn as a chart.
final class ExamPanel: Screen {
  private let context: Context
  private let deck: String
  private var forecast: ExamForecast?
  /// How many of today's new and due cards are left.
  private var left: Int = 0

  private init(_ context: Context, deck: String) {
    self.context = context
    self.deck = deck
  }

  /// Opens the panel for a deck. If the deck has no exam date, asks for one first.
  static func open(for deck: String, context: Context) {
    let panel = ExamPanel(context, deck: deck)
    context.attempt { try panel.load() }
    if panel.forecast == nil {
      panel.askForDate { context.navigation.open(panel) }
    } else {
      context.navigation.open(panel)
    }
  }

  var keymap: [Binding] {
    [
      Binding(.accept, "study", rank: 0) { [self] in context.study(FlashDeck([deck])) },
      Binding(.exam, "change the date", rank: 1) { [self] in askForDate {} },
      Binding(.search, "covers", help: "Choose the cards that it covers", rank: 1, run: askForQuery),
      Binding(.remove, "no exam", rank: 1) { [self] in
        context.set(.examDate, to: nil, for: deck)
        if context.settings(for: deck).examDate != nil { context.set(.examDate, to: "none", for: deck) }
        context.navigation.closePanel()
      },
      Binding(.cancel, "close", rank: 0, run: context.navigation.closePanel),
    ]
  }

  func layOut(in area: Rect, scene: inout Scene) {
    guard let forecast else { return }
    let (theme, today) = (scene.theme, context.today)
    let inner = scene.box(title: forecast.deck, in: area.centered(width: 100, height: forecast.days.isEmpty ? 9 : 22))
    let countdown = forecast.exam.countdown(from: today)
    let part = context.settings(for: forecast.deck).examQuery.map { ", on " + $0.title } ?? ""
    scene.text(
      "date", "\(countdown.withCapital), \(forecast.exam.spelt)\(part)", in: inner.row(0),
      .left, theme.text.adding(.bold))
    let warning = forecast.warning(on: today)
    let lines = scene.wrap(
      StyledText([warning, forecast.recallSentence].compactMap { $0 }.joined(separator: "\n")), width: inner.width)
    scene.lines(
      "recall", lines, in: inner.row(1, height: min(lines.count, inner.height - 1)), .left,
      warning == nil ? theme.text : theme.bad)
    let chart = inner.dropping(rows: lines.count + 2)
    guard chart.height >= 4, let first = forecast.days.first else { return }
    let progress = left == first.new + first.reviews ? "" : left == 0 ? "; all done" : "; \(left) left"
    scene.add("plan", in: chart, model: forecast) { grid in
      grid.draw(
        "Today: \(first.new) new, \(counted(first.reviews, "review"))\(progress)", in: chart, .left, theme.muted)
      if chart.width >= 50 {
        grid.draw("█ new   █ reviews", in: chart, .right, theme.good)
        grid.draw("█ reviews", in: chart, .right, theme.accent)
      }
      let bars = BarChart(forecast.days.map { (lower: $0.new, upper: $0.reviews) }) { $0 == 0 ? "today" : "+\($0)d" }
      bars.draw(in: chart.dropping(rows: 1), lower: theme.good, upper: theme.accent, theme: theme, on: &grid)
    }
  }

  private func load() throws {
    try context.library.refresher.refresh(FlashDeck([deck]), at: context.now)
    forecast = try context.library.study.forecast(for: deck, on: context.today)
    let workload = try context.library.study.workload(
      of: FlashDeck([forecast?.deck ?? deck]), extraNew: 0, at: context.now)
    left = workload.new + workload.due
  }

  private func askForQuery() {
    let owner = forecast?.deck ?? deck
    let prompt = PromptPanel(
      context, title: "The exam of \(owner) covers",
      advice: "A query, such as tag:week1. Leave it empty for every card.",
      verb: "plan", text: context.settings(for: owner).examQuery?.text ?? ""
    ) { [self] text in
      guard try context.library.cards.count(of: FlashDeck([owner], query: Search(text))) > 0 else {
        throw Failure("That finds no card.")
      }
      if context.set(.examQuery, to: text.nonEmpty, for: owner) { try load() }
    }
    context.navigation.open(prompt)
  }

  private func askForDate(then next: @escaping Command) {
    let advice = "A date such as \(context.today + 14), or a number of days from today."
    let prompt = PromptPanel(context, title: "Exam date of \(deck)", advice: advice, verb: "plan") { [self] text in
      let number = text.lowercased().words.filter { !["in", "day", "days"].contains($0) }.joined(separator: " ")
      let counted = Int(number).flatMap { (0...3650).contains($0) ? context.today + $0 : nil }
      guard let day = counted ?? Day(date: text) else { throw Failure("That is no date. " + advice) }
      guard day >= context.today else { throw Failure("\(day) has passed.") }
      guard context.set(.examDate, to: day.description, for: deck) else { return }
      try load()
      next()
    }
    context.navigation.open(prompt)
  }
}
