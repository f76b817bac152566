import JSONCoding
import Learning
import Library
import UnicodeText

/// The commands that list and change decks.
extension Program {
  func listDecks(_ call: Invocation) throws {
    let library = try openLibrary()
    try library.refresher.refreshAll(at: Clock.now)
    let decks = try library.study.decks(at: Clock.now)
    if call.has(.names) {
      try console.print(lines: decks.map(\.name.printable))
    } else if call.has(.json) {
      try console.printArray { emit in
        for deck in decks { try emit(Self.json(of: deck)) }
      }
    } else {
      let header = ["Deck", "New", "Due", "Total", ""]
      try console.printTable([header] + decks.map(Self.row(of:)), rightAligned: [1, 2, 3])
      if let sentence = library.deckList.lackingSentence { try console.print(sentence.printable) }
    }
  }

  func listCards(_ call: Invocation) throws {
    let order = try call[.sort].map { key in
      guard let order = CardOrder(key) else {
        throw UsageError("--sort cannot be '\(key)'; use due, lapses, difficulty, recall or question")
      }
      return order
    }
    let library = try openLibrary(for: call, writesOnlyIndex: true)
    var deck = try deck(for: call, in: library, or: library.deckList.allDecks)
    deck.order = order
    if call.has(.json) {
      let listing = CardListing(library: library, today: library.settings.today(at: Clock.now), input: call.input)
      try console.printArray { emit in
        try library.cards.forEachCard(in: deck) { try emit(.object(listing.members(of: $0))) }
      }
    } else {
      try library.cards.forEachCard(in: deck, asStudied: true) { try console.print(CardListing.line(of: $0)) }
    }
    try console.flush()
    warn(about: try library.problems.all(in: deck))
    for warning in try library.cards.warnings(aboutTagsOf: deck) { console.warn(warning) }
  }

  func remove(_ call: Invocation) throws {
    let library = try openLibrary()
    if !library.deckList.has(deck: call.operands[0]), library.words.dictionaries.remove(call.operands[0]) {
      return try console.print("Removed the dictionary \(call.operands[0].printable). Importing it brings it back.")
    }
    let name = try library.resolver.listedName(call.operands[0])
    try library.deckEditor.remove(deck: name, at: Clock.now)
    try console.print("Removed \(name.printable) from the list. Its file and its history are kept.")
  }

  func reset(_ call: Invocation) throws {
    let library = try openLibrary()
    let name = try library.resolver.find(call.operands[0], options: call.readingOptions)
    try library.deckEditor.reset(deck: name, at: Clock.now)
    try library.refresher.catchUp()
    try console.print("Reset \(name.printable): every card is new again. Past answers stay in the history.")
  }

  private static func row(of deck: DeckSummary) -> [String] {
    let place = deck.path ?? (deck.isInUse ? "" : "built in")
    let note = deck.isMissing ? "missing: \(place)" : deck.trouble ?? place
    return [deck.name, "\(deck.workload.new)", "\(deck.workload.due)", "\(deck.workload.total)", note]
  }

  private static func json(of deck: DeckSummary) -> JSON {
    JSON([
      "name": .text(deck.name),
      "path": JSON(deck.path),
      "new": .integer(deck.workload.new),
      "due": .integer(deck.workload.due),
      "total": .integer(deck.workload.total),
      "missing": .bool(deck.isMissing),
      "learned": .integer(deck.learned),
    ])
  }
}
