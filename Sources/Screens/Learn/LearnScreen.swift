import Canvas
import Gestures
import Keymap
import Learning
import Platform
import UnicodeText

/// The Learn tab: turns keys and gestures into the store's actions, and shows the result.
final class LearnScreen: Screen {
  private static let scaleStep: Double = 0.1
  /// The number of answers after which the instructions on swiping are no longer shown.
  private static let answersToKnowSwipes: Int = 50
  private static let leastHeightForSpacing: Int = 32
  private static let leastWidthForReveal: Int = 48

  private let context: Context
  private let stack: CardStack
  private let page: MessagePage = MessagePage()
  private let handling: CardHandling
  private let aids: CardAids
  /// The top card with its prompt and presenter. Made anew when the card or the way of asking it changes.
  private var asked: (prompt: Prompt, card: FlashCard, presenter: any Presenter)?
  private var writing: WritingAids?
  private var knowsSwipes: Bool?
  private var caption: Caption?
  private var shownCard: CardID?
  /// Whether the top card's front has had its turn at `autoplay`.
  private var hasAutoplayedFront: Bool = false
  private var lastDirection: DiscardedDirection = .left

  private var store: LearningStore { context.store }
  private var presenter: (any Presenter)? { asked?.presenter }

  init(_ context: Context) {
    self.context = context
    stack = CardStack(context, pile: RoundPile(context))
    handling = CardHandling(context, stack: stack)
    aids = CardAids(context, stack: stack)
    aids.reveal = { [unowned self] in toggleAnswer() }
    handling.onTap = { [unowned self] in stack.isOpen ? perform(.goOn) : toggleAnswer() }
    handling.onTickle = { [unowned self] in
      keymap.binding(of: .hint)?.run()
      ring()
    }
    handling.perform = { [unowned self] in perform($0, velocity: $1) }
  }

  var animationEnd: Double { max(stack.animationEnd, presenter?.pad?.animationEnd ?? -.infinity) }
  var field: LineEditor? { presenter?.field }

  /// When the ending page must next update its count of the minutes until a step runs out; nil while a card shows.
  var deadline: Double? {
    guard store.card == nil, let end = store.round.nextStepEnd else { return nil }
    return context.time + Double(max(0, end - context.now.milliseconds - 1) % 60_000 + 1) / 1000
  }

  func appear() {
    writing = nil
    page.reset()
    guard store.card?.id != shownCard || store.card == nil || store.prompt != asked?.prompt else { return }
    stack.reset()
    showNextCard()
  }

  private func showNextCard() {
    if shownCard != nil { context.sounds.stopSound() }
    shownCard = store.card?.id
    hasAutoplayedFront = false
    (asked, caption, writing) = (nil, nil, nil)
    aids.reset()
    choosePresenter()
  }

  private func choosePresenter() {
    guard let card = store.card, let prompt = store.prompt else {
      (asked, stack.isOpen) = (nil, false)
      return
    }
    guard asked?.prompt != prompt || (asked?.card.challenge != card.challenge && !stack.isRevealed) else { return }
    let asking = Asking(
      card: card, context: context, isQuiz: false,
      judge: { [context] in
        let twins = (try? context.library.cards.cards(in: context.store.openDeck, askingSameAs: [card])) ?? []
        return AnswerJudge(card.challenge, alternatives: twins.filter { $0.id != card.id }.map(\.challenge))
      }, choices: { card.challenge.details.choices },
      conclude: { [unowned self] _ in
        if !stack.isRevealed { toggleAnswer() }
        return true
      }, goOn: { [unowned self] in perform(.goOn) })
    asked = (prompt, card, prompt.presenter.init(asking))
    stack.isOpen = presenter?.isOpen == true
    aids.hasCaption = prompt == .reveal || stack.isOpen
  }

  func follow(_ changes: Changes) {
    if changes.affectsDealing { appear() }
  }

  func prepare() {
    stack.load()
    if knowsSwipes == nil { knowsSwipes = try? context.library.study.hasAnswered(atLeast: Self.answersToKnowSwipes) }
    choosePresenter()
    if writing == nil { writing = WritingAids(context) }
    guard let card = store.card else {
      if store.workload == nil { context.refreshLinkStatus() }
      context.attempt { try store.count(at: context.now) }
      return
    }
    guard !exchange(&hasAutoplayedFront, with: true) else { return }
    if stack.isOpen { context.sounds.autoplayOpenCard(card) } else { context.sounds.autoplay(card, isBack: false) }
  }

