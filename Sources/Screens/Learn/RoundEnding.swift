import Content
import Keymap
import Learning
import UnicodeText

/// What Learn says when there is no card: how the round went, what was done today, and what is to come.
struct RoundEnding {
  private static let longestCaption: Int = 120
  private static let mostTags: Int = 12
  /// A step that ends within so many milliseconds need not be waited for, as in Anki.
  private static let learnAhead: Int = 20 * 60_000
  /// How many days before a break it is spoken of.
  private static let breakNotice: Int = 7

  let context: Context
  let caption: Caption?
  /// The course's offer of writing, if it has one.
  let writing: [Binding]
  let perform: (LearningAction) -> Void

  var content: MessagePage.Content {
    guard round.size > 0 else { return workload.total > 0 ? nothingDue : noCards }
    let lastWords =
      caption.map { [$0.text.count > Self.longestCaption ? $0.text.prefix(Self.longestCaption) + "…" : $0.text] } ?? []
    var content = MessagePage.Content(
      title: round.score == round.size ? "Well done\(name)!" : "Round complete\(name)",
      lines: ["Remembered \(round.score)/\(round.size)", leftForToday] + dayLines + outlook + lastWords,
      missed: round.missed,
      buttons: round.isCram ? cramButtons : remainingWorkButtons + followUps + writing + optionalStudyButtons)
    // The work is done, so no button is selected: a stray Enter must not start something.
    if !round.isCram, remainingWorkButtons.isEmpty {
      content.idle = Binding(.accept, "continue", rank: 0) { perform(.nextRound) }
    }
    return content
  }

  private var store: LearningStore { context.store }
  private var round: Round { store.round }
  private var workload: Workload { store.workload ?? Workload() }
  private var name: String { context.nameAfterGreeting }
  /// What is left of the day in other decks, once this one has nothing.
  private var elsewhere: Workload? { store.report.flatMap { !workload.hasCards && $0.rest.hasCards ? $0.rest : nil } }
  private var stepWait: Int? { round.nextStepEnd.map { $0 - context.now.milliseconds } }

  private var nothingDue: MessagePage.Content {
    let first =
      stepWait != nil || workload.hasCards ? [leftForToday] : elsewhere != nil ? [whatComesNext(in: workload)] : []
    return MessagePage.Content(
      title: "Nothing due\(name)", lines: first + dayLines + outlook + store.warnings,
      buttons: remainingWorkButtons + optionalStudyButtons)
  }

  private var noCards: MessagePage.Content {
    guard !store.deck.isNarrowed, store.warnings.isEmpty, let deck = store.openDeck.onlyName else {
      return MessagePage.Content(
        title: store.deck.isNarrowed ? "No cards match" : "No cards here",
        lines: store.warnings + [context.lackingDecks ?? tagAdvice ?? "Pick a deck to study."], buttons: [anotherDeck])
    }
    return MessagePage.Content(
      title: "No cards here",
      lines: [DeckSummary.sentence(onLeftOut: workload.leftForAnki) ?? "\(deck) is waiting for its first card."],
      buttons: [button(.addCard, "Add a card", run: context.addCardBinding(to: deck, rank: 0).run)]
        + remainingWorkButtons + [
          anotherDeck
        ])
  }

  // MARK: Lines

  private var leftForToday: String {
    if workload.hasCards { return "Left for today: \(workload.summary)." }
    guard let stepWait else { return elsewhere != nil ? "This deck is done for today." : "Nothing is left for today." }
    let minutes = max(1, (stepWait + 59_999) / 60_000)
    let time = minutes < 100 ? "\(minutes) min" : "\((minutes + 30) / 60) hours"
    return round.waiting.count == 1
      ? "One card comes back in \(time)." : "\(round.waiting.count) cards come back today, the first in \(time)."
  }

  /// The lines on today's answers and the next day's work. Empty in a cram, or while any deck has cards left.
  private var dayLines: [String] {
    guard let report = store.report, !round.isCram, !workload.hasCards, !report.rest.hasCards else { return [] }
    let done = report.done
    var today = "Today: \(counted(done.reviews, "answer"))"
    if done.seconds > 0 { today += " in \(StatsBoard.time(done.seconds))" }
    if done.recalled + done.forgot > 0 {
      today += ", and \(done.recalled) of \(done.recalled + done.forgot) due cards remembered"
    }
    let day = report.nextDay == store.today + 1 ? "For tomorrow" : "You are off tomorrow. For \(report.nextDay.spelt)"
    let next = report.next.hasCards ? "\(day): \(report.next.summary)." : whatComesNext(in: report.next)
    return (done.reviews > 0 ? [today + "."] : []) + (report.next.total > 0 ? [next] : [])
  }

