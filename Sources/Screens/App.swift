import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// The whole interface: events and time in, cells and requests out.
package final class App {
  package enum Start {
    case welcome(then: FlashDeck)
    case study(FlashDeck, cram: Bool)
  }

  private enum Focus: Equatable {
    case tabs, content
    case action(Int)
  }

  private static let smallest: Rect = Rect(width: 40, height: 12)

  private let context: Context
  private let learn: LearnScreen
  private let screens: [Tab: any Screen]
  private var welcome: WelcomeScreen?
  private var tab: Tab = .learn
  private var focus: Focus = .content
  private var presses: PressTracker<Command> = PressTracker()
  private var compositor: Compositor<Theme> = Compositor()
  private var bounds: Rect
  private var lastFrameTime: Double = 0
  /// Where the real cursor belongs, so that an IME composes in the right place.
  package private(set) var caret: (column: Int, row: Int)?

  package init(
    library: any DeckShelf, start: Start, display: Display, bounds: Rect, time: Double, now: Moment,
    random: SeededRandom
  ) {
    context = Context(library: library, display: display, time: time, now: now, random: random)
    self.bounds = bounds
    learn = LearnScreen(context)
    screens = [
      .learn: learn, .challenge: ChallengeScreen(context), .decks: DecksScreen(context), .stats: StatsScreen(context),
      .settings: SettingsScreen(context),
    ]
    context.show = { [unowned self] in select($0) }
    switch start {
    case .study(let deck, let cram): context.study(deck, cram: cram)
    case .welcome(let deck):
      welcome = WelcomeScreen(context) { [unowned self] in
        welcome = nil
        context.study(deck)
      }
    }
  }

  package var grid: Grid { compositor.grid }
  package var settings: Settings { context.settings }
  /// Whether the last frame caught something on the move, so that another is wanted.
  package var isAnimating: Bool { fits && lastFrameTime < max(screen.animationEnd, screens[tab]?.animationEnd ?? 0) }
  /// When something will happen without any input.
  package var deadline: Double? { [presses.deadline, screen.deadline].compactMap { $0 }.min() }

  package func takeRequests() -> [Request] { exchange(&context.requests, with: []) }

  package func advance(time: Double, now: Moment) {
    (context.time, context.now) = (time, now)
    run(presses.advance(to: time))
    guard welcome == nil, context.today != context.store.today else { return }
    run(presses.cancel())
    context.attempt { try context.store.keepUp(with: now) }
    screens[tab]?.appear()
  }

  /// Does what was put off until a frame was on the screen, and says whether another is needed.
  @discardableResult
  package func finishDeferredWork() -> Bool { welcome == nil && context.finishDeferredWork() }

  package func resize(to bounds: Rect) {
    run(presses.cancel())
    self.bounds = bounds
  }

  package func setBackground(_ color: RGB) { context.display.background = color }

  package func notify(_ message: String) { context.notice = message }

  /// Takes in what an editor or a sync has changed.
  package func reload() {
    guard welcome == nil else { return }
    run(presses.cancel())
    context.attempt { try context.store.reload(at: context.now) }
    screens[tab]?.appear()
  }

  package func handle(_ event: InputEvent) {
    switch event {
    case .pointer(let pointer) where pointer.phase != .press: run(presses.follow(pointer))
    case .pointer(let press):
      run(presses.cancel())
      guard fits, let gesture = scene().gesture(at: press.position) else { return }
      (context.notice, focus) = (nil, .content)
      run(presses.begin(press, capturing: gesture))
    case .key(let key):
      run(presses.cancel())
      context.notice = nil
      press(key)
    case .wheel(let rows, let modifiers):
      if modifiers.contains(.control) {
        screen.keymap.binding(for: rows < 0 ? "+" : "-")?.run()
      } else {
        screen.scroll(by: rows)
      }
    case .paste(let text): if isTyping { screen.field?.insert(text) }
    case .focus(let isGained): if !isGained { run(presses.cancel()) }
    }
  }

  package func render() -> Redraws {
    context.refreshSettings()
    let (scene, theme) = (scene(), context.theme)
    (caret, lastFrameTime) = (isTyping ? scene.caret : nil, context.time)
    let environment = Compositor<Theme>.Environment(
      bounds: bounds, background: theme.page, reordersText: settings.isOn(.bidi), theme: theme)
    return compositor.render(scene.regions, in: environment)
  }

  private var fits: Bool { bounds.width >= Self.smallest.width && bounds.height >= Self.smallest.height }
  private var screen: any Screen { context.panel ?? welcome ?? screens[tab] ?? learn }
  private var hasTabs: Bool { welcome == nil && context.panel == nil }
  private var isTyping: Bool { focus == .content && screen.field != nil }

  private var keymap: [Binding] {
    let own = screen.keymap
    let quit = Binding(["q", .control("c")], "quit", help: "Quit", rank: isTyping ? 3 : 1) { [context] in
      context.requests.append(.quit)
    }
    guard hasTabs else { return own + [quit] }
    let everywhere = [
      Binding([.tab], "next tab", help: "Next tab", rank: nil) { [unowned self] in select(tab.neighbour(1)) },
      Binding([.backTab], "previous tab", help: "Previous tab", rank: nil) { [unowned self] in select(tab.neighbour(-1))
      },
    ]
    let help = Binding(["?"], "help", help: "This help", rank: 1) { [context] in
      context.panel = HelpPanel(context, keymap: own + everywhere + [quit])
    }
    let more = Binding(["m"], "more", help: "Every action", rank: -1) { [context] in
      context.panel = MenuPanel(context, title: "Actions", items: own + everywhere + [help, quit])
    }
    return own + everywhere + [more, help, quit]
  }

  private var actionRow: ActionRow { ActionRow(keymap, in: bounds.row(bounds.height - 1), isTyping: isTyping) }

  private func run(_ commands: [Command]) { for command in commands { command() } }

  private func select(_ next: Tab) {
    screens[tab]?.disappear()
    (tab, context.panel) = (next, nil)
    context.refreshSettings()
    screens[next]?.appear()
  }

  private func press(_ key: Key) {
    switch key {
    case .control("c"): return context.requests.append(.quit)
    case .control("z"): return context.requests.append(.suspend)
    case .control("l"): return context.requests.append(.repaint)
    // Nothing is graded unseen.
    case _ where !fits: return key == "q" ? context.requests.append(.quit) : ()
    default: break
    }
    if isTyping, screen.field?.handle(key) == true { return }
    if moveFocus(with: key) { return }
    focus = .content
    keymap.binding(for: key)?.run()
  }

  /// Handles the arrows that lead to, along and from the tab bar and the action row.
  private func moveFocus(with key: Key) -> Bool {
    let step = key == .left || key == .up || key == .pageUp ? -1 : 1
    switch (focus, key) {
    case (.content, .up), (.content, .down):
      guard !screen.move(by: step) else { break }
      focus = key == .down ? .action(0) : hasTabs ? .tabs : .content
    case (.content, .pageUp), (.content, .pageDown): screen.scroll(by: step * (bounds.height - 6))
    case (.content, .home), (.content, .end): screen.scroll(by: key == .home ? -10000 : 10000)
    case (.tabs, .left), (.tabs, .right): select(tab.neighbour(step))
    case (.tabs, .down), (.tabs, .enter), (.tabs, .escape), (.action, .up), (.action, .escape): focus = .content
    case (.tabs, .up), (.action, .down): break
    case (.action(let index), .left), (.action(let index), .right):
      focus = .action(actionRow.items.indices.cycled(from: index, by: step))
    case (.action(let index), .enter):
      let chosen = actionRow.items[safe: index]
      focus = .content
      chosen?.binding.run()
    default: return false
    }
    return true
  }

  private func scene() -> Scene {
    var scene = Scene(theme: context.theme, reordersText: settings.isOn(.bidi))
    guard fits else {
      let lines = scene.wrap(
        StyledText("Please make the window larger: kuchi needs at least 40×12."), width: bounds.width)
      scene.lines("too small", lines, in: bounds.centered(height: lines.count), .center, context.theme.text)
      return scene
    }
    var area = Rect(y: 1, width: bounds.width, height: bounds.height - 2)
    if let welcome {
      welcome.layOut(in: area, scene: &scene)
    } else {
      area = TabBar(active: tab, isFocused: focus == .tabs, store: context.store).layOut(
        above: area, scene: &scene, select: select)
      scene.isFocused = focus == .content && context.panel == nil
      screens[tab]?.layOut(in: area, scene: &scene)
    }
    if let panel = context.panel {
      scene.beginPanel(dismissedBy: bounds) { [context] in context.panel = nil }
      scene.isFocused = focus == .content
      panel.layOut(in: Rect(y: 1, width: bounds.width, height: bounds.height - 2), scene: &scene)
    }
    if let notice = context.notice { scene.notice(notice, above: bounds.height - 1, width: bounds.width) }
    var focused: Int?
    if case .action(let index) = focus { focused = index }
    actionRow.layOut(focused: focused, scene: &scene)
    return scene
  }
}
