import JSONCoding
import Platform
import TestSupport
import Testing
import UnicodeText

@testable import Learning

@Suite struct SchedulingTests {
  @Test func allVectorsMatch() throws {
    let vectors = try JSON(parsing: #require(Files.text(of: fixture("fsrs-vectors.json"))).text)
    func number(_ json: JSON?) -> Double { json.flatMap { Double($0.encoded) } ?? .nan }
    let cases = try #require(vectors["cases"]).elements
    #expect(cases.count == 200)
    for history in cases {
      let model = MemoryModel(vectors["parameter_sets"]![history["parameters"]!.text!]!.elements.map(number))
      var memory: Memory?
      for step in history["steps"]!.elements.map(\.elements) {
        let next = model.next(memory, grade: Grade(rawValue: step[0].integer!)!, after: step[1].integer!)
        let interval = model.interval(stability: next.stability, retention: number(history["desired_retention"]))
        for (ours, theirs) in zip([next.stability, next.difficulty, interval], step[3...].map(number)) {
          #expect(abs(ours / theirs - 1) < 0.0005, "\(history["name"]!.encoded)")
        }
        memory = next
      }
    }
  }

  @Test func fuzzHasAnkisRangesAndIsTheSameEverywhere() {
    #expect([2, 10, 100].map { Fuzz.range(around: $0, least: 1) } == [2...2, 8...12, 93...107])
    let scheduler = Scheduler(model: MemoryModel(), retention: 0.9)
    #expect(
      scheduler.outcomes(of: Schedule(), on: Day(0), choosing: nil).mapValues(\.days) == [
        .again: 0, .hard: 1, .good: 2, .easy: 8,
      ])
    var random = SeededRandom(seed: 0)
    #expect(random.next() == 0xE220_A839_7B1D_CDAF)
    let easy = (0..<50).map { number in
      let seed = DayChooser.seed(for: CardID("\(number)"), Schedule())
      let chooser = DayChooser(today: Day(0), load: DayLoad(through: Day(99)), daysOff: nil, seed: seed)
      return scheduler.outcomes(of: Schedule(), on: Day(0), choosing: chooser)[.easy]?.days
    }
    #expect(Set(easy) == Set(6...10))
  }

  /// Without steps Anki has waits of its own, where kuchi deals a miss again in the next round.
  @Test func everyButtonOfAnkisTracesWithStepsMatches() throws {
    let sets = try JSON(parsing: Files.text(of: fixture("fsrs-vectors.json"))!.text)["parameter_sets"]!
    let traces = try JSON(parsing: Files.text(of: fixture("anki-traces.json"))!.text)["traces"]!
    var (compared, roundedOtherwise) = (0, 0)
    for trace in traces.elements where !trace["learn_steps_minutes"]!.elements.isEmpty {
      func steps(_ key: String) throws -> Steps {
        try Steps(setting: trace[key]!.elements.map(\.encoded).joined(separator: " "))
      }
      let model = MemoryModel(sets[trace["parameters"]!.text!]!.elements.compactMap(\.number))
      let scheduler = try Scheduler(
        model: model, retention: trace["desired_retention"]!.number!, longest: trace["maximum_interval"]!.integer!,
        steps: steps("learn_steps_minutes"), relearningSteps: steps("relearn_steps_minutes"))
      var events: [Event] = []
      for step in trace["steps"]!.elements.map(\.elements) {
        let now = Moment(milliseconds: step[0].integer! * 1000)
        let (today, grade) = (now.day(rolloverHour: 4), Grade(rawValue: step[2].integer!)!)
        let outcomes = scheduler.outcomes(
          of: CardHistory(events).schedule(using: model), on: today, secondsLeft: now.secondsLeft(rolloverHour: 4),
          choosing: nil)
        for (ours, theirs) in zip(Grade.allCases.map { outcomes[$0]! }, step[1].elements.map { $0.integer! }) {
          let gap = abs((ours.days > 0 ? ours.days : -ours.seconds) - (theirs <= -86400 ? theirs / -86400 : theirs))
          // Anki keeps memory to a few places, so a long interval that is close to a half day can round the other way.
          #expect(gap <= (theirs > 60 ? 1 + theirs / 2000 : 0), "\(step)")
          roundedOtherwise += gap > 0 && theirs < 1000 ? 1 : 0
        }
        let outcome = outcomes[grade]!
        #expect("\(outcome.state)".hasPrefix(step[3].text!))
        let days = max(outcome.state == .review ? 0 : outcome.days, step[1].elements[grade.rawValue - 1].integer!)
        let review = Event.Kind.review(Answer(grade, on: today), due: today + days, wait: outcome.stepWait)
        events.append(Event(card: CardID("c"), time: now.milliseconds, nonce: 1, review))
        compared += 1
      }
    }
    #expect(compared > 600 && roundedOtherwise < 10)
  }

