import Canvas
import Gestures
import Keymap
import Learning
import Platform
import UnicodeText

/// Deals a text's unknown words. A swipe calls one known, makes a card of it, or skips it.
final class MiningScreen: Screen {
  private let context: Context
  private let pile: WordPile
  private let stack: CardStack
  private let handling: CardHandling
  private let list: RowList = RowList()
  private let page: MessagePage = MessagePage()
  private var credit: String = ""
  private var lastDirection: DiscardedDirection = .left

  let fillsWindow: Bool = true

  /// The text's dictionaries must be ready.
  init(_ context: Context, text: SourceText, deck: String?) throws {
    self.context = context
    let words = context.library.words
    let deck = deck ?? words.deck(for: text.language)
    pile = WordPile(try words.vocabulary(of: text, for: deck, at: context.now), deck: deck)
    stack = CardStack(context, pile: pile)
    stack.isOpen = true
    handling = CardHandling(context, stack: stack)
    handling.perform = { [unowned self] in perform($0, velocity: $1) }
    try words.remember(text, deck: pile.deck)
  }

  var animationEnd: Double { stack.animationEnd }

  var keymap: [Binding] {
    let always = [
      Binding(.undo, "undo", help: "Take back the last swipe", rank: pile.moves.isEmpty ? nil : 2, run: undo),
      Binding(.cancel, "close", help: "Stop for now", rank: 3, run: context.navigation.closePanel),
    ]
    guard let word = pile.word else { return page.keymap(ending) + always }
    let (known, unknown) = context.settings.remembersRight ? ("right", "left") : ("left", "right")
    var choose = (0..<9).map { place in
      var binding = Binding(nil, "sense \(place + 1)", help: "Choose that sense", gesture: "click it", rank: nil) {
        [self] in
        if place < word.senses.count { pile.choice = place }
      }
      binding.keys = [.character(Character(String(place + 1)))]
      binding.isListed = place == 0
      return binding
    }
    choose[0].help = "Choose a sense by its digit, or with ↑ and ↓"
    var add = Binding(
      .again, "I don't", help: "Make a card with the chosen sense", gesture: "swipe \(unknown)", rank: 0,
      run: command(.grade(.again)))
    add.keys = [.enter]
    return choose + [
      Binding(
        .good, "I know it", help: "Never deal this word again", gesture: "swipe \(known)", rank: 0,
        run: command(.grade(.good))),
      add,
      Binding(.skipWord, "skip", help: "Leave it until the end", gesture: "swipe down", rank: 1, run: command(.later)),
      Binding(.editHere, "edit", help: "Change its card before it is made", rank: 4, run: edit),
      Binding(.anotherDeck, "deck", help: "Choose where the cards go", rank: nil, run: pickDeck),
    ] + followUps.map { $0.withRank(nil) } + always
  }

  func prepare() {
    stack.load()
    list.selected = pile.choice
    credit =
      pile.sense.map {
        [$0.dictionary, context.library.words.credit(for: $0.dictionary)].filter { !$0.isEmpty }.joined(
          separator: " · ")
      } ?? ""
  }

  func move(by step: Int) -> Bool {
    guard let word = pile.word else { return page.move(by: step, ending) }
    guard word.senses.indices.contains(pile.choice + step) else { return stack.scroll(by: step) }
    pile.choice += step
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let (theme, heading) = (scene.theme, area.row(-1).inset(columns: 1))
    let destination = "Cards go to \(pile.deck) ▾".keepingEnd(width: heading.width / 2)
    let place = heading.column(heading.width - destination.cellWidth, width: destination.cellWidth)
    scene.text(
      "title", title, in: heading.column(0, width: heading.width - place.width - 2), .left, theme.accent.adding(.bold))
    scene.text("deck", destination, in: place, .right, theme.muted)
    scene.onTap(place, run: pickDeck)
    let rows = ((area.height - 12) / 2).clamped(to: 2...9)
    (stack.area, stack.tab, stack.instructionRows) = (area.row(0, height: area.height - rows + 1), area, 1)
    guard let sprite = stack.restingSprite, let word = pile.word else {
      page.layOut(ending, in: area, scene: &scene)
      return stack.layOut(scene: &scene)
    }
    var layout = stack.layout
    layout.widenCaption(by: rows - 1)
    scene.text("coverage", coverage(width: area.width), in: layout.instructions, .center, theme.text)
    let uses = pile.vocabulary.source.picks.isEmpty ? "\(counted(word.count, "time")) in the text · " : ""
    scene.text(
      "count", "\(uses)\(counted(pile.count, "word")) left\(pile.sense.map { " · " + $0.dictionary } ?? "")",
      in: layout.score, .center, theme.muted)
    if layout.score.maxY < area.maxY {
      scene.text("credit", credit, in: area.lastRow.inset(columns: 1), .center, theme.muted)
    }
    handling.addTargets(for: stack.shownTop ?? sprite, layout: layout, scene: &scene)
    layOutSenses(of: word, in: layout.caption.centered(widthUpTo: max(layout.card.width, 72)), scene: &scene)
    stack.layOut(scene: &scene)
  }

  private var title: String { Path.name(of: pile.vocabulary.source.path) }

