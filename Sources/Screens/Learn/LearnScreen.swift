import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// The Learn tab: turns keys and gestures into the store's actions, and shows the result.
final class LearnScreen: Screen {
  /// What is known of the press that is on the card.
  private struct Press {
    /// Once a press has tickled or graded, it can do no more.
    var isSpent: Bool = false
    var isLifted: Bool = false
    var velocity: Point = .zero
  }

  private let context: Context
  private let stack: CardStack
  private let page: MessagePage = MessagePage()
  private var press: Press = Press()
  /// The line under the stack: a hint, or the answer of a card that left unrevealed.
  private var aside: String = ""
  private var shownCard: CardID?
  private var lastDirection: DiscardedDirection = .left

  private var store: LearningStore { context.store }

  init(_ context: Context) { (self.context, stack) = (context, CardStack(context)) }

  var animationEnd: Double { stack.animationEnd }

  var keymap: [Binding] {
    func bind(
      _ keys: [Key], _ label: String, _ help: String, _ gesture: String?, _ rank: Int?, _ action: LearningAction
    ) -> Binding {
      Binding(keys, label, help: help, gesture: gesture, rank: rank) { [self] in perform(action) }
    }
    let undo = bind(
      ["u"], "undo", "Take back the last answer", nil, store.card != nil || store.canUndo ? 3 : nil, .undo)
    let turn = bind(["r"], "turn deck", "Study answer first, or back again", "right-drag round it", nil, .turn)
    guard let card = store.card else { return page.keymap(ending) + [undo, turn] }
    let (isRevealed, media) = (stack.isRevealed, card.challenge.media)
    return [
      Binding(
        [.space, .enter], isRevealed ? "hide" : "reveal", help: "Show or hide the answer", gesture: "tap", rank: 1
      ) { [self] in handle(.tap) },
      bind([.left, "3"], "remembered", "Remembered (Good)", "drag or flick left", 0, .grade(.good)),
      bind([.right, "1"], "didn't", "Didn't remember (Again)", "drag or flick right", 0, .grade(.again)),
      bind(["2"], "hard", "Remembered, but it was hard", nil, isRevealed ? 4 : 5, .grade(.hard)),
      bind(["4"], "easy", "Remembered easily", "swipe up", 6, .grade(.easy)),
      undo,
      bind(["l"], "later", "Later in this round", "swipe down", nil, .later),
      bind(["s"], "set aside", "Set the card aside", "hold, then drop in the tray", nil, .setAside),
      Binding(["t"], "hint", help: "A hint", gesture: "tickle: wiggle sideways", rank: nil) { [self] in showHint() },
      Binding(["p"], "pronounce", help: "Hear the card", rank: media.contains { $0.kind == .sound } ? 2 : 7) {
        [context] in
        context.pronounce(card, isRevealed: isRevealed)
      },
      Binding(
        ["o"], "open media", help: "Open its picture or sound", rank: media.contains { $0.kind == .picture } ? 4 : nil
      ) { [context] in
        context.openMedia(of: card, isRevealed: isRevealed)
      },
      Binding(["e"], "edit", help: "Edit the card in your editor", rank: 8) { [context] in context.edit(card) },
      turn,
      Binding(["+", "="], "larger", help: "A larger card", gesture: "right-drag outwards", rank: nil) { [self] in
        resize(adding: 0.1)
      },
      Binding(["-"], "smaller", help: "A smaller card", gesture: "right-drag inwards", rank: nil) { [self] in
        resize(adding: -0.1)
      },
    ]
  }

  func appear() {
    page.reset()
    guard store.card?.id != shownCard || store.card == nil else { return }
    stack.reset()
    (shownCard, aside) = (store.card?.id, "")
  }

  func move(by step: Int) -> Bool { store.card == nil ? page.move(by: step, ending) : stack.scroll(by: step) }

  func layOut(in area: Rect, scene: inout Scene) {
    let theme = scene.theme
    let warning = store.card == nil ? nil : store.warnings.last
    stack.area = warning != nil && area.height < 18 ? area.row(0, height: area.height - 1) : area
    if let warning {
      scene.text("warning", warning, in: area.row(area.height - 1).inset(columns: 1), .center, theme.accent)
    }
    guard let sprite = stack.restingSprite else {
      page.layOut(ending, in: area, scene: &scene)
      return stack.layOut(scene: &scene)
    }
    let layout = stack.layout
    scene.add("instructions", in: layout.instructions) { grid in
      grid.draw("Swipe left if you remembered", in: layout.instructions, .center, theme.muted)
      grid.draw("Swipe right if you didn't", in: layout.instructions.row(1), .center, theme.muted)
    }
    scene.text(
      "hint", aside, in: layout.aside.inset(columns: 1), .center, aside.begins("Hint") ? theme.accent : theme.muted)
    scene.text(
      "score", "Remembered \(store.score)/\(store.round.size)", in: layout.score, .center, theme.text.adding(.bold))
    stack.layOut(scene: &scene)

    // The second click of a double click must not land on a label that has yet to appear.
    let grades = stack.isRevealed && sprite.reveal > 0.9 ? sprite.outcomeFrames(in: layout.card) : []
    // A pinch may start beside the card, on its way to the centre.
    for (frame, isCard) in [(stack.area, false), (layout.card, true)] {
      scene.target(frame) { [self] in
        press = Press()
        let gesture =
          isCard
          ? CardGesture.make(card: layout.card, tray: layout.tray, grades: grades)
          : CardGesture.twoFingered(card: layout.card)
        return gesture.map { action in { self.handle(action) } }
      }
    }
  }

