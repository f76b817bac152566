import History
import Index
import Learning
import UnicodeText

/// Fits the memory model to the history, and knows when that is worth doing again.
package struct Fitter {
  /// The last fit, as the program's state keeps it.
  struct Record {
    var time: Int
    var reviews: Int

    init(time: Int, reviews: Int) { (self.time, self.reviews) = (time, reviews) }

    init?(_ text: String?) {
      guard let numbers = text?.words.compactMap({ Int($0) }), numbers.count == 2 else {
        return nil
      }
      self.init(time: numbers[0], reviews: numbers[1])
    }

    var text: String { "\(time) \(reviews)" }
  }

  private let history: HistoryStore
  private let refresher: Refresher
  private let lastFit: StateEntry

  init(history: HistoryStore, refresher: Refresher, lastFit: StateEntry) {
    (self.history, self.refresher, self.lastFit) = (history, refresher, lastFit)
  }

  /// Whether there are a tenth more answers than the last fit had, or after an import any more.
  package func isDue(afterImport: Bool) throws -> Bool {
    try refresher.catchUp()
    let (reviews, before) = (try refresher.withIndex { try $0.reviewCount }, Record(lastFit.text)?.reviews ?? 0)
    return reviews > Optimizer.leastItems && (afterImport ? reviews > before : reviews * 10 >= before * 11)
  }

  /// Fits the model, and adopts the fit if it is better than the parameters in use. With too little history the fit is
  /// nil.
  package func fit(at now: Moment) throws -> (items: Int, fit: Optimizer.Fit?) {
    try refresher.catchUp()
    let (set, reviews) = try refresher.withIndex { index in
      var set = TrainingSet()
      try index.forEachTrail { if $0.seed == nil { set.add($0.answers) } }
      return (set, try index.reviewCount)
    }
    let fit = Optimizer.fit(set, improving: refresher.memoryModel)
    if let fit, fit.isBetter { try history.append(.parameters(fit.model.w), to: HistoryStore.noCard, at: now) }
    if fit != nil { try lastFit.set(to: Record(time: now.milliseconds, reviews: reviews).text) }
    try refresher.storeMemories()
    return (set.itemCount, fit)
  }
}
