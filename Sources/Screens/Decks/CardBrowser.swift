import Canvas
import Content
import Gestures
import Keymap
import Learning
import UnicodeText

/// A deck's cards: searched as you type, sorted, marked and changed.
final class CardBrowser: Screen {
  private static let searchAdvice: String = "No cards match. Try words, tag:NAME, is:due, is:aside or prop:lapses>2."
  private static let leastWidthForPreview: Int = 130

  private let context: Context
  private let close: Command
  private let list: RowList = RowList()
  private let listing: CardListing
  private var search: LineEditor
  private var isSearching: Bool
  private var order: CardOrder?
  /// The search that the listing was last asked for; nil if it must be asked again.
  private var searched: String?
  /// The row that was marked last, where a range starts.
  private var anchor: Int = 0
  private var hasColumnContent: (pronunciation: Bool, tags: Bool) = (false, false)
  private var hasRoomForPreview: Bool { context.bounds.width >= Self.leastWidthForPreview }
  private var preview: (card: FlashCard, still: StillCard, facts: CardFacts)?

  init(_ context: Context, deck: FlashDeck, searches: Bool, close: @escaping Command) {
    self.context = context
    self.close = close
    listing = CardListing(context, deck: deck.whole)
    search = LineEditor(deck.query?.text ?? "")
    order = deck.order
    isSearching = searches
  }

  var field: LineEditor? { isSearching ? search : nil }
  var animationEnd: Double { list.animationEnd }

  var keymap: [Binding] {
    guard !isSearching else { return searchKeymap }
    var keymap = [
      Binding(.back, marks > 0 ? "unmark" : "back", help: "Back to the decks", rank: 0) { [self] in
        if marks > 0 { listing.marked = [] } else { close() }
      },
      Binding(.search, "search", help: "Search as you type", rank: 0) { [self] in isSearching = true },
    ]
    if let card = listing[list.selected] {
      keymap += actions(for: card, operations: operations(at: card)) + markBindings(at: card)
      keymap.append(Binding(.accept, "view", help: "See all of the card", rank: 4) { [self] in view(card) })
    }
    return keymap + studyActions + [
      Binding(.tags, "tags", help: "Show the cards with a tag", rank: 2) { [self] in offerTags() },
      Binding(.sort, "sort", help: "Sort the list", gesture: "tap a heading", rank: 5) { [self] in offerOrders() },
      context.addCardBinding(to: listing.deck.names.first, rank: 3), context.undoBinding,
    ]
  }

  func appear() {
    context.attempt { try context.library.refresher.refresh(listing.deck, at: context.now) }
    listing.find(searched ?? search.text, order: order)
  }

  func follow(_ changes: Changes) {
    if changes.affectsDealing { appear() }
  }

  /// Runs the search here and not at each key, so that a burst of typing makes one search.
  func prepare() {
    if searched != search.text {
      searched = search.text
      listing.find(search.text, order: order)
      list.selected = 0
    }
    list.selected = min(list.selected, max(0, listing.count - 1))
    listing.load(around: list.selected)
    for card in (-50...50).compactMap({ listing[list.selected + $0] }) {
      if card.challenge.pronunciation != nil { hasColumnContent.pronunciation = true }
      if !card.tags.isEmpty { hasColumnContent.tags = true }
    }
    let card = hasRoomForPreview ? listing[list.selected] : nil
    guard preview?.card != card else { return }
    preview = card.map { ($0, StillCard($0, isRevealed: true, context: context), CardFacts($0, context: context)) }
  }

  /// Down leads from the search field to the cards.
  func move(by step: Int) -> Bool {
    guard isSearching else { return list.move(by: step, count: listing.count) }
    isSearching = step < 0
    return step > 0
  }

