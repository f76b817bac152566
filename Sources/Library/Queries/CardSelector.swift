import Index
import Learning
import UnicodeText

/// From a deck to its rows in the index, as the last refresh left them.
final class CardSelector {
  private let catalog: Catalog
  private let settings: SettingsStore
  let refresher: Refresher
  /// A round asks about one deck again and again, and a search is dear to repeat.
  private var recent: [(deck: FlashDeck, version: [Int], selection: Selection)] = []

  init(catalog: Catalog, settings: SettingsStore, refresher: Refresher) {
    self.catalog = catalog
    self.settings = settings
    self.refresher = refresher
  }

  /// Runs a query on a deck's cards. It may be run twice, as `Refresher.withIndex` says.
  func query<Result>(_ deck: FlashDeck, _ body: (Selection, DeckIndex) throws -> Result) throws -> Result {
    try refresher.withIndex { index in try body(selection(for: deck, in: index), index) }
  }

  func selection(of parts: [ListedPart], in index: DeckIndex) -> Selection { Selection(parts.map(member), in: index) }

  var querySetting: StateTest.Setting {
    StateTest.Setting(today: settings.today(at: refresher.now), model: refresher.memoryModel)
  }

  private func member(_ entry: ListedPart) -> Selection.Member {
    Selection.Member(entry.part, settings: settings.inForce(for: entry.part.name, from: entry.source))
  }

  private func selection(for deck: FlashDeck, in index: DeckIndex) throws -> Selection {
    let today = settings.today(at: refresher.now)
    let usesHistory = deck.order != nil || deck.query?.query.usesHistory == true
    let version = try [catalog.generation] + (usesHistory ? [index.revision, today.number] : [])
    if let known = recent.first(where: { $0.deck == deck && $0.version == version }) { return known.selection }
    if let query = deck.query?.query { try checkFieldNames(in: query) }
    let selection = try Selection(members(of: deck), in: index).narrowed(to: deck, setting: querySetting)
    recent = recent.filter { $0.deck != deck }.suffix(1) + [(deck, version, selection)]
    return selection
  }

  /// A slip such as `tga:verbs` must not just find nothing.
  private func checkFieldNames(in query: Query) throws {
    for case .field(let name, let typed, _) in query.terms {
      let known = Set(catalog.parts.flatMap(\.part.fieldNames))
      guard !known.isEmpty, !known.contains(where: name.matches) else { continue }
      let nearest = closest(
        to: typed, among: (known.union("deck tag note card is flag prop rated introduced".words)).sorted())
      let advice = nearest.map { "did you mean \($0):?" } ?? "to search for a colon, write \\:"
      throw QueryError(typed + ":", "names no column or field; \(advice)")
    }
  }

  /// In the order of the deck's names, each part once.
  private func members(of deck: FlashDeck) -> [Selection.Member] {
    var (members, taken): ([Selection.Member], Set<DeckPart>) = ([], [])
    for (turn, parts) in turns(of: deck).enumerated() {
      for entry in parts where !catalog.isRemoved(entry) && taken.insert(entry.part).inserted {
        members.append(member(entry))
        members[members.count - 1].turn = turn
      }
    }
    return members
  }

  /// A day has its first decks, then each other top deck in use, and then the course's. Anything else is one turn.
  private func turns(of deck: FlashDeck) -> [[ListedPart]] {
    guard deck.names.isEmpty else { return [deck.names.flatMap(catalog.parts(named:))] }
    guard let agenda = deck.agenda else { return [catalog.parts.filter { $0.source.isChosen }] }
    var (turns, places): ([[ListedPart]], [String: Int]) = ([agenda.first.flatMap(catalog.parts(named:))], [:])
    for entry in catalog.parts where entry.source.isInUse {
      let top = DeckName.levels(of: entry.part.name).first ?? ""
      if places[top] == nil { (places[top], turns) = (turns.count, turns + [[]]) }
      turns[places[top] ?? 0].append(entry)
    }
    turns.append(agenda.course.map(catalog.parts(named:)) ?? [])
    return turns
  }

  func memoryModel(for deck: String?) -> MemoryModel {
    (catalog.link == nil ? nil : settings.inForce(for: deck).linked?.model) ?? refresher.memoryModel
  }

  func part(of card: FlashCard) -> DeckPart? { catalog.part(inFile: card.origin.file)?.part }
}