  /// Down goes through a long card and then what is under it, and up goes back.
  func move(by step: Int) -> Bool {
    guard let presenter else { return page.move(by: step, ending) }
    return step > 0
      ? stack.scroll(by: step) || presenter.move(by: step) : presenter.move(by: step) || stack.scroll(by: step)
  }

  /// Scrolls by as much of the card as is in sight, less a line of overlap.
  func page(by step: Int, rows: Int) { scroll(by: step * min(rows, max(1, stack.layout.card.height - 5))) }

  // MARK: Keys

  var keymap: [Binding] {
    let undoRank = store.card != nil || store.canUndo ? 3 : nil
    let undo = Binding(
      .undo, "undo", help: "Take back the last answer, stroke or change", rank: undoRank, run: command(.undo))
    let turn = Binding(
      .turn, "turn deck", help: "Study answer first, or back again", gesture: "right-drag round it",
      rank: nil, run: command(.turn))
    let add = context.addCardBinding(to: nil, rank: nil)
    guard let card = store.card, let presenter else { return page.keymap(ending) + [undo, turn, add] }
    let accept = presenter.verdict.map {
      [Binding(.accept, "accept", help: "Accept the grade", rank: 0, run: command(.grade($0.grade)))]
    }
    let answering = (accept ?? presenter.keymap) + (presenter.isOpen ? [] : answerBindings(under: presenter))
    let strokes = writing?.bindings(isRevealed: stack.isRevealed, isBeginner: knowsSwipes == false) ?? []
    // Only an action's first binding is kept, so the presenter's own, such as its hint, wins.
    var taken: Set<Action> = []
    return (answering + [undo] + postponingBindings + strokes + aids.bindings(for: card) + [add, turn] + sizeBindings)
      .filter { $0.action.map { taken.insert($0).inserted } ?? true }
  }

  private func answerBindings(under presenter: any Presenter) -> [Binding] {
    let (remembered, missed) = context.settings.remembersRight ? ("right", "left") : ("left", "right")
    var reveal = Binding(
      .reveal, stack.isRevealed ? "hide" : "reveal", help: "Show or hide the answer", gesture: "tap",
      rank: presenter.field == nil && presenter.verdict == nil ? 1 : nil, run: toggleAnswer)
    if stack.isRevealed, context.settings.spaceGrades {
      let grade = presenter.verdict?.grade ?? .good
      reveal = Binding(
        .reveal, "next", help: "Grade it “\(grade.title)”", rank: reveal.rank, run: command(.grade(grade)))
    }
    return [
      reveal,
      Binding(
        .easy, "easy", help: "Easy: remembered at once", gesture: "swipe up", rank: nil, run: command(.grade(.easy))),
      Binding(
        .good, "remembered", help: "Remembered (Anki's Good)", gesture: "drag or flick \(remembered)",
        rank: 0, run: command(.grade(.good))),
      Binding(.hard, "hard", help: "Hard: remembered with effort", rank: nil, run: command(.grade(.hard))),
      Binding(
        .again, "didn't", help: "Didn't (Anki's Again)", gesture: "drag or flick \(missed)",
        rank: 0, run: command(.grade(.again))),
      Binding(
        .lesson, "lesson", help: "A lesson on what you have missed", rank: isOfferingLessons ? 1 : nil, run: teach),
    ]
  }

  private var postponingBindings: [Binding] {
    [
      Binding(.later, "later", help: "Later in this round", gesture: "swipe down", rank: nil, run: command(.later)),
      Binding(
        .setAside, "set aside", help: "Set the card aside", gesture: "hold, then drop in the tray",
        rank: nil, run: command(.setAside)),
      Binding(.bury, "bury", help: "Put the card off until tomorrow", rank: nil, run: command(.bury)),
    ]
  }

  private var sizeBindings: [Binding] {
    [
      Binding(.larger, "larger", help: "A larger card", gesture: "right-drag outwards", rank: nil) { [self] in
        handling.resize(adding: Self.scaleStep)
      },
      Binding(.smaller, "smaller", help: "A smaller card", gesture: "right-drag inwards", rank: nil) { [self] in
        handling.resize(adding: -Self.scaleStep)
      },
    ]
  }

