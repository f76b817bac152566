import Canvas
import Content
import Keymap
import Learning
import Platform
import UnicodeText

/// The Stats tab, for all the decks or for one.
final class StatsScreen: Screen {
  private let context: Context
  private let emptyPage: MessagePage = MessagePage()
  /// The deck whose statistics are shown; nil for all the decks in use.
  private var deck: String?
  private var board: StatsBoard?
  private var calibration: Calibration?
  /// A counter that rises whenever the figures are read again, so that a redraw need not compare them.
  private var edition: Int = 0
  private var scroll: ScrollOffset = ScrollOffset()

  init(_ context: Context) { self.context = context }

  private var empty: MessagePage.Content {
    MessagePage.Content(
      title: "No answers yet",
      lines: ["Your streak, retention and forecast will show here."],
      buttons: [Binding(nil, "study", help: "Start learning", rank: 0) { [context] in context.navigation.show(.learn) }]
    )
  }

  var keymap: [Binding] {
    guard board != nil else { return emptyPage.keymap(empty) }
    return [
      Binding(.previousValue, "previous deck", help: "The deck before", rank: 2) { [self] in step(-1) },
      Binding(.nextValue, "next deck", help: "The next deck", rank: 1) { [self] in step(1) },
      Binding(.anotherDeck, "choose deck", help: "Choose a deck by name", rank: 0, run: askForDeck),
      Binding(.hardest, "hardest cards", help: "List the cards that you miss most", rank: 3, run: showHardest),
      Binding(.accept, "study", help: "Study this deck", rank: 4) { [self] in
        context.study(FlashDeck(deck.map { [$0] } ?? []))
      },
    ]
  }

  func appear() {
    if deck.map(context.library.deckList.has) == false { deck = nil }
    let chosen = FlashDeck(deck.map { [$0] } ?? [])
    board = context.attempt {
      try context.library.refresher.refresh(chosen, at: context.now)
      return try StatsBoard(
        statistics: context.library.study.statistics(of: chosen, on: context.today),
        overview: context.library.study.overview(of: chosen, at: context.now))
    }
    calibration = try? context.library.study.calibration(at: context.now)
    if deck == nil, board?.statistics.total.answers == 0 { board = nil }
    edition += 1
  }

  func follow(_ changes: Changes) {
    if changes.affectsDealing { appear() }
  }

  func move(by step: Int) -> Bool { board != nil && scroll.move(by: step) }

  func layOut(in area: Rect, scene: inout Scene) {
    guard let board else { return emptyPage.layOut(empty, in: area, scene: &scene) }
    let heading = area.row(area.height > 30 ? 1 : 0)
    let title = "‹  \((deck ?? "All decks").keepingEnd(width: area.width - 8))  ›"
    let place = heading.centered(width: title.cellWidth + 2)
    scene.text("deck", title, in: heading, .center, scene.theme.text.adding(.bold))
    scene.onTap(place, run: askForDeck)
    scene.onTap(place.column(0, width: 3)) { [self] in step(-1) }
    scene.onTap(place.column(place.width - 3, width: 3)) { [self] in step(1) }
    let lines =
      calibration.map { scene.wrap(StyledText("Scheduler: " + $0.summary(on: context.today)), width: area.width - 2) }
      ?? []
    scene.lines("fit", lines, in: area.dropping(rows: area.height - lines.count), .center, scene.theme.muted)
    let window = area.row(0, height: area.height - lines.count).dropping(rows: heading.maxY - area.y)
    let layout = StatsBoard.Layout(in: window.centered(widthUpTo: 156))
    scroll.fit(overflow: layout.height - window.height)
    scene.add("stats", in: window, model: edition, state: scroll.rows) { [theme = scene.theme, scroll] grid in
      board.draw(layout, scrolledBy: scroll.rows, theme: theme, on: &grid)
      if scroll.hasMoreBelow { grid.draw("↓", in: window.lastRow, .right, theme.muted) }
    }
    scene.onTap(layout.frame(of: .hardest, scrolledBy: scroll.rows).intersection(window), run: showHardest)
  }

  private var names: [String] {
    (context.attempt { try context.library.study.decks(at: context.now) } ?? []).filter {
      $0.isInUse && $0.workload.total > 0
    }.map(\.name)
  }

  private func step(_ step: Int) {
    deck = ([nil] + names as [String?]).cycled(from: deck, by: step)
    appear()
  }

  private func askForDeck() {
    let all = ["All decks"] + names
    let prompt = PromptPanel.choosing(
      among: all, context, title: "Stats of", advice: "Type part of a deck's name.", verb: "show",
      refusal: "No deck in use is called that."
    ) { [self] name in
      deck = name == all[0] ? nil : name
      appear()
    }
    context.navigation.open(prompt)
  }

  private func showHardest() { context.navigation.performInDecks(.hardest, deck) }
}
