import Learning
import Platform
import SQLite
import UnicodeText

/// A collection's decks, each with its preset and its own exceptions to that, and the options that hold for them all.
package struct ProfileDecks {
  /// A daily limit on cards, with an exception that holds for one day only.
  struct Limit {
    var usual: Int
    var exception: (day: Int, cards: Int)?

    func on(_ day: Int) -> Int { exception.flatMap { $0.day == day ? $0.cards : nil } ?? usual }
  }

  struct Deck {
    let id: Int
    let name: String
    /// Nil for a filtered deck.
    var preset: Preset?
    var limits: (new: Limit, reviews: Limit) = (Limit(usual: 9999), Limit(usual: 9999))
    /// The seconds until a card comes again after each grade, in a filtered deck whose answers do not count. With a
    /// wait of 0 the card returns to its home deck.
    var previewWaits: [Grade: Int]?
  }

  /// The decks in Anki's order: by name, with parents first.
  private(set) var all: [Deck] = []
  let usesFSRS: Bool
  let balancesLoad: Bool
  let newCardsCountAsReviews: Bool
  /// Whether a deck's limits hold when one of its subdecks is studied alone.
  let limitsStartFromTop: Bool
  /// The seconds by which a step may be cut short, when nothing else is left.
  let learnAhead: Int
  private var placesByID: [Int: Int] = [:]
  private var placesByName: [String: Int] = [:]
  private let standard: Preset

  init(_ collection: AnkiCollection) throws {
    let (database, usesFSRS) = (collection.database, try collection.isOn("fsrs"))
    let waitsAfterSteps = try collection.isOn("fsrsShortTermWithStepsEnabled")
    func preset(id: Int, name: String, _ config: Protobuf) -> Preset {
      Preset(id: id, name: name, config, usesFSRS: usesFSRS, waitsAfterSteps: waitsAfterSteps)
    }
    self.usesFSRS = usesFSRS
    balancesLoad = try collection.isOn("loadBalancerEnabled", byDefault: true)
    newCardsCountAsReviews = try !collection.isOn("newCardsIgnoreReviewLimit")
    limitsStartFromTop = try collection.isOn("applyAllParentLimits")
    learnAhead = try (collection.setting("collapseTime") ?? 1200).clamped(to: 0...1_000_000)
    var presets: [Int: Preset] = [:]
    try database.forEach("SELECT id, name, config FROM deck_config") {
      presets[$0.integer(0)] = preset(id: $0.integer(0), name: $0.text(1), Protobuf($0.bytes(2)))
    }
    let standard = presets[1] ?? preset(id: 1, name: "Default", Protobuf([]))
    self.standard = standard
    let keyed = try database.all("SELECT id, name, kind FROM decks") { row in
      var deck = Deck(id: row.integer(0), name: AnkiCollection.deckName(row.text(1)))
      deck.read(kind: Protobuf(row.bytes(2))) { presets[$0] ?? standard }
      return (key: Array(row.text(1).caseFolded.utf8), deck: deck)
    }
    all = keyed.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.deck)
    for (place, deck) in all.enumerated().reversed() { (placesByID[deck.id], placesByName[deck.name]) = (place, place) }
  }

  subscript(id: Int) -> Deck? { placesByID[id].map { all[$0] } }

  package var names: [String] { all.map(\.name) }
  package var filteredNames: [String] { all.filter { $0.preset == nil }.map(\.name) }
  package var ids: [String: Int] { placesByName.mapValues { all[$0].id } }

  package func name(of id: Int) -> String? { self[id]?.name }
  package func id(of name: String) -> Int? { placesByName[name].map { all[$0].id } }

  /// Whether a deck can be a card's home deck, which a filtered deck cannot.
  package func isHome(_ id: Int) -> Bool { self[id]?.preset != nil }

  /// Returns a deck's limits and scheduling options. Nil for a filtered or unknown deck.
  package func options(of name: String) -> LinkedDeck? {
    guard let deck = placesByName[name].map({ all[$0] }), let scheduler = deck.preset?.scheduler else { return nil }
    var options = LinkedDeck(
      newPerDay: deck.limits.new.usual, reviewsPerDay: deck.limits.reviews.usual, retention: scheduler.retention,
      model: scheduler.model, steps: scheduler.steps)
    options.buriesNewSiblings = deck.preset?.burying.contains(.new) == true
    return options
  }

  func preset(of deck: Int) -> Preset { self[deck]?.preset ?? standard }

  /// Returns the ids of a deck and its parents, the outermost first.
  func lineage(of deck: Int) -> [Int] { DeckName.lineage(of: self[deck]?.name ?? "").compactMap(id) }

  /// Returns a deck and all of its subdecks.
  func family(of deck: Int) -> [Deck] {
    guard let place = placesByID[deck] else { return [] }
    return Array(all[place...].prefix { DeckName.contains(all[place].name, $0.name) })
  }
}

extension ProfileDecks.Deck {
  fileprivate mutating func read(kind: Protobuf, preset: (Int) -> Preset) {
    guard let own = kind.messages(1).first else {
      guard let filter = kind.messages(2).first, !filter.isSet(1) else { return }
      previewWaits = [.again: 7, .hard: 5, .good: 6].mapValues { (filter.number($0) ?? 0).clamped(to: 0...1 << 30) }
      return
    }
    var shared = preset(own.number(1) ?? 1)
    func limit(_ field: Int, else usual: Int) -> ProfileDecks.Limit {
      ProfileDecks.Limit(
        usual: (own.number(field) ?? usual).clamped(to: 0...999_999),
        exception: own.messages(field + 2).first.map {
          ($0.number(2) ?? 0, ($0.number(1) ?? 0).clamped(to: 0...999_999))
        })
    }
    limits = (limit(7, else: shared.newPerDay), limit(6, else: shared.reviewsPerDay))
    if let retention = own.reals(10).first {
      shared.scheduler.retention = Preset.rounded(Float(retention).clamped(to: 0.7...0.99))
    }
    self.preset = shared
  }
}
