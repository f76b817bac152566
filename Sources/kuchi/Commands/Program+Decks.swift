import DeckFiles
import Learning
import Library
import Platform
import UnicodeText

/// The commands that list and change decks.
extension Program {
  func listDecks(_ call: Invocation) throws {
    let decks = try openLibrary().decks(at: Clock.now)
    if call.has(.names) { return try console.print(lines: decks.map(\.name.printable)) }
    guard call.has(.json) else {
      let rows = decks.map { deck -> [String] in
        let place: String = deck.path ?? (deck.isInUse ? "" : "built in")
        let note: String = deck.isMissing ? "missing: \(place)" : deck.trouble ?? place
        return [deck.name, "\(deck.outlook.new)", "\(deck.outlook.due)", "\(deck.outlook.total)", note]
      }
      return try console.printTable([["Deck", "New", "Due", "Total", ""]] + rows, rightAligned: [1, 2, 3])
    }
    try console.printArray { emit in
      for deck in decks {
        try emit(
          JSON([
            "name": .text(deck.name), "path": JSON(deck.path), "new": .integer(deck.outlook.new),
            "due": .integer(deck.outlook.due),
            "total": .integer(deck.outlook.total), "missing": .bool(deck.isMissing),
          ]))
      }
    }
  }

  func printDue() throws {
    let library = try openLibrary()
    try console.print(String(library.outlook(for: FlashDeck(), extraNew: 0, on: library.today(at: Clock.now)).due))
  }

  func listCards(_ call: Invocation) throws {
    let library = try openLibrary()
    var deck = try deck(for: call, in: library)
    if deck.names.isEmpty { deck.names = library.allDecks.names }
    if call.has(.json) {
      try console.printArray { emit in try library.forEachCard(in: deck) { try emit(Self.json(of: $0)) } }
    } else {
      try library.forEachCard(in: deck) { card in
        let cells = [card.challenge.question.plain, card.challenge.pronunciation ?? "", card.challenge.answer.plain]
        let state = card.isActive ? card.schedule.due.map { "due \($0)" } ?? "new" : "set aside"
        try console.print((cells + [state, card.deck]).map(\.collapsed.printable).joined(separator: "\t"))
      }
    }
    try console.flush()
    warn(about: try library.problems(in: deck))
  }

  func add(_ call: Invocation) throws {
    let sides = call.operands.dropFirst().map(\.withUnixLineEnds.trimmed)
    guard !sides.contains(""), !call.operands[0].trimmed.isEmpty else {
      throw UsageError("the deck, the question and the answer must not be empty")
    }
    let challenge = Challenge(sides[0], pronunciation: call[.pronunciation]?.trimmed.nonEmpty, sides[1])
    let file = try openLibrary().add(challenge, to: call.operands[0], options: call.readingOptions, at: Clock.now)
    try console.print("Added to \(file.printable)")
  }

  func remove(_ call: Invocation) throws {
    let library = try openLibrary()
    let name = try library.listedName(call.operands[0])
    try library.remove(deck: name)
    try console.print("Removed \(name.printable) from the list. Its file and its history are kept.")
  }

  func reset(_ call: Invocation) throws {
    let library = try openLibrary()
    let name = try deck(for: call, in: library).names[0]
    try library.reset(deck: name, at: Clock.now)
    try console.print("Reset \(name.printable): every card is new again. Past answers stay in the history.")
  }

  private static func json(of card: FlashCard) -> JSON {
    let (challenge, schedule) = (card.challenge, card.schedule)
    return JSON([
      "id": .text(card.id.description), "deck": .text(card.deck), "question": .text(challenge.question.plain),
      "pronunciation": JSON(challenge.pronunciation), "answer": .text(challenge.answer.plain), "tags": JSON(card.tags),
      "active": .bool(card.isActive), "due": JSON(schedule.due?.description),
      "stability": JSON(schedule.memory?.stability),
      "difficulty": JSON(schedule.memory?.difficulty), "reviews": .integer(schedule.reviews),
    ])
  }
}