  func layOut(in area: Rect, scene: inout Scene) {
    let gap = area.isRoomy ? 1 : 0
    var frame = area.dropping(rows: gap).centered(widthUpTo: 220)
    layOutHeader(in: frame.row(0), scene: &scene)
    let troubleLine = frame.row(1)
    frame = frame.dropping(rows: listing.trouble == nil ? 1 + gap : 2)
    if let trouble = listing.trouble { scene.text("trouble", trouble, in: troubleLine, .right, scene.theme.bad) }
    guard listing.count > 0 else {
      let advice =
        search.text.isEmpty ? "No cards yet. Press \(context.key(of: .addCard)) to add one." : Self.searchAdvice
      let lines = scene.wrap(StyledText(advice), width: frame.width)
      return scene.lines("empty", lines, in: frame.row(1, height: lines.count), .center, scene.theme.muted)
    }
    if let preview {
      let side = frame.column(frame.width * 2 / 3 + 2, width: frame.width / 3 - 2)
      let used = preview.still.layOut(fitting: side.row(0, height: side.height - CardFacts.height - 1), scene: &scene)
      preview.facts.layOut(in: side.row(used + 1, height: CardFacts.height), scene: &scene)
      frame = frame.column(0, width: frame.width * 2 / 3)
    }
    layOutTable(in: frame, scene: &scene)
  }

  private var marks: Int { listing.marked.count }

  /// Returns the operations on the marked cards, or on `card` if none is marked.
  private func operations(at card: FlashCard) -> CardOperations {
    guard marks > 0 else { return CardOperations(context: context, sample: card) }
    let nearby = (0...80).lazy.flatMap { [$0, -$0] }.compactMap { [self] in listing[list.selected + $0] }
    let sample = nearby.first { listing.marked.contains($0.id) } ?? card
    return CardOperations(context: context, sample: sample, count: marks, cards: listing.markedCards) { [listing] in
      listing.marked = []
    }
  }

  private func actions(for card: FlashCard, operations: CardOperations) -> [Binding] {
    let pronounce = Binding(.pronounce, "pronounce", help: "Hear the card", rank: nil) { [context] in
      context.sounds.pronounce(card, isRevealed: true)
    }
    return context.editBindings(for: card, rank: 2) + operations.all + [pronounce]
  }

  private func markBindings(at card: FlashCard) -> [Binding] {
    [
      Binding(.mark, "mark", help: "Mark it, to change several at once", gesture: "tap the margin", rank: 2) { [self] in
        listing.toggleMark(card)
        anchor = list.selected
        _ = move(by: 1)
      },
      Binding(
        .markRange, "mark to here", help: "Mark all from the last mark to here", gesture: "drag the margin", rank: nil
      ) { [self] in
        listing.mark(min(anchor, list.selected)..<max(anchor, list.selected) + 1)
      },
      Binding(.markAll, "mark all", help: "Mark every card found", rank: marks > 0 ? 2 : 5) { [listing] in
        if listing.marked.count < listing.count { listing.mark(0..<listing.count) } else { listing.marked = [] }
      },
    ]
  }

  /// The bindings that study or cram the cards shown. They rank higher once a search has narrowed the list.
  private var studyActions: [Binding] {
    guard listing.count > 0 else { return [] }
    let shown = FlashDeck(listing.deck.names, query: listing.deck.query)
    let rank = shown.isNarrowed && marks == 0 && listing[list.selected]?.isActive == true ? 1 : 6
    return [
      Binding(.studyThese, "study these", help: "Study the cards shown", rank: rank) { [context] in context.study(shown)
      },
      Binding(.cram, "cram these", help: "Cram the cards shown", rank: rank) { [context] in
        context.study(shown, cram: true)
      },
    ]
  }

  private var searchKeymap: [Binding] {
    [
      Binding(.accept, "done", help: "Go to the cards found", rank: 0) { [self] in isSearching = false },
      Binding(.cancel, "clear", help: "Stop searching", rank: 0) { [self] in
        isSearching = false
        search = LineEditor()
      },
    ]
  }

