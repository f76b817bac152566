import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// Every deck with its counts, under a row for all those in use.
final class DeckTree: Screen {
  private let context: Context
  private let browse: (FlashDeck, _ searches: Bool) -> Void
  private let list: RowList = RowList()
  /// The first has no name, and stands for all the decks in use.
  private var decks: [DeckSummary] = [DeckSummary(name: "", path: nil)]

  init(_ context: Context, browse: @escaping (FlashDeck, Bool) -> Void) {
    (self.context, self.browse) = (context, browse)
  }

  /// Reaching the action row moves the selection, so the arrows get at a deck's actions through a menu.
  var keymap: [Binding] {
    let deck = decks[min(list.selected, decks.count - 1)]
    var keymap = actions(for: deck)
    keymap.insert(
      Binding([.left], "actions", help: "All of its actions", gesture: "swipe left", rank: 1) { [self] in
        showMenu(for: deck)
      }, at: 2)
    return keymap
  }
  var animationEnd: Double { list.animationEnd }

  func appear() {
    var all = DeckSummary(name: "", path: nil)
    let listed = context.attempt { try context.library.decks(at: context.now) } ?? []
    all.outlook =
      context.attempt { try context.library.outlook(for: FlashDeck(), extraNew: 0, on: context.today) } ?? Outlook()
    let selected = decks[safe: list.selected]?.name
    decks = [all] + listed
    list.selected = decks.firstIndex { $0.name == selected } ?? min(list.selected, listed.count)
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: decks.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let frame = area.dropping(rows: area.height > 14 ? 1 : 0).centered(width: min(area.width - 2, 90))
    let width = area.width >= 60 ? 8 : 6
    func columns(_ texts: [String]) -> String {
      texts.map { String(repeating: " ", count: max(1, width - $0.count)) + $0 }.joined()
    }
    scene.text("columns", columns(["New", "Due", "Total"]) + " ", in: frame.row(0), .right, scene.theme.muted)
    let rows = frame.row(1, height: frame.height - 2)
    list.layOut("decks", count: decks.count, in: rows, context: context, scene: &scene) { index in
      let (deck, levels) = (decks[index], DeckName.levels(of: decks[index].name))
      let counts = columns([deck.outlook.new, deck.outlook.due, deck.outlook.total].map { String($0) })
      return RowList.Row(
        title: index == 0 ? "All decks" : String(repeating: "  ", count: min(levels.count, 8)) + (levels.last ?? ""),
        trailing: deck.isMissing ? "missing" : deck.trouble != nil ? "unreadable" : counts,
        isMuted: !deck.isInUse || deck.trouble != nil)
    } swipes: { [self] index in
      let deck = decks[index]
      let menu = RowList.SwipeAction(label: "actions") { [self] in showMenu(for: deck) }
      return (menu, RowList.SwipeAction(label: "study") { [self] in study(deck) })
    } tap: { [self] index, _ in
      if index == list.selected { study(decks[index]) } else { list.selected = index }
    }
    let deck = decks[list.selected]
    let note =
      deck.trouble ?? deck.path
      ?? (deck.name.isEmpty
        ? "Every deck in use. To add your own list, run: kuchi FILE"
        : deck.isInUse ? "" : "Built in, and not in use yet")
    scene.text("note", note, in: frame.row(frame.height - 1), .center, scene.theme.muted)
  }

  private static func deck(_ summary: DeckSummary) -> FlashDeck {
    FlashDeck(summary.name.isEmpty ? [] : [summary.name])
  }

  private func showMenu(for summary: DeckSummary) {
    context.panel = MenuPanel(context, title: Self.deck(summary).title, items: actions(for: summary))
  }

  private func study(_ summary: DeckSummary, cram: Bool = false) {
    if let trouble = summary.trouble { context.notice = trouble } else { context.study(Self.deck(summary), cram: cram) }
  }

  private func actions(for summary: DeckSummary) -> [Binding] {
    let (deck, name) = (Self.deck(summary), summary.name)
    let common = [
      Binding([.enter], "study", help: "Study this deck", gesture: "swipe right", rank: 0) { [self] in study(summary) },
      Binding([.right], "cards", help: "Its cards", rank: 0) { [self] in browse(deck, false) },
      Binding(["/"], "search", help: "Search its cards", rank: 3) { [self] in browse(deck, true) },
      Binding(["a"], "add card", help: "Add a card", rank: 2) { [self] in
        context.panel = AddCardPanel(context, deck: name.nonEmpty ?? "My cards", added: appear)
      },
      Binding(["c"], "cram", help: "Cram every card, leaving the schedule alone", rank: 4) { [self] in
        study(summary, cram: true)
      },
    ]
    guard !name.isEmpty else { return common }
    return common + [
      Binding(["o"], "reading options", help: "Correct how its file is read", rank: summary.trouble == nil ? 6 : 1) {
        [self] in
        context.panel = context.attempt { try ReadingPanel(context, deck: name, saved: { self.changed(name) }) }
      },
      Binding(["r"], "reset", help: "Start it afresh", rank: 5) { [self] in
        confirm("reset", deck: name, "Every card of \(name) becomes new again. Past answers stay in the history.") {
          [context] in
          try context.library.reset(deck: name, at: context.now)
        }
      },
      Binding(["x", .delete], "remove", help: "Take it off the list", rank: summary.isMissing ? 1 : 5) { [self] in
        confirm("remove", deck: name, "\(name) is taken off the list. Its file and its history are kept.") {
          [context] in
          try context.library.remove(deck: name)
        }
      },
    ]
  }

  private func confirm(_ verb: String, deck name: String, _ message: String, _ action: @escaping () throws -> Void) {
    let yes = Binding(["y"], "yes, \(verb)", help: "", rank: 0) { [self] in
      context.attempt(action)
      changed(name)
    }
    context.panel = MenuPanel(context, title: "Are you sure?", message: message, items: [yes])
  }

  /// The round is dealt again if its own deck has changed, and otherwise carries on.
  private func changed(_ name: String) {
    let store = context.store
    let isOpen =
      store.deck.names.isEmpty
      || store.deck.names.contains { DeckName.contains($0, name) || DeckName.contains(name, $0) }
    appear()
    let remaining = store.deck.names.filter { name in decks.contains { $0.name == name } }
    let deck = remaining == store.deck.names ? store.deck : FlashDeck(remaining)
    if isOpen {
      context.attempt { try store.open(deck, cram: store.round.isCram && deck == store.deck, at: context.now) }
    }
  }
}
