import Canvas
import Keymap
import Learning
import Platform

/// What all the screens share.
final class Context {
  enum DeferredWork: Hashable {
    case remember(FlashDeck)
    case indexAnswers, lookForFutureAnswer
    /// Plans for new days off, and looks for decks whose answers a sync has brought without their cards.
    case lookAtLibrary
    case tellCostOfBreak
  }

  private let services: Services
  let store: LearningStore
  let paintQueue: PaintQueue = PaintQueue()
  var display: Display
  var graphics: Graphics = .none
  /// Seconds on a clock that never jumps, for motion.
  var time: Double
  var now: Moment
  var random: SeededRandom
  private(set) var settings: Settings
  private(set) var theme: Theme
  private(set) var keys: KeyTable
  /// The display that `theme` was chosen for.
  private var themedDisplay: Display
  /// The work that is put off until a frame is on the screen.
  var deferredWork: Set<DeferredWork> = [.lookForFutureAnswer, .lookAtLibrary]
  let navigation: Navigation = Navigation()
  private(set) lazy var media: CardMedia = CardMedia(self)
  private(set) lazy var sounds: CardSounds = CardSounds(self)
  var requests: [Request] = []
  /// A message that stays until the next key or press.
  var notice: String?
  var bounds: Rect = Rect(width: 0, height: 0)
  var isLayingOut: Bool = false
  /// The state of the link with Anki, as `refreshLinkStatus` last read it.
  private(set) var linkStatus: LinkStatus?
  /// What to say of the decks whose answers have come by sync without their cards, if there are any.
  private(set) var lackingDecks: String?
  /// The time of the latest answer, if that is in the future.
  private(set) var futureAnswer: Moment?

  init(library: Services, display: Display, time: Double, now: Moment, random: SeededRandom) {
    services = library
    self.display = display
    self.time = time
    self.now = now
    self.random = random
    themedDisplay = display
    store = LearningStore(library: library, random: SeededRandom(seed: self.random.next()))
    settings = library.settings.inForce(for: nil)
    theme = Theme(display, settings: settings)
    keys = KeyTable(settings.keys, remembersRight: settings.remembersRight)
  }

  var library: Services {
    assert(!isLayingOut, "laying out must not use the library; fetch this in `prepare`")
    return services
  }

  var today: Day { now.day(rolloverHour: settings.rolloverHour) }

  /// Whether the terminal has pixels that the learner wants used, whether or not there is a painter.
  var hasPixels: Bool { if case .pixels = graphics { settings.usesGraphics } else { false } }
  var awaitsGraphics: Bool { graphics == .unknown && settings.usesGraphics }
  /// The terminal's display for images; nil while cards are drawn in cells.
  var pixels: Graphics.Display? {
    if case .pixels(let screen) = graphics, hasPixels, paintQueue.absence == nil { screen } else { nil }
  }

  /// The learner's name as it follows a greeting, such as ", Ada". Empty if they gave none.
  var nameAfterGreeting: String {
    let name = settings.name
    return name.isEmpty ? "" : ", \(name)"
  }

  func settings(for deck: String?) -> Settings { services.settings.inForce(for: deck) }

  func refreshSettings() {
    let current = settings(for: nil)
    guard current != settings || display != themedDisplay else { return }
    settings = current
    themedDisplay = display
    theme = Theme(display, settings: current)
    keys = KeyTable(current.keys, remembersRight: current.remembersRight)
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

  /// Runs a write, has the round and the screen follow it, and says whether it worked.
  @discardableResult
  func write(_ operation: (Services) throws -> Changes) -> Bool {
    guard let changes = attempt({ try operation(library) }) else {
      // A setting that cannot be saved holds for this run.
      refreshSettings()
      return false
    }
    attempt { try store.follow(changes, at: now) }
    announce(changes)
    return true
  }

  /// Passes on what a write has changed, once the round has followed it.
  func announce(_ changes: Changes) {
    if !changes.answers.isEmpty { deferredWork.insert(.indexAnswers) }
    if changes.settings.contains(.daysOff) { deferredWork.formUnion([.lookAtLibrary, .tellCostOfBreak]) }
    if changes.settings.contains(.syncFolder) { requests.append(.sync) }
    if !changes.decks.isEmpty { deferredWork.insert(.lookAtLibrary) }
    refreshSettings()
    navigation.host?.follow(changes)
  }

  /// Has the index take in the last answers. That waits until the next card is on the screen, or until it is needed.
  func catchUp() {
    if deferredWork.remove(.indexAnswers) != nil { attempt(library.refresher.catchUp) }
  }

  @discardableResult
  func set(_ setting: Setting, to value: String?, for deck: String? = nil) -> Bool {
    write { try $0.settings.set(setting, to: value, for: deck) }
  }

  func study(_ deck: FlashDeck, cram: Bool = false) {
    attempt {
      try library.work.cancellable("Reading") { try store.open(deck, cram: cram, at: now) }
      navigation.show(.learn)
      deferredWork = deferredWork.filter { if case .remember = $0 { false } else { true } }.union([
        .remember(store.deck)
      ])
      if let (name, doubt) = try library.deckEditor.doubt(about: store.openDeck) {
        navigation.open(try ReadingOptionsPanel(self, deck: name, doubt: doubt))
      }
    }
  }

  func studyTheDay() {
    if let agenda = attempt({ try library.study.agenda(at: now) }) { study(FlashDeck(day: agenda)) }
  }

  /// Does what was put off until a frame was on the screen, and says whether that gave anything new to show.
  func finishDeferredWork() -> Bool {
    let (oldNotice, oldLacking) = (notice, lackingDecks)
    catchUp()
    let due = exchange(&deferredWork, with: [])
    for case .remember(let deck) in due { write { try $0.deckList.remember(deck) } }
    if due.contains(.lookForFutureAnswer) { lookForFutureAnswer() }
    if due.contains(.lookAtLibrary) { lookAtLibrary() }
    if due.contains(.tellCostOfBreak) { notice = (try? library.study.breakCost(on: today))?.sentence ?? notice }
    if lackingDecks != oldLacking, notice == nil { notice = lackingDecks }
    let wasCounted = store.workload != nil
    attempt { try store.count(at: now) }
    if notice == nil { notice = paintQueue.trouble.take() }
    return !wasCounted || notice != oldNotice
  }

  func edit(_ card: FlashCard) {
    write { library in
      let (place, changes) = try library.editor.prepareToEdit(card)
      requests.append(.edit(place))
      return changes
    }
  }

  func refreshLinkStatus() { linkStatus = try? library.link.status(at: now) }

  func redate() {
    guard write({ try $0.recorder.redate(at: now) }) else { return }
    futureAnswer = nil
    notice = "Those answers are now dated today."
  }

  /// The name of an action's key, for a message.
  func key(of action: Action) -> String { keys.keys(of: action).first?.name ?? "" }

  /// Returns `seconds` as an animation's duration, or 0 when motion is reduced.
  func duration(_ seconds: Double) -> Double { settings.reducesMotion ? 0 : seconds }

  private func lookAtLibrary() {
    write { try $0.recorder.rescheduleAroundDaysOff(at: now) }
    lackingDecks = library.deckList.lackingSentence
  }

  private func lookForFutureAnswer() {
    futureAnswer = try? library.study.futureAnswer(at: now)
    guard let day = futureAnswer?.day(rolloverHour: 0), notice == nil else { return }
    notice = "Answers are dated up to \(day). If the clock is right, \(key(of: .redate)) redates them."
  }
}
