import Learning

/// What all the screens share.
final class Context {
  let library: any DeckShelf
  let store: LearningStore
  var display: Display
  /// Seconds on a clock that never jumps, for motion.
  var time: Double
  var now: Moment
  var random: SeededRandom
  private(set) var settings: Settings
  private(set) var theme: Theme
  /// The display that `theme` was chosen for.
  private var themedDisplay: Display
  /// A deck that has been opened, and that the library is told of after the next frame.
  private var unremembered: FlashDeck?
  var requests: [Request] = []
  /// A message that stays until the next key or press.
  var notice: String?
  /// What is open over the tab.
  var panel: (any Screen)?
  var show: (Tab) -> Void = { _ in }

  init(library: any DeckShelf, display: Display, time: Double, now: Moment, random: SeededRandom) {
    self.library = library
    self.display = display
    self.time = time
    self.now = now
    self.random = random
    themedDisplay = display
    store = LearningStore(library: library)
    settings = library.settings(for: nil)
    theme = Theme(display, settings: settings)
  }

  var today: Day { now.day(rolloverHour: settings.rolloverHour) }

  /// The learner's name as it follows a greeting, such as ", Ada". Empty if they gave none.
  var nameAfterGreeting: String {
    let name = settings[.name]
    return name.isEmpty ? "" : ", \(name)"
  }

  func refreshSettings() {
    let current = library.settings(for: nil)
    guard current != settings || display != themedDisplay else { return }
    settings = current
    themedDisplay = display
    theme = Theme(display, settings: current)
  }

  /// Runs something that can fail, and tells the learner why if it does.
  @discardableResult
  func attempt<Result>(_ body: () throws -> Result) -> Result? {
    do {
      return try body()
    } catch {
      notice = "\(error)"
      return nil
    }
  }

  /// Like `attempt`, for when what comes next depends on whether it worked.
  func succeeds(_ body: () throws -> Void) -> Bool { attempt(body) != nil }

  func set(_ setting: Setting, to value: String?) {
    attempt { try library.set(setting, to: value, for: nil) }
    refreshSettings()
  }

  func study(_ deck: FlashDeck, cram: Bool = false) {
    attempt {
      try store.open(deck, cram: cram, at: now)
      show(.learn)
      unremembered = deck
    }
  }

  /// Does what was put off until a frame was on the screen, and says whether that gave anything new to show.
  func finishDeferredWork() -> Bool {
    let wasCounted = store.outlook != nil
    let oldNotice = notice
    if let deck = exchange(&unremembered, with: nil) { attempt { try library.remember(deck) } }
    attempt(library.settle)
    attempt(store.count)
    return !wasCounted || notice != oldNotice
  }

  func edit(_ card: FlashCard) {
    if let origin = attempt({ try library.editableOrigin(of: card) }) { requests.append(.edit(origin)) }
  }

  func closePanel() { panel = nil }

  /// A spring's period, which is nothing when motion is reduced.
  func duration(_ seconds: Double) -> Double { settings.reducesMotion ? 0 : seconds }
}
