import Canvas
import Learning

/// What the interface asks of the program round it.
package enum Request: Equatable {
  case quit, suspend, repaint, bell
  case edit(Origin)
  case speak(String, language: String)
  case play([String])
  case open(String)
}

/// What is known of the terminal's colours.
package struct Display: Hashable {
  package var depth: ColorDepth
  package var background: RGB?
  /// A guess, for when the terminal does not say its background.
  package var seemsLight: Bool

  package init(depth: ColorDepth, background: RGB? = nil, seemsLight: Bool = false) {
    (self.depth, self.background, self.seemsLight) = (depth, background, seemsLight)
  }
}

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
  private var themedDisplay: Display
  private var unremembered: FlashDeck?
  var requests: [Request] = []
  /// A message that stays until the next key or press.
  var notice: String?
  /// What is open over the tab.
  var panel: (any Screen)?
  var show: (Tab) -> Void = { _ in }

  init(library: any DeckShelf, display: Display, time: Double, now: Moment, random: SeededRandom) {
    (self.library, self.display, themedDisplay, self.time, self.now, self.random) = (
      library, display, display, time, now, random
    )
    store = LearningStore(library: library)
    settings = library.settings(for: nil)
    theme = Theme(display, settings: settings)
  }

  var today: Day { now.day(rolloverHour: settings.rolloverHour) }

  func refreshSettings() {
    let current = library.settings(for: nil)
    guard current != settings || display != themedDisplay else { return }
    (settings, themedDisplay, theme) = (current, display, Theme(display, settings: current))
  }

  /// Runs something that can fail, and tells the learner why if it does.
  @discardableResult
  func attempt<Result>(_ body: () throws -> Result) -> Result? {
    do { return try body() } catch {
      notice = "\(error)"
      return nil
    }
  }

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
    let (wasCounted, oldNotice) = (store.outlook != nil, notice)
    if let deck = exchange(&unremembered, with: nil) { attempt { try library.remember(deck) } }
    attempt(library.settle)
    attempt(store.count)
    return !wasCounted || notice != oldNotice
  }

  func edit(_ card: FlashCard) {
    if let origin = attempt({ try library.editableOrigin(of: card) }) { requests.append(.edit(origin)) }
  }

  /// A spring's period, which is nothing when motion is reduced.
  func duration(_ seconds: Double) -> Double { settings.reducesMotion ? 0 : seconds }
}
