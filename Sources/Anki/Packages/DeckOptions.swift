import JSONCoding
import Learning
import Platform

/// The options of a deck's preset that kuchi has settings for.
package struct DeckOptions {
  package let deck: String
  package let values: [Setting: String]

  private init(deck: String, new: Int?, reviews: Int?, retention: Double?, steps: Steps?, relearningSteps: Steps?) {
    let texts: [Setting: String?] = [
      .newPerDay: new.map { String($0) }, .cardsPerDay: reviews.map { $0 >= 9999 ? SettingValues.none : String($0) },
      .retention: retention.map { Setting.text($0.clamped(to: 0.7...0.99)) },
      .steps: steps?.settingText ?? SettingValues.none,
      .relearningSteps: relearningSteps?.settingText ?? SettingValues.none,
    ]
    self.deck = deck
    values = texts.reduce(into: [:]) { values, entry in
      values[entry.key] = entry.value.flatMap { try? entry.key.validated($0) }
    }
  }

  package static func all(of decks: ProfileDecks) -> [DeckOptions] {
    decks.all.compactMap { deck in
      (deck.preset?.scheduler).map {
        DeckOptions(
          deck: deck.name, new: deck.limits.new.usual, reviews: deck.limits.reviews.usual, retention: $0.retention,
          steps: $0.steps, relearningSteps: $0.relearningSteps)
      }
    }
  }

  static func all(in collection: AnkiCollection) throws -> [DeckOptions] {
    guard !collection.isSchema18 else { return all(of: try ProfileDecks(collection)) }
    let presets = try collection.document("dconf")
    return try collection.document("decks").members.compactMap { _, deck in
      guard deck["dyn"]?.integer != 1, let preset = presets[String(deck["conf"]?.integer ?? 1)],
        preset["new"]?["perDay"] != nil
      else { return nil }
      func steps(_ key: String) -> Steps? {
        Steps(
          seconds: (preset[key]?["delays"]?.elements ?? []).map { Int((($0.number ?? 0) * 60).clamped(to: 0...1e9)) })
      }
      return DeckOptions(
        deck: AnkiCollection.deckName(deck["name"]?.text ?? ""),
        new: deck["newLimit"]?.integer ?? preset["new"]?["perDay"]?.integer,
        reviews: deck["reviewLimit"]?.integer ?? preset["rev"]?["perDay"]?.integer,
        retention: deck["desiredRetention"]?.number.map { $0 / 100 } ?? preset["desiredRetention"]?.number,
        steps: steps("new"), relearningSteps: steps("lapse"))
    }
  }
}
