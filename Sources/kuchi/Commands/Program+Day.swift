import JSONCoding
import Learning
import Library
import Platform
import UnicodeText

/// The commands with which a script studies.
extension Program {
  func printDue(_ call: Invocation) throws {
    let library = try openLibrary()
    let workload = try library.study.workload(of: deck(for: call, in: library), extraNew: 0, at: Clock.now)
    try console.print(String(workload.due))
  }

  func listNext(_ call: Invocation) throws {
    let (library, now) = (try openLibrary(writesOnlyIndex: true), Clock.now)
    let deck = try deck(for: call, in: library, or: FlashDeck(day: library.study.agenda(at: now)))
    let deal = try ScriptedStudy(library).next(in: deck, limit: call.limit, at: now)
    let cards = deal.cards.lazy.map { id in
      Result { try library.cards.card(id, in: deal.decks[id].map { FlashDeck([$0]) } ?? deck) }
    }
    guard call.has(.json) else {
      for found in cards {
        if let card = try found.get() {
          try console.print("\(card.id.description.printable)\t\(CardListing.line(of: card))")
        }
      }
      return
    }
    let (listing, grader) = (
      CardListing(library: library, today: library.settings.today(at: now)), Grader(library.services)
    )
    try console.printArray { emit in
      for found in cards {
        guard let card = try found.get() else { continue }
        let outcomes = try grader.outcomes(of: card, at: now)
        let intervals = Grade.allCases.map { (key: "\($0)", value: JSON(outcomes[$0]?.totalSeconds)) }
        try emit(.object(listing.members(of: card) + [("intervals", .object(intervals))]))
      }
    }
  }

  func answer(_ call: Invocation) throws {
    guard let grade = Int(call.operands[1]).flatMap(Grade.init) else {
      throw UsageError("the grade cannot be '\(call.operands[1])'; use 1 didn't, 2 hard, 3 remembered or 4 easy")
    }
    let (library, now) = (try openLibrary(), Clock.now)
    let (study, today) = (ScriptedStudy(library), library.settings.today(at: now))
    let isFirstToday = try !study.hasAnswered(on: today)
    let (card, outcome) = try study.answer(CardID(call.operands[0]), grade, at: now)
    let wait = outcome.seconds < 120 ? "in \(outcome.seconds) s" : "in \((outcome.seconds + 30) / 60) min"
    try console.print("Due \(outcome.seconds > 0 ? wait : (today + outcome.days).wait(from: today)).")
    // The answer is saved, so nothing from here on is a failure of the command.
    warnOnFailure {
      try library.refresher.catchUp()
      // A script has no session. Its sitting is over when the deck has nothing left, or else by the next day.
      if try isFirstToday || library.study.deal(FlashDeck([card.deck]), rounds: 1, extraNew: 0, at: now).cards.isEmpty {
        endSitting(in: library)
      }
    }
  }
}
