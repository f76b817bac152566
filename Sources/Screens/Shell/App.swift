import Canvas
import Content
import Gestures
import Keymap
import Learning
import PaintJobs
import Platform
import UnicodeText

/// The whole interface: events and time in, cells and requests out.
package final class App: TabHost {
  /// What the app opens on.
  package enum Start {
    case welcome(then: FlashDeck)
    /// With a `limit`, the app quits after so many answers.
    case study(FlashDeck, cram: Bool, limit: Int? = nil)
    /// Mining a text, whose dictionaries are ready.
    case mine(SourceText, deck: String?)
    case mask(picture: String)
  }

  private static let smallest: Rect = Rect(width: 40, height: 12)
  /// How many rows Home and End move at most.
  private static let farthestScroll: Int = 10_000

  private let context: Context
  private let learn: LearnScreen
  private let decks: DecksScreen
  private let preferences: SettingsScreen
  private let screens: [Tab: any Screen]
  private var welcome: WelcomeScreen?
  private var tab: Tab = .learn
  private var focus: Focus = .content
  private var presses: PressTracker<Command> = PressTracker()
  private var compositor: Compositor<Theme> = Compositor()
  /// The library's stamp when it was last looked at for changes made elsewhere.
  private var stamp: String?
  /// Whether the tab must still be refreshed for writes that were made while a page hid it.
  private var isTabBehind: Bool = false
  private var lastFrameTime: Double = 0
  /// Where the real cursor belongs, so that an IME composes in the right place.
  package private(set) var caret: (column: Int, row: Int)?
  package private(set) var imageLayer: ImageLayer = ImageLayer()

  package init(
    library: Services, start: Start, display: Display, bounds: Rect, time: Double, now: Moment,
    random: SeededRandom
  ) {
    context = Context(library: library, display: display, time: time, now: now, random: random)
    context.bounds = bounds
    (learn, decks, preferences) = (LearnScreen(context), DecksScreen(context), SettingsScreen(context))
    screens = [
      .learn: learn,
      .challenge: ChallengeScreen(context),
      .decks: decks,
      .stats: StatsScreen(context),
      .settings: preferences,
    ]
    context.navigation.host = self
    switch start {
    case .study(let deck, let cram, let limit):
      context.store.answersLeft = limit
      context.study(deck, cram: cram)
    case .welcome(let deck):
      welcome = WelcomeScreen(context, usual: deck) { [unowned self] in welcome = nil }
    case .mine(let text, let deck): begin { try context.mine(text, into: deck) }
    case .mask(let path): begin { try context.mask(pictureAt: path, for: nil) }
    }
  }

  /// Opens a page over the Decks tab, with the day ready behind it.
  private func begin(_ open: () throws -> Void) {
    (tab, isTabBehind) = (.decks, true)
    context.attempt {
      try context.store.open(
        FlashDeck(day: context.library.study.agenda(at: context.now)), cram: false, at: context.now)
      try open()
    }
  }

  package var grid: Grid { compositor.grid }
  package var settings: Settings { context.settings }
  /// Whether the last frame caught something on the move, so that another is wanted.
  package var isAnimating: Bool { fits && lastFrameTime < max(screen.animationEnd, screens[tab]?.animationEnd ?? 0) }
  /// When something will happen without any input.
  package var deadline: Double? {
    [presses.deadline, screen.deadline, context.paintQueue.deadline].compactMap { $0 }.min()
  }

  package func takeRequests() -> [Request] { exchange(&context.requests, with: []) }

  package func advance(time: Double, now: Moment) {
    context.time = time
    context.now = now
    run(presses.advance(to: time))
    screen.tick()
    guard welcome == nil, context.store.isBehind(now) else { return }
    let isNewDay = context.today != context.store.today
    if isNewDay { run(presses.cancel()) }
    context.attempt { try context.store.followClock(with: now) }
    if isNewDay || tab == .learn { screens[tab]?.appear() }
  }

  /// Does what was put off until a frame was on the screen, and says whether another is needed.
  @discardableResult
  package func finishDeferredWork() -> Bool { welcome == nil && context.finishDeferredWork() }

  /// Studies a deck in place of the preview of it that the app opened on. Returns whether the same card is on top.
  package func replacePreview(with deck: FlashDeck) -> Bool {
    let shown = context.store.card?.challenge
    context.study(deck)
    return context.store.card?.challenge == shown && context.navigation.panel == nil
  }

  package func resize(to bounds: Rect) {
    run(presses.cancel())
    context.bounds = bounds
  }

  package func setBackground(_ color: RGB) { context.display.background = color }

  package func setGraphics(_ graphics: Graphics) { context.graphics = graphics }

  /// What the last frame would like painted first.
  package var nextPaintJob: PaintJob? { context.paintQueue.nextJob }

  package func take(_ painting: Painting, for job: PaintJob) { context.paintQueue.take(painting, for: job) }

  /// Records that there is no painter. The reason is shown when a card first needs one.
  package func disablePainter(because reason: String) { context.paintQueue.absence = reason }

  package func notify(_ message: String) { context.notice = message }

  /// Takes in what an editor or a sync has changed.
  package func reload() {
    guard welcome == nil else { return }
    run(presses.cancel())
    context.attempt { try context.store.reload(at: context.now) }
    context.deferredWork.insert(.lookAtLibrary)
    screens[tab]?.appear()
  }

  /// Takes in the changes from the learner's external editor, once that has exited.
  package func finishEditing() {
    context.attempt {
      guard let step = try context.library.editor.finishEditing(at: context.now) else { return }
      try context.takeStep { _ in step }
    }
    reload()
  }

  /// Whether what is in sight lists decks or cards, and so should follow changes that are made elsewhere.
  package var followsFiles: Bool { tab == .decks && welcome == nil && context.navigation.page == nil }

  package func lookForChanges() {
    let current = context.library.refresher.stamp()
    if exchange(&stamp, with: current) != current { reload() }
  }

  package func handle(_ event: InputEvent) {
    switch event {
    case .pointer(let pointer) where pointer.phase != .press: run(presses.follow(pointer))
    case .pointer(let press):
      run(presses.cancel())
      guard fits, let gesture = scene().gesture(at: press.position) else { return }
      context.notice = nil
      focus = .content
      run(presses.begin(press, capturing: gesture))
    case .key(let key):
      run(presses.cancel())
      context.notice = nil
      press(key)
    case .wheel(let rows, let modifiers):
      if modifiers.contains(.control) {
        screen.keymap.binding(of: rows < 0 ? .larger : .smaller)?.run()
      } else {
        screen.scroll(by: rows)
      }
    case .paste(let text): if !screen.paste(text), isTyping { screen.field?.insert(text) }
    case .focus(false): run(presses.cancel())
    case .focus(true): if context.store.isOutdated || context.library.refresher.hasNewHistory { reload() }
    }
  }

  package func render() -> Redraws {
    context.refreshSettings()
    let scene = scene()
    let theme = context.theme
    caret = isTyping ? scene.caret : nil
    imageLayer = scene.imageLayer
    lastFrameTime = context.time
    let environment = Compositor<Theme>.Environment(
      bounds: bounds, background: theme.page, reordersText: settings.reordersText, theme: theme)
    return compositor.render(scene.regions, in: environment)
  }

  private var bounds: Rect { context.bounds }
  private var fits: Bool { bounds.width >= Self.smallest.width && bounds.height >= Self.smallest.height }
  private var screen: any Screen { context.navigation.panel ?? welcome ?? screens[tab] ?? learn }
  private var hasTabs: Bool { welcome == nil && context.navigation.panel == nil }
  private var isTyping: Bool { focus == .content && screen.field != nil }

  private var keymap: [Binding] {
    let own = screen.keymap.bound(by: context.keys)
    let quit = Binding(.quit, "quit", help: "Quit", rank: isTyping ? 3 : 1) { [context] in
      guard let unsaved = context.navigation.unsaved else { return context.requests.append(.quit) }
      context.confirm("quit", unsaved) { context.requests.append(.quit) }
    }
    guard hasTabs || screen.fillsWindow else { return own + [quit].bound(by: context.keys) }
    let listed = own.filter(\.isListed)
    var everywhere =
      !hasTabs
      ? []
      : [
        Binding(.nextTab, "next tab", help: "Next tab", rank: nil) { [unowned self] in switchTab(by: 1) },
        Binding(.previousTab, "previous tab", help: "Previous tab", rank: nil) { [unowned self] in switchTab(by: -1) },
      ]
    if context.futureAnswer != nil {
      everywhere.append(
        Binding(.redate, "redate", help: "Move answers dated in the future to today", rank: 1, run: context.redate))
    }
    let help = Binding(.help, "help", help: "This help", rank: 1) { [context] in
      context.navigation.open(HelpPanel(context, keymap: listed + everywhere + [quit]))
    }
    var more = Binding(.more, "more", help: "Find any action by typing", rank: -1) { [unowned self] in
      context.navigation.open(
        PalettePanel(
          context, here: listed + everywhere + [help, quit], elsewhere: screen.fillsWindow ? [] : actionsElsewhere))
    }
    // A text field takes `m` as a letter, so Esc stands in for it where it has nothing to close.
    if isTyping, own.binding(for: .escape) == nil { more.keys.append(.escape) }
    return own + (everywhere + [more, help, quit]).bound(by: context.keys)
  }

  /// The other tabs, what Decks can do with the open deck, and every setting.
  private var actionsElsewhere: [Binding] {
    let tabs = Tab.allCases.filter { $0 != tab }.map { tab in
      Binding(nil, tab.rawValue.lowercased(), help: "Go to the \(tab.rawValue) tab", rank: nil) { [unowned self] in
        select(tab)
      }
    }
    let open = context.store.openDeck.onlyName
    let ofDecks = decks.actions(for: open).compactMap { binding in
      binding.action.map { action in
        Binding(nil, binding.label, help: binding.help, rank: nil) { [context] in
          context.navigation.performInDecks(action, open)
        }
      }
    }
    let ofSettings = Setting.allCases.map { setting in
      Binding(
        nil, setting.definition.title.lowercased(), help: "Setting: \(setting.summary) (\(setting.rawValue))", rank: nil
      ) {
        [unowned self] in
        select(.settings)
        preferences.select(setting)
      }
    }
    return tabs + ofDecks + ofSettings
  }

  private var actionRow: ActionRow { ActionRow(keymap, in: bounds.lastRow, isTyping: isTyping) }

  private func run(_ commands: [Command]) {
    for command in commands { command() }
  }

  func performInDecks(_ action: Action, on deck: String?) {
    select(.decks)
    decks.perform(action, on: deck)
  }

  func follow(_ changes: Changes) {
    if context.navigation.page == nil { screens[tab]?.follow(changes) } else { isTabBehind = true }
  }

  func select(_ next: Tab) {
    screens[tab]?.disappear()
    tab = next
    (context.navigation.panels, isTabBehind) = ([], false)
    context.refreshSettings()
    context.catchUp()
    screens[next]?.appear()
  }

  private func switchTab(by step: Int) { select(tab.neighbour(step)) }

  private func press(_ key: Key) {
    switch key {
    case .control("c"): context.requests.append(.quit)
    case .control("z"): context.requests.append(.suspend)
    case .control("l"): context.requests.append(.repaint)
    case "q" where !fits: context.requests.append(.quit)
    // Other keys are ignored in a window that is too small, so that no card is graded unseen.
    default: if fits { offer(key) }
    }
  }

  /// A key goes to the text field, or else moves the focus, or else runs its action.
  private func offer(_ key: Key) {
    if isTyping, screen.field?.handle(key) == true { return }
    catchUpTab()
    screen.prepare()
    if let move = focus.move(for: key) ?? arrow(for: key).flatMap(focus.move) { return perform(move) }
    focus = .content
    keymap.binding(for: key)?.run()
  }

  /// The arrow that a key stands for, where the screen has no other use for it.
  private func arrow(for key: Key) -> Key? {
    let arrow: Key? =
      context.keys.keys(of: .down).contains(key) ? .down : context.keys.keys(of: .up).contains(key) ? .up : nil
    return arrow != nil && keymap.binding(for: key) == nil ? arrow : nil
  }

  private func perform(_ move: Focus.Move) {
    switch move {
    case .row(let step):
      if screen.move(by: step) { return }
      if step > 0 {
        focus = .action(0)
      } else if hasTabs {
        focus = .tabs
      }
    case .page(let step): screen.page(by: step, rows: bounds.height - 6)
    case .end(let step): screen.scroll(by: step * Self.farthestScroll)
    case .tab(let step): switchTab(by: step)
    case .alongActions(let index, let step): focus = .action(actionRow.items.indices.cycled(from: index, by: step))
    case .runAction(let index):
      let chosen = actionRow.items[safe: index]
      focus = .content
      chosen?.binding.run()
    case .toContent: focus = .content
    case .stay: break
    }
  }

  private func catchUpTab() {
    if context.navigation.page == nil, exchange(&isTabBehind, with: false) { screens[tab]?.appear() }
  }

  private func scene() -> Scene {
    let (page, panel) = (context.navigation.page, context.navigation.panel.flatMap { $0.fillsWindow ? nil : $0 })
    catchUpTab()
    if let page { page.prepare() } else if welcome == nil { screens[tab]?.prepare() }
    panel?.prepare()
    context.paintQueue.beginFrame(at: context.time)
    context.isLayingOut = true
    defer { context.isLayingOut = false }
    var scene = Scene(theme: context.theme, reordersText: settings.reordersText)
    guard fits else {
      let message = StyledText("Please make the window larger: kuchi needs at least 40×12.")
      let lines = scene.wrap(message, width: bounds.width)
      scene.lines("too small", lines, in: bounds.centered(height: lines.count), .center, context.theme.text)
      return scene
    }
    let area = Rect(y: 1, width: bounds.width, height: bounds.height - 2)
    scene.pixels = panel == nil ? context.pixels : nil
    if let whole = page ?? welcome {
      if page != nil { scene.isFocused = focus == .content && panel == nil }
      whole.layOut(in: area, scene: &scene)
    } else {
      layOutTab(in: area, scene: &scene)
    }
    if let panel {
      scene.beginPanel(
        dismissedBy: bounds, dismiss: panel.keymap.binding(of: .cancel)?.run ?? context.navigation.closePanel)
      scene.isFocused = focus == .content
      scene.pixels = context.pixels
      panel.layOut(in: area, scene: &scene)
    }
    if let notice = context.notice { scene.notice(notice, above: bounds.height - 1, width: bounds.width) }
    actionRow.layOut(focused: focus.actionIndex, scene: &scene)
    return scene
  }

  private func layOutTab(in area: Rect, scene: inout Scene) {
    let tabBar = TabBar(active: tab, isFocused: focus == .tabs, store: context.store)
    let rest = tabBar.layOut(above: area, scene: &scene, select: select)
    scene.isFocused = focus == .content && context.navigation.panel == nil
    screens[tab]?.layOut(in: rest, scene: &scene)
  }
}
