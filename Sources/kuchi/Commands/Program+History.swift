import JSONCoding
import Learning
import Library
import Platform
import UnicodeText

/// The commands about the history as a whole.
extension Program {
  func listHistory(_ call: Invocation) throws {
    let library = try openLibrary()
    let deck = try deck(for: call, in: library, or: library.deckList.allDecks)
    let reviews = try library.cards.reviews(knownAsIn: deck, isAlone: deck.isNarrowed || !call.operands.isEmpty)
    func time(of review: CardQueries.Review) -> String { Moment(milliseconds: review.time).timestamp }
    if call.has(.json) {
      try console.printArray { emit in
        for review in reviews {
          let entry = JSON([
            "card": .text(review.card.description),
            "time": .text(time(of: review)),
            "grade": .integer(review.grade.rawValue),
          ])
          try emit(entry)
        }
      }
    } else {
      for review in reviews {
        try console.print("\(time(of: review))\t\(review.grade)\t\(review.card.description.printable)")
      }
    }
  }

  func printStatistics(_ call: Invocation) throws {
    let library = try openLibrary()
    try library.refresher.refresh(FlashDeck(), at: Clock.now)
    let today = library.settings.today(at: Clock.now)
    let statistics = try library.study.statistics(of: FlashDeck(), on: today)
    let forecast = try library.study.overview(of: FlashDeck(), at: Clock.now).forecast
    let calibration = try library.study.calibration(at: Clock.now)
    if call.has(.json) {
      try console.print(Self.json(of: statistics, due: forecast, calibration).encoded)
    } else {
      try console.printTable(
        Self.table(of: statistics, due: forecast) + [["Scheduler", calibration.summary(on: today)]])
      if let cost = try library.study.breakCost(on: today) { try console.print(cost.sentence) }
    }
  }

  func optimize(_ call: Invocation) throws {
    let library = try openLibrary()
    let (items, fit) = try library.fitter.fit(at: Clock.now)
    let parameters = library.study.memoryModel(for: nil).w
    if call.has(.json) {
      let report = JSON([
        "items": .integer(items),
        "improved": .bool(fit?.isBetter == true),
        "log_loss_before": JSON(fit?.lossBefore),
        "log_loss_after": JSON(fit?.lossAfter),
        "parameters": .array(parameters.map(JSON.real)),
      ])
      try console.print(report.encoded)
    } else if let fit {
      try describe(fit, items: items, parameters: parameters)
    } else {
      try console.print(
        """
        There is too little history to optimize: \(items) of the \(Optimizer.leastItems) reviews needed, counting
        only cards that came back on a later day. The parameters are unchanged.
        """)
    }
  }

  func redate() throws {
    let library = try openLibraryQuickly()
    let moved = try library.recorder.redate(at: Clock.now).cards.count
    try library.refresher.catchUp()
    try console.print(
      moved == 0 ? "No answer is dated in the future." : "Moved the answers of \(counted(moved, "card")) to today.")
  }

  private func describe(_ fit: Optimizer.Fit, items: Int, parameters: [Double]) throws {
    let before = decimal(fit.lossBefore, places: 4)
    let after = decimal(fit.lossAfter, places: 4)
    try console.print("Fitted to \(counted(items, "review")). Log-loss: \(before) before, \(after) after.")
    if fit.isBetter {
      try console.print("The new parameters are in use. No due date has moved.")
    } else {
      try console.print("That is no improvement, so the old parameters are kept.")
    }
    try console.print("Parameters: " + parameters.map { decimal($0, places: 4) }.joined(separator: ", "))
  }

  private static func table(of statistics: Statistics, due: [Int]) -> [[String]] {
    func percent(_ share: Double?) -> String { share.map { decimal($0 * 100, places: 1) + "%" } ?? "none yet" }
    let total = statistics.total
    let recent = statistics.tally(lastDays: 30)
    return [
      ["Streak", "\(counted(statistics.streak, "day")), longest \(statistics.longestStreak)"],
      ["Today", counted(statistics.tally(on: statistics.today).answers, "answer")],
      ["In all", "\(counted(total.reviews, "review")), \(counted(total.practice, "practice answer"))"],
      ["True retention", "\(percent(recent.retention)) in 30 days, \(percent(total.retention)) in all"],
      ["Due from today", due.prefix(7).map { String($0) }.joined(separator: ", ")],
    ]
  }

  private static func json(of statistics: Statistics, due: [Int], _ calibration: Calibration) -> JSON {
    let today = statistics.today
    let total = statistics.total
    let days = (Day(0)...max(today, Day(0))).compactMap { day -> JSON? in
      let tally = statistics.tally(on: day)
      guard tally.answers > 0 else { return nil }
      return JSON([
        "date": .text(day.description),
        "reviews": .integer(tally.reviews),
        "practice": .integer(tally.practice),
      ])
    }
    let forecast = due.enumerated().map { daysAhead, due in
      JSON(["date": .text((today + daysAhead).description), "due": .integer(due)])
    }
    return JSON([
      "streak": .integer(statistics.streak),
      "longest_streak": .integer(statistics.longestStreak),
      "reviews": .integer(total.reviews),
      "practice": .integer(total.practice),
      "retention": JSON(total.retention),
      "retention_30_days": JSON(statistics.tally(lastDays: 30).retention),
      "fitted": JSON(calibration.lastFit?.description),
      "predicted_30_days": JSON(calibration.predicted),
      "days": .array(days),
      "forecast": .array(forecast),
    ])
  }
}