  private func coverage(width: Int) -> String {
    let (known, next) = (percent(pile.shares.known), pile.shares.next < 0.005 ? "under 1%" : percent(pile.shares.next))
    guard width >= 78 else { return "Covered: \(known) · next \(pile.aheadCount): +\(next)" }
    return "\(known) of this text is known or on cards. The next \(counted(pile.aheadCount, "word")) would add \(next)."
  }

  private func layOutSenses(of word: Vocabulary.Word, in frame: Rect, scene: inout Scene) {
    guard !word.senses.isEmpty else {
      let advice = "No dictionary has it. \(context.key(of: .again)) lets you type its meaning."
      return scene.text("no senses", advice, in: frame.row(0), .center, scene.theme.muted)
    }
    list.layOut("senses", count: word.senses.count, in: frame, context: context, scene: &scene) { place in
      let sense = word.senses[place]
      return RowList.Row(
        title: "\(place + 1)  \(sense.text)", trailing: sense.heading == word.senses[0].heading ? "" : sense.heading)
    } tap: { [pile] place, _ in
      pile.choice = place
    }
  }

  private var ending: MessagePage.Content {
    let vocabulary = pile.vocabulary
    let lines = [
      "\(percent(pile.shares.known)) of this text is known or on cards.",
      pile.madeCount > 0 ? "You made \(counted(pile.madeCount, "card")) in \(pile.deck)." : nil,
      vocabulary.missingCount > 0
        ? "No dictionary here has \(counted(vocabulary.missingCount, "other word")) of it." : nil,
    ]
    let other = Binding(.mine, "another text", help: "Mine another text", rank: 0) { [context] in
      context.navigation.closePanel()
      context.askForText()
    }
    return MessagePage.Content(
      title: "No words are left\(context.nameAfterGreeting)", lines: lines.compactMap { $0 },
      buttons: followUps + [other])
  }

  private var followUps: [Binding] {
    let study = Binding(.studyMade, "study them", help: "Study the new cards", rank: 0) { [self] in
      let transfers = context.library.transfers
      context.attempt {
        let isFile = !context.library.deckList.has(deck: pile.deck) && transfers.exists(pile.deck)
        context.study(FlashDeck([isFile ? try transfers.open(pile.deck, at: context.now).deck : pile.deck]))
      }
    }
    let again = [(Vocabulary.Standing.skipped, "skipped"), (.calledKnown, "known")].compactMap { standing, name in
      pile.vocabulary.words.contains { $0.standing == standing }
        ? Binding(nil, "\(name) words", help: "Go through the \(name) words again", rank: 0) { [self] in
          pile.dealAgain(pile.places(standing: standing))
          stack.reset()
        } : nil
    }
    return (pile.madeCount > 0 ? [study] : []) + again
  }

  private func command(_ action: LearningAction) -> Command {
    { [self] in perform(action) }
  }

  private func perform(_ action: LearningAction, velocity: Point = .zero) {
    guard let word = pile.word, let (sense, example) = pile.note else { return }
    let (source, now) = (pile.vocabulary.source, context.now)
    switch action {
    case .grade(.again) where word.senses.isEmpty: edit()
    case .grade(.again):
      settle(as: .hasCard, by: .again, velocity: velocity) {
        try $0.words.add(sense, example: example, to: pile.deck, at: now)
      }
    case .grade(let grade):
      settle(as: .calledKnown, by: grade, velocity: velocity) { try $0.words.markKnown(word.text, in: source, at: now) }
    case .later, .setAside:
      settle(as: word.isKnown ? word.standing : .skipped, by: nil, velocity: velocity) {
        try $0.words.skip(word.text, in: source, at: now)
      }
    default: handling.straighten()
    }
  }

  /// Saves what a swipe did and discards the word. If saving fails, the word stays and the notice says why.
  private func settle(
    as standing: Vocabulary.Standing, by grade: Grade?, velocity: Point, _ operation: (Services) throws -> Step
  ) {
    let step = context.attempt {
      do { return try context.takeStep(operation) } catch is DuplicateCard {
        context.notice = "\(pile.deck) has this card already."
        return Step(number: nil, report: "", changes: Changes())
      }
    }
    if let step { discard(as: standing, step: step, by: grade, velocity: velocity) }
  }

  private func discard(as standing: Vocabulary.Standing, step: Step, by grade: Grade?, velocity: Point) {
    let sprite = stack.restingSprite
    pile.settle(as: standing, step: step.number)
    page.reset()
    lastDirection = grade.map { DiscardedDirection($0, remembersRight: context.settings.remembersRight) } ?? .down
    if let sprite { stack.discard(sprite, towards: lastDirection, velocity: velocity) }
  }

  private func undo() {
    guard let move = pile.moves.last else {
      context.notice = "There is nothing to undo here."
      return
    }
    guard move.step.map(context.undoStep) ?? true else { return }
    pile.takeBack()
    stack.load()
    stack.bringBack(from: lastDirection)
  }

  private func edit() {
    let editor = context.attempt {
      try EditorPanel(context, addingTo: pile.deck, filledWith: pile.note) { [self] in
        discard(as: .hasCard, step: $0, by: .again, velocity: .zero)
      }
    }
    context.navigation.open(editor)
  }

  private func pickDeck() {
    context.pickDeck { [self] name in
      _ = try context.library.editor.draft(for: name, type: nil)
      pile.deck = name
      try context.library.words.remember(pile.vocabulary.source, deck: name)
    }
  }
}