  private func handle(_ action: CardAction) {
    let (time, gain) = (context.time, context.settings.dragGain)
    switch action {
    case .tap:
      stack.toggleAnswer()
      ring()
    case .tickle:
      (press.isSpent, stack.stamp) = (true, nil)
      showHint()
      ring()
    case .lift(let isLifted):
      (press.isLifted, stack.tray) = (isLifted, isLifted ? false : nil)
      stack.motion.scale.move(
        to: isLifted ? 1.1 : 1, at: time, duration: context.duration(0.2), bounce: 0.2, precision: 0.002)
    case .drag(let translation, let pending):
      stack.motion.drag(to: Point(x: translation.x * gain, y: translation.y), at: time)
      let isVoid =
        press.isSpent || stack.tray == true || (press.isLifted && (pending == .later || pending == .grade(.easy)))
      stack.stamp = isVoid ? nil : pending.map(Self.stamp)
    case .release(let velocity):
      press.velocity = Point(x: velocity.x * gain, y: velocity.y)
      stack.settle(velocity: press.velocity)
    case .hover(let isOverTray):
      stack.tray = stack.tray.map { _ in isOverTray }
      if isOverTray { stack.stamp = nil }
    case .perform(let action):
      if !exchange(&press.isSpent, with: true) { perform(action, velocity: press.velocity) }
    case .pinch(let scale, let isFinal):
      let current = context.settings.cardScale
      stack.motion.scale = Spring(isFinal ? 1 : scale.clamped(to: 0.5 / current...3 / current))
      if isFinal, !press.isSpent { resize(adding: current * (scale - 1)) }
    case .rotate(let angle): stack.motion.turn = Spring(angle)
    case .endRotation:
      stack.motion.turn.move(to: 0, at: time, duration: context.duration(0.3), bounce: 0.2, precision: 0.004)
    }
  }

  /// If the store cannot save the answer, the card stays and the notice says why.
  private func perform(_ action: LearningAction, velocity: Point = .zero) {
    guard action != .undo || store.canUndo else {
      context.notice = "There is nothing to undo."
      return
    }
    let (card, sprite, wasRevealed) = (store.card, stack.restingSprite, stack.isRevealed)
    guard context.attempt({ try store.perform(action, at: context.now) }) != nil else { return handle(.endRotation) }
    (shownCard, aside) = (store.card?.id, "")
    page.reset()
    switch action {
    case .grade, .later, .setAside:
      lastDirection = .down
      if case .grade(let grade) = action {
        lastDirection = DiscardedDirection(grade)
        if !wasRevealed, let card { aside = "Last answer: " + card.challenge.answerLine }
      }
      if action == .setAside { aside = "Set aside. Undo, or restore it in Decks." }
      if let sprite { stack.discard(sprite, towards: lastDirection, velocity: velocity) }
    case .undo: stack.bringBack(from: lastDirection)
    case .turn, .nextRound, .moreNewCards, .cram: stack.reset()
    }
    if store.round.isFinished { context.attempt(store.count) }
  }

  private func showHint() {
    guard let sprite = stack.restingSprite, let card = store.card else { return }
    aside = "Hint: " + card.challenge.hint(showsPronunciation: sprite.face.request.pronouncesOnFront)
  }

  private func resize(adding change: Double) {
    context.set(
      .cardScale, to: Setting.text(((context.settings.cardScale + change).clamped(to: 0.5...3) * 100).rounded() / 100))
  }

  private func ring() {
    if context.settings.isOn(.sound) { context.requests.append(.bell) }
  }

  private static func stamp(for action: LearningAction) -> String {
    switch action {
    case .grade(.again): "✗ DIDN'T"
    case .grade(.easy): "↑ EASY"
    case .later: "↓ LATER"
    default: "✓ REMEMBERED"
    }
  }

  private var ending: MessagePage.Content {
    context.attempt(store.count)
    return RoundEnding(context: context, aside: aside) { [self] in perform($0) }.content
  }
}
