import Learning
import SQLite
import UnicodeText

/// Drawing cards for a quiz, and keeping best times.
extension Library {
  private static let mostTwins: Int = 5000

  package func sample(of deck: FlashDeck, count: Int, on today: Day, using random: inout SeededRandom) throws
    -> [FlashCard]
  {
    try guarded {
      let selection = try selection(for: deck)
      var keys = try selection.activeKeys()
      if keys.count > count {
        // The weakest cards are among those answered today and those due first. The rest are drawn at random.
        let answered = try TodaysAnswers(on: today, in: index.database)
        let agenda = try Agenda(selection, answered: answered, limit: count / 4, extraNew: 0)
        var chosen = Set((agenda.missed + agenda.due).prefix(count / 3).map(\.key))
        chosen.formUnion(keys.lazy.filter(answered.includes).prefix(count / 6))
        while chosen.count < count, let key = keys.randomElement(using: &random) { chosen.insert(key) }
        keys = chosen.sorted()
      }
      var seen: Set<CardID> = []
      let cards = try index.database.snapshot { try keys.compactMap(selection.card(key:)) }
      return cards.filter { seen.insert($0.id).inserted }
    }
  }

  package func cards(in deck: FlashDeck, askingSameAs cards: [FlashCard]) throws -> [FlashCard] {
    try guarded {
      // A right answer is right even if the tag or the search leaves its card out.
      let selection = try selection(for: FlashDeck(deck.names))
      let keys = try selection.keys(withSideAmong: cards.map(\.challenge.question), limit: Self.mostTwins)
      let wanted = Set(cards.map(\.challenge.questionKey))
      return try keys.compactMap(selection.card(key:)).filter { wanted.contains($0.challenge.questionKey) }
    }
  }

  /// A time is only compared with others for as many pairs.
  package func bestTime(for deck: FlashDeck, pairs: Int) -> Double? { bestTimes(for: deck)[pairs] }

  package func setBestTime(_ seconds: Double, for deck: FlashDeck, pairs: Int) throws {
    var times = bestTimes(for: deck)
    times[pairs] = seconds
    let text = times.sorted { $0.key < $1.key }.map { "\($0):\(decimal($1, places: 1))" }.joined(separator: " ")
    try updateConfig { $0.set(ConfigFile.Note.bestTime, to: text, in: FlashDeck(deck.names).title) }
  }

  /// They are kept as `pairs:seconds`, with spaces between.
  private func bestTimes(for deck: FlashDeck) -> [Int: Double] {
    var times: [Int: Double] = [:]
    for entry in config[ConfigFile.Note.bestTime, FlashDeck(deck.names).title]?.words ?? [] {
      if let (pairs, seconds) = entry.cut(at: ":"), let pairs = Int(pairs) { times[pairs] = Double(seconds) }
    }
    return times
  }
}
