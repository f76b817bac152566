import Index
import Learning
import UnicodeText

/// Selects a deck's rows in the index, as the last refresh left them.
final class CardSelector {
  private let catalog: ReadOnlyCatalog
  private let settings: SettingsStore
  private let refresher: Refresher
  private let linked: LinkedCards
  private let strokes: StrokeFinder
  /// The last two selections, cached because a round asks about one deck again and again, and a search is slow.
  private var recent: [(deck: FlashDeck, version: [Int], selection: Selection)] = []

  init(
    catalog: ReadOnlyCatalog, settings: SettingsStore, refresher: Refresher, linked: LinkedCards, strokes: StrokeFinder
  ) {
    self.strokes = strokes
    self.linked = linked
    self.catalog = catalog
    self.settings = settings
    self.refresher = refresher
  }

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Runs a query on a deck's cards. It may be run twice, as `Refresher.withIndex` says.
  func query<Result>(_ deck: FlashDeck, _ body: (Selection, DeckIndex) throws -> Result) throws -> Result {
    try refresher.withIndex { index in try body(selection(for: deck, in: index), index) }
  }

  func selection(of parts: [ListedPart], in index: DeckIndex) -> Selection {
    Selection(parts.map(member), in: index, judge: judge.verdicts)
  }

  /// Returns the selection for one listed deck, given its `parts`, with the cards of any filtered decks in it.
  func selection(of parts: [ListedPart], named name: String, in index: DeckIndex) throws -> Selection {
    try Selection(addingFilteredCards(parts.map(member), of: [name]), in: index).narrowed(
      to: FlashDeck([name]), setting: querySetting)
  }

  private var judge: StoreTermEvaluator {
    let now = refresher.now
    let end = now.milliseconds / 1000 + now.secondsLeft(rolloverHour: settings.inForce(for: nil).rolloverHour)
    return StoreTermEvaluator(catalog: catalog, linked: linked, now: now, endOfDay: end)
  }

  /// Returns the members, plus the linked parts whose cards may be in filtered decks under `names`. The index keeps
  /// such a card in the part of its home deck.
  private func addingFilteredCards(_ members: [Selection.Member], of names: [String]) throws -> [Selection.Member] {
    guard let source = snapshot.linkedSource,
      let cards = try judge.cards(inFilteredDecks: { deck in names.contains { DeckName.contains($0, deck) } })
    else { return members }
    let present = Set(members.map(\.part))
    return members
      + snapshot.parts(named: source.name).filter {
        $0.part.isStored && $0.source.name == source.name && !present.contains($0.part)
      }.map { entry in
        var visiting = member(entry)
        visiting.visitors = cards
        return visiting
      }
  }

  var querySetting: StateTest.Setting {
    StateTest.Setting(today: settings.today(at: refresher.now), model: refresher.memoryModel)
  }

  private func member(_ entry: ListedPart) -> Selection.Member {
    let own = settings.inForce(for: entry)
    return Selection.Member(entry.part, settings: own, strokes: strokes.book(for: entry.part, under: own))
  }

  private func selection(for deck: FlashDeck, in index: DeckIndex) throws -> Selection {
    let today = settings.today(at: refresher.now)
    let usesHistory = deck.order != nil || deck.query?.query.usesHistory == true
    let usesReplica = deck.query != nil || (!deck.names.isEmpty && snapshot.linkedDecks?.filteredNames.isEmpty == false)
    let version =
      try [snapshot.generation] + (usesHistory ? [index.revision] : []) + (usesReplica ? linked.version : [])
      + (usesHistory || usesReplica ? [today.number] : [])
    if let known = recent.first(where: { $0.deck == deck && $0.version == version }) { return known.selection }
    let (members, judge) = (try addingFilteredCards(members(of: deck), of: deck.names), judge)
    if let query = deck.query?.query {
      try checkFieldNames(in: query)
      try judge.check(query, against: members.map(\.part))
    }
    let selection = try Selection(members, in: index, judge: judge.verdicts).narrowed(to: deck, setting: querySetting)
    recent = recent.filter { $0.deck != deck }.suffix(1) + [(deck, version, selection)]
    return selection
  }

  /// Throws if a query names an unknown field, so that a slip such as `tga:verbs` does not just find nothing.
  private func checkFieldNames(in query: Query) throws {
    for case .field(let name, let typed, _) in query.terms {
      let known = Set(snapshot.parts.flatMap(\.part.fieldNames))
      guard !known.isEmpty, !known.contains(where: name.matches) else { continue }
      let nearest = closest(
        to: typed, among: (known.union("deck tag note card is flag prop rated introduced".words)).sorted())
      let advice = nearest.map { "did you mean \($0):?" } ?? "to search for a colon, write \\:"
      throw QueryError(typed + ":", "names no column or field; \(advice)")
    }
  }

  /// Returns a deck's members, each part once, in the order of their turns.
  private func members(of deck: FlashDeck) -> [Selection.Member] {
    var (members, taken): ([Selection.Member], Set<DeckPart>) = ([], [])
    for (turn, parts) in turns(of: deck).enumerated() {
      for entry in parts where !snapshot.isRemoved(entry) && taken.insert(entry.part).inserted {
        members.append(member(entry))
        members[members.count - 1].turn = turn
      }
    }
    return members
  }

  /// Returns a deck's parts, grouped into turns. A day has its first decks, then each other top deck in use, and then
  /// the course's. Any other deck is one turn.
  private func turns(of deck: FlashDeck) -> [[ListedPart]] {
    guard deck.names.isEmpty else { return [deck.names.flatMap(snapshot.parts(named:))] }
    guard let agenda = deck.agenda else { return [snapshot.parts.filter { $0.source.isChosen }] }
    var (turns, places): ([[ListedPart]], [String: Int]) = ([agenda.first.flatMap(snapshot.parts(named:))], [:])
    for entry in snapshot.parts where entry.source.isInUse {
      let top = DeckName.levels(of: entry.part.name).first ?? ""
      if places[top] == nil { (places[top], turns) = (turns.count, turns + [[]]) }
      turns[places[top] ?? 0].append(entry)
    }
    turns.append(agenda.course.map(snapshot.parts(named:)) ?? [])
    return turns
  }

  func memoryModel(for deck: String?) -> MemoryModel {
    (snapshot.link == nil ? nil : settings.inForce(for: deck).linked?.model) ?? refresher.memoryModel
  }

  func part(of card: FlashCard) -> DeckPart? { snapshot.part(inFile: card.origin.file)?.part }
}
