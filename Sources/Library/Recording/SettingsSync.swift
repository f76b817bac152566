import History
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Keeps the settings that shape the day, and the reading options of shared decks, the same on every machine. They
/// travel as events, and a change on either side since the last sync goes to the other.
struct SettingsSync {
  private struct Place: Hashable {
    var deck: String?
    var key: String
  }

  private typealias Values = (here: String?, there: String?)

  let catalog: Catalog
  let history: HistoryStore

  private var snapshot: CatalogSnapshot { catalog.current }

  /// Returns whether it added events, and a warning for each value that two machines were given before they first met.
  func run(at now: Moment) throws -> (hasSent: Bool, warnings: [Failure]) {
    let (here, there, seen) = (local, try remote, lastSeen)
    let isFirstSync = snapshot.config[StateKey.sharedSettings, nil] == nil
    var (settled, sent, adopted): ([Place: Values], [Place], [Place]) = ([:], [], [])
    // What was agreed about a deck that is out of reach holds until it is back.
    settled = seen.filter { !travels($0.key) && !snapshot.shelves.unreachableDecks.isEmpty }
    for place in Set(here.keys).union(there.keys).sorted(by: { ($0.deck ?? "", $0.key) < ($1.deck ?? "", $1.key) }) {
      var values: Values = (here[place], there[place])
      let before = seen[place] ?? (isFirstSync && values.here != nil && values.there != nil ? values : (nil, nil))
      // A line with a slip in it gives no value, and nor does a deck that has been renamed or has gone here. Neither
      // may take the setting from the other machines.
      lazy var isCleared = !catalog.hasConfigProblems && place.deck.map(snapshot.names.contains) != false
      let isChangedHere = values.here != before.here && (values.here != nil || isCleared)
      if values.here != values.there, isChangedHere {
        values.there = values.here
        sent.append(place)
      } else if values.here != values.there, values.there != before.there {
        values.here = values.there
        adopted.append(place)
      }
      settled[place] = values
    }
    try history.transaction {
      for place in sent {
        try history.append(
          .setting(key: place.key, deck: place.deck, value: here[place]), to: HistoryStore.noCard, at: now)
      }
    }
    try catalog.updateConfig { config in
      for place in adopted { config.set(key: place.key, to: there[place], in: place.deck) }
      config.set(StateKey.sharedSettings, to: Self.text(of: settled), in: nil)
    }
    return (!sent.isEmpty, settled.compactMap(Self.warning).sorted { $0.message < $1.message })
  }

  private var local: [Place: String] {
    var values: [Place: String] = [:]
    for deck in [nil] + snapshot.config.sections as [String?] {
      for key in snapshot.config.keys(in: deck) where travels(Place(deck: deck, key: key)) {
        values[Place(deck: deck, key: key)] = snapshot.config.value(of: key, in: deck)
      }
    }
    return values
  }

  /// The latest value of each setting in the history. A value that this release would refuse is passed over.
  private var remote: [Place: String] {
    get throws {
      var values: [Place: String] = [:]
      for case .setting(let key, let deck, let value) in try history.events(of: HistoryStore.noCard).lazy.map(\.kind) {
        let (place, setting) = (Place(deck: deck, key: key), Setting(rawValue: key))
        guard travels(place), deck == deck?.printable.trimmed, deck == nil || setting?.isPerDeck != false,
          value.map({ value in setting.map { (try? $0.validated(value)) == value } ?? true }) != false
        else { continue }
        values[place] = value
      }
      return values
    }
  }

  private func travels(_ place: Place) -> Bool {
    if let setting = Setting(rawValue: place.key) { return setting.affectsScheduling }
    return ReadingOptions.Key(rawValue: place.key) != nil
      && place.deck.flatMap(snapshot.source(named:))?.isShared == true
  }

  private var lastSeen: [Place: Values] {
    let rows = snapshot.config[StateKey.sharedSettings, nil].flatMap { try? JSON(parsing: $0) }?.elements ?? []
    var seen: [Place: Values] = [:]
    for row in rows.map({ $0.elements.map(\.text) }) where row.count == 4 {
      seen[Place(deck: row[0], key: row[1] ?? "")] = (row[2], row[3])
    }
    return seen
  }

  private static func text(of seen: [Place: Values]) -> String {
    let rows = seen.map { JSON.array([$0.deck, $0.key, $1.here, $1.there].map { JSON($0) }).encoded }
    return "[\(rows.sorted().joined(separator: ","))]"
  }

  private static func warning(at place: Place, _ values: Values) -> Failure? {
    guard let here = values.here, let there = values.there, here != there else { return nil }
    let name = place.key + (place.deck.map { " of \($0)" } ?? "")
    return Failure("\(name) is '\(here)' here and '\(there)' on another machine; change it on either, and both follow")
  }
}
