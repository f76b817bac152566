import Learning
import Platform

/// One of Anki's sets of deck options. A field that is absent is zero, and one that is out of range has Anki's default.
struct Preset {
  /// Which siblings wait for tomorrow.
  struct Burying: OptionSet {
    static let new: Burying = Burying(rawValue: 1)
    static let reviews: Burying = Burying(rawValue: 2)
    static let dayLearning: Burying = Burying(rawValue: 4)

    let rawValue: Int
  }

  let id: Int
  let name: String
  var scheduler: Scheduler
  let newPerDay: Int
  let reviewsPerDay: Int
  let burying: Burying
  let order: QueueOrder
  /// For each weekday from Monday: 1 for a normal day, 0 for the least load, and anything else for a reduced one.
  let easyDays: [Double]
  let insertsAtRandom: Bool
  /// A card's starting ease, times 1000.
  let initialEase: Int
  /// The longest duration that is logged for an answer, in milliseconds.
  let longestAnswer: Int
  let suspendsLeeches: Bool
  let leechLapses: Int
  /// The time in milliseconds before which a log is ignored, when a card's memory is estimated.
  let ignoredBefore: Int
  /// The share that the learner remembered under SM-2, from which a card's memory is estimated.
  let historicalRetention: Double

  init(id: Int, name: String, _ config: Protobuf, usesFSRS: Bool, waitsAfterSteps: Bool) {
    func whole(_ field: Int, in range: ClosedRange<Int>, else usual: Int) -> Int {
      range.contains(config.number(field) ?? 0) ? config.number(field) ?? 0 : usual
    }
    func real(_ field: Int, in range: ClosedRange<Float>, else usual: Float) -> Float {
      let number = Float(config.reals(field).first ?? 0)
      return range.contains(number) ? number : usual
    }
    func steps(_ field: Int) -> Steps? {
      Steps(seconds: config.reals(field).map { Int((Float($0) * 60).clamped(to: 0...1e9)) })
    }
    (self.id, self.name, order) = (id, name, QueueOrder(config))
    (newPerDay, reviewsPerDay) = (whole(9, in: 0...9999, else: 20), whole(10, in: 0...9999, else: 200))
    burying = Burying(zip([27, 28, 29], [.new, .reviews, .dayLearning]).filter { config.isSet($0.0) }.map(\.1))
    easyDays = config.reals(4).count == 7 ? config.reals(4) : Array(repeating: 1, count: 7)
    (insertsAtRandom, suspendsLeeches) = (config.isSet(20), !config.isSet(21))
    initialEase = Int((real(11, in: 1.31...5, else: 2.5) * 1000).rounded())
    (longestAnswer, leechLapses) = (whole(24, in: 1...9999, else: 60) * 1000, whole(22, in: 1...9999, else: 8))
    ignoredBefore = (Day(date: config.text(46))?.number ?? 0) * 86_400_000
    historicalRetention = Self.rounded(real(40, in: 0.7...0.97, else: 0.9))

    let parameters = [6, 5, 3].lazy.map(config.reals).first { !$0.isEmpty } ?? []
    let days = 1...Scheduler.longestInterval
    scheduler = Scheduler(
      model: MemoryModel(anyVersion: parameters), retention: Self.rounded(real(37, in: 0.7...0.99, else: 0.9)),
      longest: whole(16, in: days, else: days.upperBound), steps: steps(1), relearningSteps: steps(2))
    let knowsShortWaits = usesFSRS && scheduler.model.w[17] > 0 && scheduler.model.w[18] > 0
    scheduler.shortWaits = !knowsShortWaits ? .never : waitsAfterSteps ? .afterSteps : .withoutSteps
    guard !usesFSRS else { return }
    var rules = EaseRules()
    rules.easyBonus = real(12, in: 1...5, else: rules.easyBonus)
    rules.hardFactor = real(13, in: 0.5...1.3, else: rules.hardFactor)
    rules.lapseFactor = real(14, in: 0...1, else: rules.lapseFactor)
    rules.intervalFactor = real(15, in: 0.5...2, else: rules.intervalFactor)
    rules.leastAfterLapse = whole(17, in: days, else: rules.leastAfterLapse)
    rules.graduatingInterval = whole(18, in: days, else: rules.graduatingInterval)
    rules.easyInterval = whole(19, in: days, else: rules.easyInterval)
    scheduler.easeRules = rules
  }

  /// Rounds a retention to the decimal that was typed, which single precision cannot hold exactly.
  static func rounded(_ retention: Float) -> Double { (Double(retention) * 1000).rounded() / 1000 }

  var usesFSRS: Bool { scheduler.easeRules == nil }

  func waits(isRelearning: Bool) -> [Int] { (isRelearning ? scheduler.relearningSteps : scheduler.steps)?.waits ?? [] }

  /// Whether this many lapses make a leech: at the threshold, and again after every further half of it.
  func makesLeech(lapses: Int) -> Bool {
    lapses >= leechLapses && (lapses - leechLapses) % ((leechLapses + 1) / 2) == 0
  }
}