  private func whatComesNext(in work: Workload) -> String {
    guard let day = work.nextDay else {
      return work.hasMoreNew || work.waiting + workload.waiting > 0
        ? "No cards are scheduled." : "Every card is set aside. Restore some in Decks."
    }
    let (days, cards) = (day - store.today, elsewhere != nil ? "This deck's next cards" : "The next cards")
    if days == 1 { return "\(cards) come tomorrow." }
    return "\(elsewhere == nil ? "Nothing for tomorrow. " : "")\(cards) come in \(days) days, on \(day.spelt)."
  }

  private var outlook: [String] {
    let otherWay = Caption(dueOtherWayIn: context)
    let passed = workload.exam.flatMap {
      $0 < store.today ? "The exam date, \($0), has passed: the usual schedule carries on." : nil
    }
    let away = store.report?.comingBreak.flatMap {
      $0.days.lowerBound - store.today <= Self.breakNotice ? $0.sentence : nil
    }
    let shortfall =
      workload.examShortfall == 0
      ? nil
      : "Your daily limit leaves out \(counted(workload.examShortfall, "new card")) that the exam's plan needs today."
    return [
      shortfall, workload.backlog?.sentence, otherWay?.text, passed, workload.hasCards ? nil : away,
      context.lackingDecks,
      context.linkStatus?.advice,
    ]
    .compactMap { $0 }
  }

  /// Lists the deck's tags when the query names a tag, in case that was mistyped.
  private var tagAdvice: String? {
    guard store.deck.query?.tags.isEmpty == false else { return nil }
    let names = workload.tags.prefix(Self.mostTags) + (workload.tags.count > Self.mostTags ? ["…"] : [])
    return names.isEmpty ? "These cards have no tags." : "The tags here are: " + names.joined(separator: ", ")
  }

  // MARK: Buttons

  /// What is left of today's work: this deck's, the other decks', and then the course's next deck.
  private var remainingWorkButtons: [Binding] {
    guard !workload.hasCards else { return [button(nil, "Next round") { perform(.nextRound) }] }
    if let elsewhere {
      let count = elsewhere.due > 0 ? "\(elsewhere.due) due" : "\(elsewhere.new) new"
      return [button(.allDecks, "\(count) in other decks", run: context.studyTheDay)] + courseOffer
    }
    return courseOffer
  }

  /// The button for mining, offered once the course has no more new words.
  private var miningOffer: [Binding] {
    guard store.report?.hasFinishedCourse == true, !store.deck.isNarrowed else { return [] }
    return [Binding(.mine, "mine", help: "Make cards from what you read", rank: 0, run: context.askForText)]
  }

  private var courseOffer: [Binding] {
    guard let (next, before) = store.report?.nextInCourse, !store.deck.isNarrowed else { return [] }
    let offer = Binding(.nextDeck, "next deck", help: "Go on to \(next)", rank: 0) { [context] in
      if context.settings(for: before).givesLessons, !context.settings(for: next).givesLessons {
        context.set(.lessons, to: "on", for: next)
      }
      context.study(FlashDeck([next]))
    }
    return [offer]
  }

  private var followUps: [Binding] {
    let lesson = button(.lesson, "Lesson on the misses") { perform(.teach) }
    let challenge = button(.challenge, "Challenge on these") {
      context.navigation.quizCards = store.answeredInRound
      context.navigation.show(.challenge)
    }
    return (round.missed.isEmpty ? [] : [lesson]) + (store.answeredInRound.count < 4 ? [] : [challenge])
  }

  /// The buttons for optional study, offered once this deck has nothing left for today.
  private var optionalStudyButtons: [Binding] {
    guard !workload.hasCards else { return [] }
    var buttons: [Binding] = []
    if stepWait ?? .max <= Self.learnAhead { buttons.append(button(nil, "Ask it now") { perform(.skipWait) }) }
    if workload.hasMoreNew { buttons.append(button(.moreNewCards, "More new cards") { perform(.moreNewCards) }) }
    if workload.nextDay != nil || workload.hasMoreNew { buttons.append(button(.cram, "Cram") { perform(.cram) }) }
    return miningOffer + buttons + [anotherDeck]
  }

  /// The buttons after a cram. The first says "Leave cram", to make plain that the answers after it count.
  private var cramButtons: [Binding] {
    let misses = button(.cramMissed, "Cram the misses") { perform(.cramMissed) }
    return [button(nil, "Leave cram") { perform(.nextRound) }] + (round.missed.isEmpty ? [] : [misses])
      + [button(.cram, "Cram again") { perform(.cram) }]
  }

  private var anotherDeck: Binding { button(.anotherDeck, "Another deck") { context.navigation.show(.decks) } }

  private func button(_ action: Action?, _ title: String, run: @escaping Command) -> Binding {
    Binding(action, title.lowercased(), help: title, rank: 0, run: run)
  }
}
