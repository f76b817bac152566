import JSONCoding
import Learning
import Library
import Platform
import UnicodeText

/// The command that shows the plan for an exam.
extension Program {
  func printPlan(_ call: Invocation) throws {
    let library = try openLibrary()
    let (deck, today) = (try deck(for: call, in: library), library.settings.today(at: Clock.now))
    guard let name = deck.names.first, let forecast = try library.study.forecast(for: name, on: today) else {
      throw Failure("\(deck.title) has no exam date; set one with `kuchi config --deck DECK exam_date YYYY-MM-DD`")
    }
    if call.has(.json) {
      let days = forecast.days.map {
        JSON(["date": .text($0.date.description), "new": .integer($0.new), "reviews": .integer($0.reviews)])
      }
      try console.print(
        JSON(["exam_date": .text(forecast.exam.description), "recall": .real(forecast.recall), "days": .array(days)])
          .encoded)
    } else {
      try console.print("\(forecast.deck.printable): \(forecast.exam.countdown(from: today)), \(forecast.exam.spelt).")
      let rows = forecast.days.map {
        [$0.date.description, String($0.date.weekdayName.prefix(3)), String($0.new), String($0.reviews)]
      }
      if !rows.isEmpty { try console.printTable([["Date", "", "New", "Reviews"]] + rows, rightAligned: [2, 3]) }
      try console.print(forecast.recallSentence)
    }
    try console.flush()
    if let warning = forecast.warning(on: today) { console.warn(warning) }
  }

  func warnAboutExam(of deck: String, in library: Library) throws {
    let (settings, today) = (library.settings.inForce(for: deck), library.settings.today(at: Clock.now))
    let hasLimit = settings.cardsPerDay != nil || settings.minutesPerDay != nil
    let isDoubtful = settings.examDate.map { $0 <= today || hasLimit } == true
    guard isDoubtful || settings.examQuery != nil else { return }
    try library.refresher.refresh(FlashDeck([deck]), at: Clock.now)
    if let query = settings.examQuery, (try? library.cards.count(of: FlashDeck([deck], query: query))) ?? 0 == 0 {
      console.warn("exam_query finds no card in \(deck); try it with `kuchi cards --query`")
    }
    guard isDoubtful else { return }
    if let warning = try library.study.forecast(for: deck, on: today)?.warning(on: today) { console.warn(warning) }
  }
}