  private func command(_ action: LearningAction) -> Command {
    { [self] in perform(action) }
  }

  // MARK: Layout

  func layOut(in area: Rect, scene: inout Scene) {
    stack.area = area
    let footnote = lessonOffer ?? store.warnings.last ?? writing?.footnote(isBeginner: knowsSwipes == false)
    if store.card != nil, let warning = footnote {
      if area.height < LearnLayout.leastHeightWithMargin { stack.area = area.row(0, height: area.height - 1) }
      scene.text("warning", warning, in: area.lastRow.inset(columns: 1), .center, scene.theme.accent)
    }
    let padLayout = presenter?.pad.map { _ in PadLayout(in: stack.area, scale: context.settings.cardScale) }
    stack.area = padLayout?.rest ?? stack.area
    let wanted = presenter?.rows(in: stack.area, scene: scene) ?? 0...0
    let promptRows = area.height >= Self.leastHeightForSpacing ? wanted.upperBound : wanted.lowerBound
    stack.tab = stack.area
    stack.area = stack.area.row(0, height: stack.area.height - max(0, promptRows - 1))
    let isInstructed = knowsSwipes != true || asked?.prompt != .reveal
    stack.instructionRows =
      !isInstructed || (promptRows > 2 && stack.tab.height < LearnLayout.leastHeightWithMargin) ? 0 : 2
    guard let sprite = stack.restingSprite, let presenter else {
      page.layOut(ending, in: area, scene: &scene)
      return stack.layOut(scene: &scene)
    }
    var layout = stack.layout
    layout.widenCaption(by: max(0, promptRows - 1))
    if footnote != nil, layout.progress?.y == area.lastRow.y { layout.progress = nil }
    LearnCaptions(context: context, layout: layout, instructions: presenter.instructions, isHeaded: presenter.isOpen)
      .layOut(
        scene: &scene)
    if promptRows > 0 {
      let grade = presenter.verdict?.grade
      presenter.layOut(
        in: layout.caption, advice: grade.map { " · Enter grades it “\($0.title)”" } ?? "", scene: &scene)
      if let grade { scene.onTap(layout.caption.lastRow, run: command(.grade(grade))) }
    } else {
      let caption =
        aids.hint.map(Caption.hint) ?? caption ?? source(in: area) ?? openingRemark ?? revealAdvice(in: area)
      let style = caption?.style(in: scene.theme) ?? scene.theme.muted
      scene.text("hint", caption?.text ?? "", in: layout.caption.inset(columns: 1), .center, style)
    }
    stack.layOut(scene: &scene)
    handling.addTargets(for: stack.shownTop ?? sprite, layout: layout, scene: &scene)
    if let padLayout { presenter.pad?.layOut(in: padLayout.pad, scene: &scene) }
  }

  private var ending: MessagePage.Content {
    RoundEnding(context: context, caption: caption, writing: writing?.offer(rank: 0) ?? []) { [self] in perform($0) }
      .content
  }

  private var isOfferingLessons: Bool {
    store.offersLessons && !stack.isOpen && !context.settings(for: store.card?.deck).givesLessons
  }

  private var lessonOffer: String? {
    isOfferingLessons ? "New to these? Press \(context.key(of: .lesson)) for lessons that show each card first." : nil
  }

  /// Returns the caption with a note's file and line, but only after the reveal: the name could give the answer away.
  private func source(in area: Rect) -> Caption? {
    guard stack.isRevealed, let origin = store.card?.origin, origin.isNote else { return nil }
    let place = "\(Path.name(of: origin.file)):\(origin.line)".keepingEnd(width: max(12, area.width - 24))
    return .source(place, key: context.key(of: .edit))
  }

  /// Returns a beginner's advice on revealing, in a window so narrow that the action row shows only the two grades.
  private func revealAdvice(in area: Rect) -> Caption? {
    guard area.width < Self.leastWidthForReveal, knowsSwipes == false, !stack.isRevealed else {
      return nil
    }
    return .remark("Press \(context.key(of: .reveal)) to see the answer")
  }