  private func layOutHeader(in line: Rect, scene: inout Scene) {
    let half = line.width / 2
    let title = line.column(0, width: half - 1)
    let found = marks > 0 ? "\(marks) of \(listing.count) marked" : counted(listing.count, "card")
    let name = TextLine(
      "‹ " + listing.deck.whole.title, fitting: max(8, title.width - found.count - 3), reorders: scene.reordersText)
    scene.lines("deck", [name], in: title.column(0, width: name.width), .left, scene.theme.text.adding(.bold))
    scene.text(
      "found", " · " + found, in: title.column(name.width, width: title.width - name.width), .left,
      marks > 0 ? scene.theme.accent : scene.theme.muted)
    scene.onTap(title, run: close)
    let box = line.column(half, width: line.width - half)
    search.layOut("search", in: box, placeholder: "/ Search", hasCaret: isSearching, scene: &scene)
    scene.onTap(box) { [self] in isSearching = true }
  }

  private func layOutTable(in frame: Rect, scene: inout Scene) {
    let inner = frame.column(2, width: frame.width - 3)
    let columns = CardColumns(
      width: inner.width, hasPronunciation: hasColumnContent.pronunciation, hasTags: hasColumnContent.tags)
    for (cell, place) in zip(columns.headings(sortedBy: order), columns.places) {
      let box = inner.row(0).column(cell.offset, width: cell.width)
      scene.text("heading \(place.column)", cell.text, in: box, cell.isFigure ? .right : .left, scene.theme.muted)
      if let key = place.column.sortKey { scene.onTap(box) { [self] in sort(by: key) } }
    }
    if isSearching { scene.isFocused = false }
    let rows = frame.dropping(rows: 1)
    list.layOut("cards", count: listing.count, in: rows, context: context, scene: &scene) { index in
      guard let card = listing[index] else { return RowList.Row(title: "") }
      return RowList.Row(
        title: "", cells: columns.cells(of: card, on: context.today), isMuted: !card.isActive,
        isMarked: listing.marked.contains(card.id))
    } swipes: { [self] index in
      guard let card = listing[index] else { return nil }
      let own = CardOperations(context: context, sample: card)
      return (
        RowList.SwipeAction(label: own.asideLabel, run: own.toggleAside),
        RowList.SwipeAction(label: "edit") { [context] in context.openEditor(on: card) }
      )
    } tap: { [self] index, _ in
      tap(row: index)
    }
    list.addMargin(in: rows, count: listing.count, scene: &scene) { [self] range in
      (isSearching, anchor) = (false, range.lowerBound)
      if range.count == 1, let card = listing[range.lowerBound] {
        listing.toggleMark(card)
      } else {
        listing.mark(range)
      }
    }
  }

  /// A tap selects a row, and a second one opens it.
  private func tap(row index: Int) {
    let wasSelected = index == list.selected && !isSearching
    list.selected = index
    isSearching = false
    if wasSelected, let card = listing[index] { view(card) }
  }

  private func view(_ card: FlashCard) {
    context.navigation.open(
      CardDetails(
        context, card: card, actions: actions(for: card, operations: CardOperations(context: context, sample: card))))
  }

  /// Sorting by the same key again turns the order round.
  private func sort(by key: CardOrder.Key?) {
    order = key.map {
      CardOrder($0, isReversed: order?.key == $0 ? order?.isReversed == false : [.lapses, .difficulty].contains($0))
    }
    searched = nil
  }

  private func offerOrders() {
    let keys: [CardOrder.Key?] = CardOrder.Key.allCases + [nil]
    let items = keys.map { key in
      Binding(nil, (key?.rawValue ?? "as in the file") + (key == order?.key ? " ✓" : ""), rank: nil) { [self] in
        sort(by: key)
      }
    }
    context.navigation.open(MenuPanel(context, title: "Sort by", items: items))
  }

  private func offerTags() {
    guard let tags = context.attempt({ try context.library.cards.tags(in: listing.deck) }) else { return }
    guard !tags.isEmpty else {
      context.notice = "These cards have no tags. \(context.key(of: .addTag)) gives them one."
      return
    }
    let words = search.text.words.map { $0.keeping { $0 != "(" && $0 != ")" } }
    let panel = TagPanel(context, tags: tags) {
      words.contains(Search.term(forTag: $0))
    } pick: { [self] name in
      search = LineEditor(Search.text(search.text, togglingTag: name))
    }
    context.navigation.open(panel)
  }
}
