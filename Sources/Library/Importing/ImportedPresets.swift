import Anki
import JSONCoding
import Learning
import Platform

/// The settings that decks get from their presets in Anki. What the learner has set, or has taken out, stays so.
struct ImportedPresets {
  private let catalog: Catalog

  init(catalog: Catalog) {
    self.catalog = catalog
  }

  /// Writes the presets' values into the decks' settings, except for values that a deck would inherit anyway.
  func adopt(_ options: [DeckOptions]) throws {
    guard !options.isEmpty else { return }
    try catalog.updateConfig { config in
      for deck in options.sorted(by: { $0.deck < $1.deck }) {
        let (sections, earlier) = (
          DeckName.lineage(of: deck.deck).dropLast().reversed() + [nil] as [String?],
          Self.last(of: deck.deck, in: config)
        )
        let values = deck.values.sorted { $0.key.rawValue < $1.key.rawValue }
        for (setting, value) in values
        where earlier[setting] != value && [nil, earlier[setting]].contains(config[setting, deck.deck]) {
          let inherited = sections.compactMap { config[setting, $0] }.first ?? Settings([:]).text(of: setting)
          config.set(setting, to: value == inherited ? nil : value, in: deck.deck)
        }
        config.set(StateKey.preset, to: JSON.object(values.map { ($0.rawValue, .text($1)) }).encoded, in: deck.deck)
      }
    }
  }

  /// Removes the settings that decks got from presets. Linked decks read their presets directly.
  func withdraw(from decks: [String]) throws {
    try catalog.updateConfig { config in
      for deck in decks {
        for (setting, value) in Self.last(of: deck, in: config) where config[setting, deck] == value {
          config.set(setting, to: nil, in: deck)
        }
        config.set(StateKey.preset, to: nil, in: deck)
      }
    }
  }

  func hasSettings(_ deck: String) -> Bool {
    Self.last(of: deck, in: catalog.current.config).contains { catalog.current.config[$0, deck] == $1 }
  }

  /// What the deck's preset said at the last import.
  private static func last(of deck: String, in config: Configuration) -> [Setting: String] {
    (config[StateKey.preset, deck].flatMap { try? JSON(parsing: $0) }?.members ?? []).reduce(into: [:]) {
      values, member in
      if let setting = Setting(rawValue: member.key) { values[setting] = member.value.text }
    }
  }
}
