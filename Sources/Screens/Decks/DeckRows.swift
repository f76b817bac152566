import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// Every deck with its counts, under a row for them all.
final class DeckRows: Screen {
  private static let leastWidthForDetails: Int = 120

  private let context: Context
  private let browse: (FlashDeck, _ searches: Bool) -> Void
  private let list: RowList = RowList()
  /// The decks, one for each row. The first has no name, and stands for "All decks".
  private var decks: [DeckSummary] = [DeckSummary(name: "", path: nil)]

  private var details: DeckDetails?

  init(_ context: Context, browse: @escaping (FlashDeck, Bool) -> Void) {
    self.context = context
    self.browse = browse
  }

  /// Reaching the action row moves the selection, so the arrows get at a deck's actions through a menu.
  var keymap: [Binding] { keymap(for: selected) }

  func keymap(for deck: DeckSummary) -> [Binding] {
    let menu = Binding(.deckActions, "actions", help: "All of its actions", gesture: "swipe left", rank: 1) { [self] in
      showMenu(for: deck)
    }
    var keymap = actions(for: deck)
    keymap.insert(menu, at: 2)
    return keymap + operations.adding + [context.undoBinding]
  }

  var animationEnd: Double { list.animationEnd }

  func appear() {
    var all = DeckSummary(name: "", path: nil)
    context.refreshLinkStatus()
    context.attempt { try context.library.refresher.refreshAll(at: context.now) }
    let listed = context.attempt { try context.library.study.decks(at: context.now) } ?? []
    let workload = context.attempt {
      try context.library.study.workload(of: FlashDeck(), extraNew: 0, at: context.now)
    }
    all.workload = workload ?? Workload()
    all.learned = listed.filter { $0.isInUse && DeckName.levels(of: $0.name).count == 1 }.reduce(0) { $0 + $1.learned }
    details = nil
    let selected = decks[safe: list.selected]?.name
    decks = [all] + listed
    list.selected = decks.firstIndex { $0.name == selected } ?? min(list.selected, listed.count)
  }

  func select(_ name: String) { list.selected = decks.firstIndex { $0.name == name } ?? list.selected }

  func prepare() {
    guard context.bounds.width >= Self.leastWidthForDetails, details?.deck != selected else { return }
    let overview = try? context.library.study.overview(of: Self.deck(selected), at: context.now)
    details = DeckDetails(deck: selected, overview: overview ?? DeckOverview(), today: context.today)
  }

  func follow(_ changes: Changes) {
    if changes.affectsDealing { appear() }
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: decks.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let isWide = area.width >= Self.leastWidthForDetails
    let whole = area.dropping(rows: area.isRoomy ? 1 : 0).centered(widthUpTo: isWide ? 170 : 96)
    let frame = isWide ? whole.column(0, width: max(74, whole.width * 11 / 20)) : whole
    if isWide, let details {
      let side = whole.column(frame.width + 2, width: whole.width - frame.width - 2).row(0, height: whole.height - 1)
      scene.add("details", in: side, model: details) { [theme = scene.theme] in
        details.draw(in: side, theme: theme, on: &$0)
      }
    }
    let columns = DeckColumns(width: frame.width - 3, decks: decks, today: context.today)
    scene.add("columns", in: frame.row(0), model: columns.headings) { [theme = scene.theme] in
      RowList.draw(columns.headings, in: frame.row(0), isSelected: false, theme: theme, on: &$0)
    }
    list.layOut(
      "decks", count: decks.count, in: frame.row(1, height: frame.height - 2), context: context, scene: &scene
    ) {
      columns.row(of: decks[$0])
    } swipes: { [self] index in
      let deck = decks[index]
      let menu = RowList.SwipeAction(label: "actions") { [self] in showMenu(for: deck) }
      return (menu, RowList.SwipeAction(label: "study") { [self] in study(deck) })
    } tap: { [self] index, _ in
      if index == list.selected { study(decks[index]) } else { list.selected = index }
    }
    scene.text("note", note, in: whole.lastRow, .center, scene.theme.muted)
  }

  private var selected: DeckSummary { decks[min(list.selected, decks.count - 1)] }

  private var note: String {
    let (deck, link) = (selected, context.linkStatus)
    guard !deck.name.isEmpty else {
      return link?.briefAdvice ?? context.lackingDecks ?? link?.leftForAnkiSentence
        ?? (context.bounds.width < 70
          ? "Enter starts a deck. \(context.key(of: .openFile)) opens a file"
          : "A grey deck joins your day with its first answer. \(context.key(of: .openFile)) opens a file")
    }
    return deck.trouble ?? DeckSummary.sentence(onLeftOut: deck.leftOut) ?? link?.briefAdvice ?? deck.path
      ?? (deck.isInUse ? "" : "Built in, and not in use yet")
  }

  private static func deck(_ summary: DeckSummary) -> FlashDeck {
    FlashDeck(summary.name.isEmpty ? [] : [summary.name])
  }

  private func showMenu(for summary: DeckSummary) {
    context.navigation.open(MenuPanel(context, title: Self.deck(summary).title, items: actions(for: summary)))
  }

  private func study(_ summary: DeckSummary, cram: Bool = false) {
    if let trouble = summary.trouble {
      context.notice = trouble
    } else {
      context.study(Self.deck(summary), cram: cram)
    }
  }

  private func askForExamDeck() {
    let prompt = PromptPanel.choosing(
      among: context.library.deckList.names, context, title: "Exam in which deck?", advice: "Type part of its name.",
      verb: "choose", refusal: "No deck is called that."
    ) { [context] in ExamPanel.open(for: $0, context: context) }
    context.navigation.open(prompt)
  }

  private func actions(for summary: DeckSummary) -> [Binding] {
    let exam = Binding(.exam, "exam", help: "Plan for an exam date", rank: nil, run: askForExamDeck)
    let managementBindings =
      summary.name.isEmpty ? [operations.masking(for: nil), exam] : operations.managementBindings(of: summary)
    return studyActions(for: summary) + [operations.exporting(Self.deck(summary))] + managementBindings
  }

  private func studyActions(for summary: DeckSummary) -> [Binding] {
    let deck = Self.deck(summary)
    return [
      Binding(.accept, "study", help: "Study this deck", gesture: "swipe right", rank: 0) { [self] in study(summary) },
      Binding(.cards, "cards", help: "Its cards", rank: 0) { [self] in browse(deck, false) },
      Binding(.search, "search", help: "Search its cards", rank: 3) { [self] in browse(deck, true) },
      context.addCardBinding(to: summary.name.nonEmpty, rank: 2),
      Binding(.cram, "cram", help: "Cram every card, leaving the schedule alone", rank: 4) { [self] in
        study(summary, cram: true)
      },
      Binding(.hardest, "hardest cards", help: "The cards that you miss most", rank: nil) { [self] in
        browse(
          FlashDeck(deck.names, query: try? Search("is:leech or prop:lapses>0 or prop:d>0.55 or rated:30:1")), false)
      },
    ]
  }

  private var operations: DeckOperations {
    DeckOperations(context: context, didAdd: select)
  }
}