  @Test(arguments: [("", "6 7 9 10", 8), ("wed", "6 9 10", 8), ("", "6 7 8 9", 10), ("wed thu fri sat", "", 10)])
  func theQuietestDayThatIsNotOffIsChosen(off: String, busy: String, chosen: Int) throws {
    // Day 7 is a Thursday.
    var load = DayLoad(through: Day(99))
    for day in busy.words { load[Day(Int(day)!)] = 30 }
    load[Day(7)] += off.isEmpty ? 0 : 30
    for seed: UInt64 in 0..<20 {
      let chooser = try DayChooser(today: Day(0), load: load, daysOff: DaysOff(setting: off), seed: seed)
      #expect(chooser.day(among: Day(6)...Day(10)) == Day(chosen))
    }
  }

  @Test(
    arguments: [
      (Setting.steps, "1 10M, 1.5h", "1m 10m 90m"), (.steps, "0m", nil), (.steps, "soon", nil),
      (.steps, "None", "none"),
      (.daysOff, "Sunday, sat 2027-03-01 .. 2027-03-14", "sat sun 2027-03-01..2027-03-14"),
      (.daysOff, "2027-03-14..2027-03-01", nil),
      (.daysOff, "mon tue wed thu fri sat sun", nil), (.daysOff, "2027-02-30", nil), (.examQuery, "tag:A (b", nil),
      (.examQuery, "tag:A", "tag:A"), (.minutesPerDay, "-1", nil), (.space, "Good", "good"),
    ] as [(Setting, String, String?)]) func aSettingIsStoredTidilyOrRefused(
      setting: Setting, text: String, stored: String?
    )
  {
    #expect((try? setting.validated(text)) == stored)
  }

  @Test func daysTurnAtTheRolloverHourThroughDaylightSaving() {
    // New York's clocks went forward at 07:00 UTC on 9 March 2025.
    let offset: (Int) -> Int = { $0 < 1_741_503_600 ? -5 * 3600 : -4 * 3600 }
    let night = Moment(milliseconds: 1_741_500_000_000, utcOffset: -5 * 3600)
    #expect(night.timestamp == "2025-03-09T06:00:00.000Z")
    #expect(night.day(rolloverHour: 4).description == "2025-03-08")
    #expect(night.day(rolloverHour: 0).description == "2025-03-09")
    #expect(night.nextRollover(hour: 4, offset: offset) == 1_741_507_200)
  }

  /// A learner who forgets much faster than the defaults suppose.
  let truth = MemoryModel(MemoryModel.defaults.enumerated().map { [2: 0.6, 8: 1.1, 20: 0.5][$0] ?? $1 })

  func forgetfulHistory(cards: Int) -> TrainingSet {
    var (random, set) = (SeededRandom(seed: 3), TrainingSet())
    for _ in 0..<cards {
      var answers = [
        Answer(Bool.random(using: &random) ? .good : .again, on: Day(.random(in: 0..<100, using: &random)))
      ]
      for _ in 0..<7 {
        let gap = Int.random(in: 0...4, using: &random)
        let recalls = random.fraction() < truth.retrievability(after: gap, stability: truth.replay(answers)!.stability)
        answers.append(
          Answer(
            recalls ? [.hard, .good, .good, .easy].randomElement(using: &random)! : .again, on: answers.last!.day + gap)
        )
      }
      set.add(answers)
    }
    return set
  }

  @Test func theGradientAgreesWithFiniteDifferences() {
    let set = forgetfulHistory(cards: 40).weighted()
    let total = set.cards.joined().reduce(0) { $0 + Double($1.weight) }
    var (point, gradient, trail) = (MemoryModel.defaults, [Double](repeating: 0, count: 21), [Memory]())
    point[7] = 0.05
    gradient.withUnsafeMutableBufferPointer {
      for steps in set.cards { MemoryModel(point).addGradient(of: steps, to: $0, trail: &trail) }
    }
    for index in point.indices {
      let losses = [-1e-6, 1e-6].map { step in
        set.loss(of: MemoryModel(point.enumerated().map { $1 + ($0 == index ? step : 0) })).weighted
      }
      #expect(abs((losses[1] - losses[0]) / 2e-6 - gradient[index] / total) < 1e-5, "w\(index)")
    }
  }

  @Test func aStartingStabilityAtItsBoundStillHasAGradient() {
    var (set, gradient, trail) = (TrainingSet(), [Double](repeating: 0, count: 21), [Memory]())
    set.add([Answer(.again, on: Day(0)), Answer(.good, on: Day(1))])
    let model = MemoryModel([0] + MemoryModel.defaults.dropFirst())
    gradient.withUnsafeMutableBufferPointer { model.addGradient(of: set.weighted().cards[0], to: $0, trail: &trail) }
    #expect(gradient[0] < 0)
  }

  @Test func theOptimizerImprovesOnceAndNeedsEnoughHistory() throws {
    let history = forgetfulHistory(cards: 400)
    let fit = try #require(Optimizer.fit(history, improving: MemoryModel()))
    let best = history.loss(of: truth).plain
    #expect(fit.isBetter)
    #expect(fit.lossAfter - best < (fit.lossBefore - best) / 5)
    #expect(Optimizer.fit(history, improving: fit.model)?.isBetter == false)
    #expect(Optimizer.fit(forgetfulHistory(cards: 5), improving: MemoryModel()) == nil)
  }
}