  /// The remark before a round's first answer: how far the last cram got, a day off, how long a backlog will take, or
  /// what a turned deck has left behind.
  private var openingRemark: Caption? {
    guard store.isUntouched else { return nil }
    return switch store.round.purpose {
    case .review where context.settings.daysOff?.contains(store.today) == true:
      .remark("This is a day off, so these cards can wait.")
    case .review: store.workload?.backlog.map { .remark($0.sentence) } ?? Caption(dueOtherWayIn: context)
    case .cram(let known): known > 0 ? .knownBefore(known, of: store.round.size) : nil
    }
  }

  // MARK: Actions

  /// Performs an action and animates its result. If the store cannot save it, the card stays and the notice says why.
  private func perform(_ action: LearningAction, velocity: Point = .zero) {
    if action == .undo, undoWhatWasEntered() { return }
    guard action != .undo || store.canUndo else {
      // The last change may be from an earlier run, which the learner may not mean to undo, so ask first.
      guard let last = context.library.editor.lastStep else { return context.undoStep() }
      return context.confirm(
        "undo it", "There is no answer to take back. The last change was: \(last).", then: context.undoStep)
    }
    let unseenCard = stack.isRevealed ? nil : store.card
    let sprite = stack.restingSprite
    guard let changes = context.attempt({ try store.perform(action, at: context.now) }) else {
      return handling.straighten()
    }
    if store.answersLeft == 0 { context.requests.append(.quit) }
    if store.isOutdated { context.attempt { try store.reload(at: context.now) } }
    showNextCard()
    page.reset()
    context.announce(changes)
    stack.load()
    defer { prepare() }
    let remembersRight = context.settings.remembersRight
    switch action {
    case .goOn: discard(sprite, towards: DiscardedDirection(.good, remembersRight: remembersRight), velocity: velocity)
    case .grade(let grade):
      if let unseenCard, !unseenCard.challenge.isOcclusion { caption = .lastAnswer(unseenCard.challenge.answerLine) }
      discard(sprite, towards: DiscardedDirection(grade, remembersRight: remembersRight), velocity: velocity)
      if let leech = store.newLeech { context.navigation.open(LeechPanel.make(for: leech, context: context)) }
    case .later: discard(sprite, towards: .down, velocity: velocity)
    case .setAside, .bury:
      caption = action == .bury ? .buried : .setAside
      discard(sprite, towards: .down, velocity: velocity)
    case .undo:
      if let undone = store.undone { context.notice = "Undid: \(undone)." }
      stack.bringBack(from: lastDirection)
    case .turn:
      stack.reset()
      context.attempt { try store.count(at: context.now) }
      caption = Caption(dueOtherWayIn: context)
    case .nextRound, .skipWait, .moreNewCards, .cram, .cramMissed, .teach: stack.reset()
    }
  }

  private func undoWhatWasEntered() -> Bool {
    switch presenter?.undo() ?? .passedOn {
    case .passedOn: return false
    case .handled: if presenter?.verdict == nil { stack.reset() }
    case .askAgain:
      stack.reset()
      showNextCard()
    }
    return true
  }

  private func discard(_ sprite: CardSprite?, towards direction: DiscardedDirection, velocity: Point) {
    lastDirection = direction
    if let sprite { stack.discard(sprite, towards: direction, velocity: velocity) }
  }

  /// Starts a lesson on the missed cards. If lessons were being offered, also turns them on for the deck.
  private func teach() {
    guard !store.round.missed.isEmpty || store.card?.schedule.lastWasMiss == true else {
      context.notice = "Nothing has been missed in this round. Settings can turn lessons on for new cards."
      return
    }
    let decks = !isOfferingLessons ? [] : store.openDeck.names.isEmpty ? [store.card?.deck ?? ""] : store.openDeck.names
    perform(.teach)
    for deck in decks { context.set(.lessons, to: "on", for: deck) }
  }

  private func toggleAnswer() {
    presenter?.cardWasRevealed()
    stack.toggleAnswer()
    ring()
    aids.cardWasTurned()
    guard stack.isRevealed, let card = store.card else { return }
    if case .lastAnswer = caption, card.origin.isNote { caption = nil }
    context.sounds.autoplay(card, isBack: true)
  }

  private func ring() {
    if context.settings.ringsBell { context.requests.append(.bell) }
  }
}
