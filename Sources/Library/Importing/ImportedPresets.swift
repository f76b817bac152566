import Anki
import JSONCoding
import Learning
import Platform

/// The settings that decks get from their presets in Anki. What the learner has set is never replaced.
struct ImportedPresets {
  let catalog: Catalog

  /// `options` have parents before their children. Only what a deck would not have anyway is written.
  func adopt(_ options: [DeckOptions]) throws {
    guard !options.isEmpty else { return }
    try catalog.updateConfig { config in
      for deck in options.sorted(by: { $0.deck < $1.deck }) {
        Self.withdraw(from: deck.deck, in: &config)
        let sections: [String?] = DeckName.lineage(of: deck.deck).dropLast().reversed() + [nil]
        let usual = Settings([:])
        let given = deck.values.filter { setting, value in
          config[setting, deck.deck] == nil
            && value != sections.compactMap { config[setting, $0] }.first ?? usual.text(of: setting)
        }.sorted { $0.key.rawValue < $1.key.rawValue }
        for (setting, value) in given { config.set(setting, to: value, in: deck.deck) }
        let note = JSON.object(given.map { ($0.rawValue, .text($1)) }).encoded
        config.set(StateKey.preset, to: given.isEmpty ? nil : note, in: deck.deck)
      }
    }
  }

  /// For decks that are linked, and follow their presets themselves.
  func withdraw(from decks: [String]) throws {
    try catalog.updateConfig { config in for deck in decks { Self.withdraw(from: deck, in: &config) } }
  }

  private static func withdraw(from deck: String, in config: inout Configuration) {
    for (key, value) in config[StateKey.preset, deck].flatMap({ try? JSON(parsing: $0) })?.members ?? []
    where config.value(of: key, in: deck) == value.text {
      config.set(key: key, to: nil, in: deck)
    }
    config.set(StateKey.preset, to: nil, in: deck)
  }
}
