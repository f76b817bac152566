import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// A deck's cards, searched as you type.
final class CardBrowser: Screen {
  private static let pageSize: Int = 200

  private let context: Context
  private let deck: FlashDeck
  private let close: Command
  private let list: RowList = RowList()
  private var search: LineEditor = LineEditor()
  private var isSearching: Bool
  /// The cards found so far, and the search that found them.
  private var loaded: (cards: [FlashCard], search: String, isComplete: Bool)?

  init(_ context: Context, deck: FlashDeck, searches: Bool, close: @escaping Command) {
    (self.context, self.deck, isSearching, self.close) = (context, deck, searches, close)
  }

  var field: LineEditor? { isSearching ? search : nil }
  var animationEnd: Double { list.animationEnd }

  var keymap: [Binding] {
    guard !isSearching else {
      return [
        Binding([.enter], "done", help: "Go to the cards found", rank: 0) { [self] in isSearching = false },
        Binding([.escape], "clear", help: "Stop searching", rank: 0) { [self] in
          (isSearching, search) = (false, LineEditor())
        },
      ]
    }
    var own = [
      Binding([.left, .escape], "back", help: "Back to the decks", rank: 0, run: close),
      Binding(["/"], "search", help: "Search as you type", rank: 0) { [self] in isSearching = true },
    ]
    if let card = cards[safe: list.selected] {
      let actions = [
        Binding(["e"], "edit", help: "Edit the card in your editor", gesture: "swipe right", rank: 2) { [context] in
          context.edit(card)
        },
        Binding(
          ["s"], card.isActive ? "set aside" : "restore", help: "Set the card aside, or restore it",
          gesture: "swipe left", rank: 1
        ) { [self] in toggle(card) },
        Binding(["p"], "pronounce", help: "Hear the card", rank: nil) { [context] in
          context.pronounce(card, isRevealed: true)
        },
      ]
      let message = [card.challenge.questionLine, card.challenge.pronunciation, card.challenge.answerLine].compactMap {
        $0?.prefix(300)
      }
      own +=
        actions + [
          Binding([.enter], "view", help: "See all of the card", rank: 4) { [context] in
            context.panel = MenuPanel(
              context, title: card.deck, message: message.joined(separator: "\n"), items: actions)
          }
        ]
    }
    return own + [
      Binding(["a"], "add card", help: "Add a card", rank: 3) { [self] in
        context.panel = AddCardPanel(context, deck: deck.names.first ?? "My cards", added: appear)
      },
      Binding(["l"], "study these", help: "Study the cards shown", rank: 5) { [self] in
        context.study(FlashDeck(deck.names, search: search.text.trimmed.nonEmpty))
      },
    ]
  }

  func appear() {
    context.attempt { try context.library.refresh(deck, at: context.now) }
    loaded = ([], search.text, false)
  }

  func move(by step: Int) -> Bool {
    guard !isSearching else {
      isSearching = step < 0
      return step > 0
    }
    return list.move(by: step, count: cards.count)
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let (theme, cards) = (scene.theme, cards)
    let frame = area.dropping(rows: area.height > 14 ? 1 : 0).centered(width: min(area.width - 2, 120))
    let title = Rect(x: frame.x, y: frame.y, width: frame.width / 2 - 1, height: 1)
    scene.text("deck", "‹ " + deck.title, in: title, .left, theme.text.adding(.bold))
    scene.onTap(title, run: close)
    let box = Rect(x: title.maxX + 1, y: frame.y, width: frame.width - title.width - 1, height: 1)
    search.layOut("search", in: box, placeholder: "/ Search", hasCaret: isSearching, scene: &scene)
    scene.onTap(box) { [self] in isSearching = true }
    let rows = frame.dropping(rows: area.height > 14 ? 2 : 1)
    guard !cards.isEmpty else {
      return scene.text(
        "empty", search.text.isEmpty ? "No cards yet. Press a to add one." : "No cards match. Try fewer letters.",
        in: rows.row(1), .center, theme.muted)
    }
    scene.isFocused = scene.isFocused && !isSearching
    list.layOut("cards", count: cards.count, in: rows, context: context, scene: &scene) { index in
      let card = cards[index]
      let due = card.schedule.due.map { $0 <= context.today ? "due" : "in \($0 - context.today)d" } ?? "new"
      return RowList.Row(
        title: card.challenge.questionLine, detail: card.challenge.answerLine, trailing: card.isActive ? due : "aside",
        isMuted: !card.isActive)
    } swipes: { [self] index in
      let card = cards[index]
      return (
        RowList.SwipeAction(label: card.isActive ? "set aside" : "restore") { [self] in toggle(card) },
        RowList.SwipeAction(label: "edit") { [context] in context.edit(card) }
      )
    } tap: { [self] index, _ in
      let isAgain = index == list.selected && !isSearching
      (list.selected, isSearching) = (index, false)
      if isAgain { keymap.binding(for: .enter)?.run() }
    }
  }

  /// Loaded when they are wanted, so a burst of typing makes one search, and a page ahead of the selection.
  private var cards: [FlashCard] {
    if loaded?.search != search.text { (loaded, list.selected) = (([], search.text, false), 0) }
    guard var page = loaded, !page.isComplete, page.cards.count < list.selected + Self.pageSize / 2 else {
      return loaded?.cards ?? []
    }
    let limit = list.selected + Self.pageSize
    let more =
      context.attempt {
        try context.library.cards(
          in: FlashDeck(deck.names, search: search.text), skipping: page.cards.count, limit: limit)
      } ?? []
    (page.cards, page.isComplete) = (page.cards + more, more.count < limit)
    loaded = page
    return page.cards
  }

  private func toggle(_ card: FlashCard) {
    context.attempt {
      _ = try context.library.record(card.isActive ? .setAside : .restore, for: card, at: context.now)
      try context.store.reload(at: context.now)
    }
    appear()
  }
}
