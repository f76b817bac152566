import Index
import Keymap
import Learning
import Platform
import UnicodeText

/// The settings in force for each deck, and best times.
package final class SettingsStore: SettingsKeeping {
  private let catalog: Catalog
  private let home: Home
  /// Each deck's settings, cached because screens ask in every frame.
  private var known: (generation: Int, settings: [String?: Settings]) = (0, [:])

  init(catalog: Catalog, home: Home) {
    (self.catalog, self.home) = (catalog, home)
  }

  private var snapshot: CatalogSnapshot { catalog.current }
  private var config: Configuration { snapshot.config }

  /// The folder that the settings name for syncing, if they do.
  package var syncFolder: String? { inForce(for: nil).syncFolder.nonEmpty.map(home.expanding) }

  package func inForce(for deck: String?) -> Settings {
    if known.generation != snapshot.generation { known = (snapshot.generation, [:]) }
    if let settings = known.settings[deck] { return settings }
    let source = deck.flatMap { name in
      snapshot.source(named: name) ?? snapshot.parts.first { $0.part.name == name }?.source
    }
    let settings = inForce(for: deck, from: source)
    known.settings[deck] = settings
    return settings
  }

  /// Returns the settings for a part. Anki's preset applies only to the linked note store, not to a plain file beside
  /// it.
  func inForce(for entry: ListedPart) -> Settings {
    var settings = inForce(for: entry.part.name, from: entry.source)
    if !entry.part.isStored { settings.linked = nil }
    return settings
  }

  /// Returns a deck's settings. Its own section wins, then its parents', then its source's, then a linked deck's preset
  /// or a built-in deck's language, then the global values. While a profile is linked, the day turns when Anki's does.
  func inForce(for deck: String?, from source: DeckSource?) -> Settings {
    let linked = source.map(snapshot.isLinked) == false ? nil : deck.flatMap { snapshot.linkedDecks?.options(of: $0) }
    var values: [Setting: String] = config.file.values(in: nil)
    if let builtIn = source?.builtIn {
      values[.language] = builtIn.language
      if builtIn.showsRomaji, values[.pronunciation] == nil, !Course(snapshot).hasTaughtKana {
        values[.pronunciation] = "front"
      }
    }
    if let linked {
      (values[.newPerDay], values[.retention]) = (String(linked.newPerDay), Setting.text(linked.retention))
    }
    for section in Self.sections(for: deck, from: source).reversed() {
      values.merge(config.file.values(in: section)) { $1 }
    }
    if let link = snapshot.link { values[.rolloverHour] = String(link.rolloverHour) }
    var settings = Settings(values)
    settings.linked = linked
    if deck == nil { settings.keys = config.file.actionKeys }
    return settings
  }

  /// Returns the language of a deck's questions, going by its setting, its columns, its name, or its kana.
  func language(ofDeck deck: String) -> String? {
    let own = snapshot.parts(named: deck).first?.part.languages
    return Languages.code(given: inForce(for: deck).language) ?? own?.question
      ?? Languages.code(namedIn: deck) ?? (own?.isJapanese == true ? "ja" : nil)
  }

  /// Returns the decks whose own sections give this setting to a part, the nearest first. Each stands for itself with
  /// its subdecks.
  func owners(of setting: Setting, for part: DeckPart) -> [String] {
    let source = snapshot.source(at: part.source.identity) ?? snapshot.source(named: part.name)
    return Self.sections(for: part.name, from: source).filter { config[setting, $0] != nil }
  }

  /// Returns what the learner has set in kuchi for a linked deck, which overrides its preset.
  func own(_ setting: Setting, ofLinked deck: String) -> String? {
    Self.sections(for: deck, from: snapshot.linkedSource).lazy.compactMap { self.config[setting, $0] }.first
  }

  /// Returns the setting's `owners`, or if there are none the part's top deck, which treats the global value as its
  /// own.
  func holders(of setting: Setting, for part: DeckPart) -> [String] {
    let own = owners(of: setting, for: part)
    return own.isEmpty ? [DeckName.lineage(of: part.name)[0]] : own
  }

  package func setKeys(_ keys: String?, of name: String) throws -> Changes {
    let action = try KeyTable.action(named: name)
    var chosen = config.file.actionKeys
    chosen[name] = try keys.map { try KeyTable.validated($0, for: action) }
    if let clash = KeyTable(chosen).clash { throw clash }
    try catalog.updateConfig { [chosen] in $0.set(key: KeyTable.prefix + name, to: chosen[name], in: nil) }
    return Changes()
  }

  private static func sections(for deck: String?, from source: DeckSource?) -> [String] {
    let lineage = Array((deck.map(DeckName.lineage) ?? []).reversed())
    return lineage + [source?.name].compactMap { $0 }.filter { !lineage.contains($0) }
  }

  @discardableResult
  package func set(_ setting: Setting, to value: String?, for deck: String?) throws -> Changes {
    var value = try value.map(setting.validated)
    if setting == .syncFolder, let given = value?.nonEmpty {
      // The folder must be found again from wherever kuchi is next run.
      if !given.begins("/"), !given.begins("~/") { value = try setting.validated(Path.resolved(given)) }
      let folder = home.expanding(given)
      if Files.exists(Path.folder(of: Path.resolved(folder))) { try Files.makeFolder(folder) }
    }
    try catalog.updateConfig { [value] config in
      // What was agreed through another folder, or with a settings file that has been lost, no longer holds.
      if setting == .syncFolder, config[setting, nil] != value { config.set(StateKey.sharedSettings, to: nil, in: nil) }
      if setting == .syncFolder { config.set(StateKey.sharedDecks, to: nil, in: nil) }
      config.set(setting, to: value, in: deck)
    }
    return Changes(settings: [setting])
  }

  package func bestTime(for deck: FlashDeck, pairs: Int) -> Double? { bestTimes(for: deck)[pairs] }

  package func setBestTime(_ seconds: Double, for deck: FlashDeck, pairs: Int) throws -> Changes {
    var times = bestTimes(for: deck)
    times[pairs] = seconds
    let text = times.sorted { $0.key < $1.key }.map { "\($0):\(decimal($1, places: 1))" }.joined(separator: " ")
    try catalog.updateConfig { $0.set(StateKey.bestTime, to: text, in: FlashDeck(deck.names).title) }
    return Changes()
  }

  /// Returns a deck's best times by the number of pairs. They are stored as `pairs:seconds`, with spaces between.
  private func bestTimes(for deck: FlashDeck) -> [Int: Double] {
    var times: [Int: Double] = [:]
    for entry in config[StateKey.bestTime, FlashDeck(deck.names).title]?.words ?? [] {
      if let (pairs, seconds) = entry.cut(at: ":"), let pairs = Int(pairs) { times[pairs] = Double(seconds) }
    }
    return times
  }
}
