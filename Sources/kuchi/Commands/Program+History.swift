import DeckFiles
import Learning
import Library
import UnicodeText

/// The commands that read the history.
extension Program {
  func listHistory(_ call: Invocation) throws {
    let reviews = try openLibrary().reviews()
    func time(of review: Library.Review) -> String { Moment(milliseconds: review.time).timestamp }
    guard call.has(.json) else {
      return try console.print(
        lines: reviews.lazy.map { "\(time(of: $0))\t\($0.grade)\t\($0.card.description.printable)" })
    }
    try console.printArray { emit in
      for review in reviews {
        try emit(
          JSON([
            "card": .text(review.card.description), "time": .text(time(of: review)),
            "grade": .integer(review.grade.rawValue),
          ]))
      }
    }
  }

  func printStatistics(_ call: Invocation) throws {
    let statistics = try openLibrary().statistics(at: Clock.now)
    let (today, total, recent) = (statistics.today, statistics.total, statistics.tally(lastDays: 30))
    guard call.has(.json) else {
      func percent(_ share: Double?) -> String { share.map { decimal($0 * 100, places: 1) + "%" } ?? "none yet" }
      return try console.printTable([
        ["Streak", "\(counted(statistics.streak, "day")), longest \(statistics.longestStreak)"],
        ["Today", counted(statistics.tally(on: today).answers, "answer")],
        ["In all", "\(counted(total.reviews, "review")), \(counted(total.practice, "practice answer"))"],
        ["True retention", "\(percent(recent.retention)) in 30 days, \(percent(total.retention)) in all"],
        ["Due from today", statistics.forecast.prefix(7).map { String($0) }.joined(separator: ", ")],
      ])
    }
    let days = (Day(0)...max(today, Day(0))).map { ($0, statistics.tally(on: $0)) }.filter { $1.answers > 0 }
    let report = JSON([
      "streak": .integer(statistics.streak), "longest_streak": .integer(statistics.longestStreak),
      "reviews": .integer(total.reviews),
      "practice": .integer(total.practice), "retention": JSON(total.retention),
      "retention_30_days": JSON(recent.retention),
      "days": .array(
        days.map {
          JSON(["date": .text($0.description), "reviews": .integer($1.reviews), "practice": .integer($1.practice)])
        }),
      "forecast": .array(
        statistics.forecast.enumerated().map { JSON(["date": .text((today + $0).description), "due": .integer($1)]) }),
    ])
    try console.print(report.encoded)
  }

  func optimize(_ call: Invocation) throws {
    let library = try openLibrary()
    let (items, fit) = try library.optimize(at: Clock.now)
    guard !call.has(.json) else {
      let report = JSON([
        "items": .integer(items), "improved": .bool(fit?.isBetter == true), "log_loss_before": JSON(fit?.lossBefore),
        "log_loss_after": JSON(fit?.lossAfter), "parameters": .array(library.memoryModel.w.map(JSON.real)),
      ])
      return try console.print(report.encoded)
    }
    guard let fit else {
      return try console.print(
        "There is too little history to optimize: \(items) of the \(Optimizer.leastItems) reviews needed, counting\nonly cards that came back on a later day. The parameters are unchanged."
      )
    }
    try console.print(
      "Fitted to \(counted(items, "review")). Log-loss: \(decimal(fit.lossBefore, places: 4)) before, \(decimal(fit.lossAfter, places: 4)) after."
    )
    try console.print(
      fit.isBetter
        ? "The new parameters are in use. No due date has moved."
        : "That is no improvement, so the old parameters are kept.")
    try console.print("Parameters: " + library.memoryModel.w.map { decimal($0, places: 4) }.joined(separator: ", "))
  }
}
