import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// Every deck with its counts, under a row for all those in use.
final class DeckTree: Screen {
  private static let deepestIndent: Int = 8

  private let context: Context
  private let browse: (FlashDeck, _ searches: Bool) -> Void
  private let list: RowList = RowList()
  /// The first has no name, and stands for all the decks in use.
  private var decks: [DeckSummary] = [DeckSummary(name: "", path: nil)]

  init(_ context: Context, browse: @escaping (FlashDeck, Bool) -> Void) {
    self.context = context
    self.browse = browse
  }

  /// Reaching the action row moves the selection, so the arrows get at a deck's actions through a menu.
  var keymap: [Binding] {
    let deck = decks[min(list.selected, decks.count - 1)]
    let menu = Binding([.left], "actions", help: "All of its actions", gesture: "swipe left", rank: 1) { [self] in
      showMenu(for: deck)
    }
    var keymap = actions(for: deck)
    keymap.insert(menu, at: 2)
    return keymap
  }

  var animationEnd: Double { list.animationEnd }

  func appear() {
    var all = DeckSummary(name: "", path: nil)
    let listed = context.attempt { try context.library.decks(at: context.now) } ?? []
    let outlook = context.attempt { try context.library.outlook(for: FlashDeck(), extraNew: 0, on: context.today) }
    all.outlook = outlook ?? Outlook()
    let selected = decks[safe: list.selected]?.name
    decks = [all] + listed
    list.selected = decks.firstIndex { $0.name == selected } ?? min(list.selected, listed.count)
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: decks.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let frame = area.dropping(rows: area.isRoomy ? 1 : 0).centered(widthUpTo: 90)
    let columnWidth = area.width >= 60 ? 8 : 6
    let headings = Self.columns(["New", "Due", "Total"], width: columnWidth) + " "
    scene.text("columns", headings, in: frame.row(0), .right, scene.theme.muted)
    let rows = frame.row(1, height: frame.height - 2)
    list.layOut("decks", count: decks.count, in: rows, context: context, scene: &scene) { index in
      let deck = decks[index]
      return RowList.Row(
        title: index == 0 ? "All decks" : Self.indentedName(of: deck),
        trailing: Self.status(of: deck, columnWidth: columnWidth),
        isMuted: !deck.isInUse || deck.trouble != nil)
    } swipes: { [self] index in
      let deck = decks[index]
      let menu = RowList.SwipeAction(label: "actions") { [self] in showMenu(for: deck) }
      return (menu, RowList.SwipeAction(label: "study") { [self] in study(deck) })
    } tap: { [self] index, _ in
      if index == list.selected { study(decks[index]) } else { list.selected = index }
    }
    scene.text("note", Self.note(on: decks[list.selected]), in: frame.lastRow, .center, scene.theme.muted)
  }

  private static func columns(_ texts: [String], width: Int) -> String {
    texts.map { String(repeating: " ", count: max(1, width - $0.count)) + $0 }.joined()
  }

  private static func indentedName(of deck: DeckSummary) -> String {
    let levels = DeckName.levels(of: deck.name)
    let indent = String(repeating: "  ", count: min(levels.count, deepestIndent))
    return indent + (levels.last ?? "")
  }

  private static func status(of deck: DeckSummary, columnWidth: Int) -> String {
    if deck.isMissing { return "missing" }
    if deck.trouble != nil { return "unreadable" }
    let counts = [deck.outlook.new, deck.outlook.due, deck.outlook.total]
    return columns(counts.map { String($0) }, width: columnWidth)
  }

  private static func note(on deck: DeckSummary) -> String {
    if let note = deck.trouble ?? deck.path { return note }
    if deck.name.isEmpty { return "Decks in use. Grey built-in ones join once opened. Add your own: kuchi FILE" }
    return deck.isInUse ? "" : "Built in, and not in use yet"
  }

  private static func deck(_ summary: DeckSummary) -> FlashDeck {
    FlashDeck(summary.name.isEmpty ? [] : [summary.name])
  }

  private func showMenu(for summary: DeckSummary) {
    context.panel = MenuPanel(context, title: Self.deck(summary).title, items: actions(for: summary))
  }

  private func study(_ summary: DeckSummary, cram: Bool = false) {
    if let trouble = summary.trouble {
      context.notice = trouble
    } else {
      context.study(Self.deck(summary), cram: cram)
    }
  }

  private func actions(for summary: DeckSummary) -> [Binding] {
    summary.name.isEmpty ? studyActions(for: summary) : studyActions(for: summary) + upkeepActions(for: summary)
  }

  private func studyActions(for summary: DeckSummary) -> [Binding] {
    let deck = Self.deck(summary)
    return [
      Binding([.enter], "study", help: "Study this deck", gesture: "swipe right", rank: 0) { [self] in study(summary) },
      Binding([.right], "cards", help: "Its cards", rank: 0) { [self] in browse(deck, false) },
      Binding(["/"], "search", help: "Search its cards", rank: 3) { [self] in browse(deck, true) },
      Binding(["a"], "add card", help: "Add a card", rank: 2) { [self] in
        context.panel = AddCardPanel(context, deck: summary.name.nonEmpty ?? AddCardPanel.defaultDeck, added: appear)
      },
      Binding(["c"], "cram", help: "Cram every card, leaving the schedule alone", rank: 4) { [self] in
        study(summary, cram: true)
      },
    ]
  }

  private func upkeepActions(for summary: DeckSummary) -> [Binding] {
    let name = summary.name
    let optionsRank = summary.trouble == nil ? 6 : 1
    return [
      Binding(["o"], "reading options", help: "Correct how its file is read", rank: optionsRank) { [self] in
        context.panel = context.attempt { try ReadingPanel(context, deck: name, saved: { self.changed(name) }) }
      },
      Binding(["r"], "reset", help: "Start it afresh", rank: 5) { [self] in
        let message = "Every card of \(name) becomes new again. Past answers stay in the history."
        confirm("reset", deck: name, message) { [context] in try context.library.reset(deck: name, at: context.now) }
      },
      Binding(["x", .delete], "remove", help: "Take it off the list", rank: summary.isMissing ? 1 : 5) { [self] in
        let message = "\(name) is taken off the list. Its file and its history are kept."
        confirm("remove", deck: name, message) { [context] in try context.library.remove(deck: name) }
      },
    ]
  }

  private func confirm(_ verb: String, deck name: String, _ message: String, _ action: @escaping () throws -> Void) {
    let yes = Binding(["y"], "yes, \(verb)", rank: 0) { [self] in
      context.attempt(action)
      changed(name)
    }
    context.panel = MenuPanel(context, title: "Are you sure?", message: message, items: [yes])
  }

  /// The round is dealt again if its own deck has changed, and otherwise carries on.
  private func changed(_ name: String) {
    appear()
    let store = context.store
    let open = store.deck
    let isRelated = open.names.contains { DeckName.contains($0, name) || DeckName.contains(name, $0) }
    guard open.names.isEmpty || isRelated else { return }
    let remaining = open.names.filter { name in decks.contains { $0.name == name } }
    let deck = remaining == open.names ? open : FlashDeck(remaining)
    context.attempt { try store.open(deck, cram: store.round.isCram && deck == open, at: context.now) }
  }
}
