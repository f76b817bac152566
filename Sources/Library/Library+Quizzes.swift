import Learning
import SQLite
import UnicodeText

extension Library {
  package func sample(of deck: FlashDeck, count: Int, on today: Day, using random: inout SeededRandom) throws
    -> [FlashCard]
  {
    try guarded {
      let selection = try selection(for: deck)
      var keys: [Int] = []
      for member in selection.members {
        let sql = "SELECT key FROM cards WHERE part = ?3 AND active\(selection.filter) ORDER BY due"
        try selection.forEach(sql, .integer(member.part.key)) { keys.append($0.integer(0)) }
      }
      if keys.count > count {
        // The weakest cards are among those answered today and those due first. The rest are drawn at random.
        let agenda = try Agenda(
          selection, answered: Agenda.Answered(on: today, in: index.database), limit: count / 4, extraNew: 0, on: today)
        var chosen = Set((agenda.missed + agenda.due).prefix(count / 3).map(\.key))
        while chosen.count < count, let key = keys.randomElement(using: &random) { chosen.insert(key) }
        keys = chosen.sorted()
      }
      var seen: Set<CardID> = []
      return try keys.compactMap { try selection.card(key: $0) }.filter { seen.insert($0.id).inserted }
    }
  }

  package func cards(in deck: FlashDeck, askingSameAs cards: [FlashCard]) throws -> [FlashCard] {
    try guarded {
      // A right answer is right even if the tag or the search leaves its card out.
      let selection = try selection(for: FlashDeck(deck.names))
      let asked = Set(cards.map { Array($0.challenge.question.plain.collapsed.searchFolded.utf8) })
      let lengths = Set(asked.map(\.count))
      var keys: [Int] = []
      for source in Set(selection.members.map(\.part.source)).sorted() {
        let range = DeckIndex.keys(of: source)
        try index.database.forEach("SELECT key, search FROM cards WHERE key BETWEEN ? AND ?", range.first, range.last) {
          row in
          // The text for searching starts with the question and the answer, a line each.
          let text = row.bytes(1)
          let question = text.prefix { $0 != 0x0A }
          let answer = text.dropFirst(question.count + 1).prefix { $0 != 0x0A }
          func isAsked(_ side: Slice<UnsafeRawBufferPointer>) -> Bool {
            lengths.contains(side.count) && asked.contains(Array(side))
          }
          if keys.count < 5000, isAsked(question) || isAsked(answer) { keys.append(row.integer(0)) }
        }
      }
      let wanted = Set(cards.map(\.challenge.questionKey))
      return try keys.compactMap { try selection.card(key: $0) }.filter { wanted.contains($0.challenge.questionKey) }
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

  private func bestTimes(for deck: FlashDeck) -> [Int: Double] {
    var times: [Int: Double] = [:]
    for (pairs, seconds) in (config[ConfigFile.Note.bestTime, FlashDeck(deck.names).title] ?? "").words.compactMap({
      $0.cut(at: ":")
    }) {
      if let pairs = Int(pairs) { times[pairs] = Double(seconds) }
    }
    return times
  }
}
