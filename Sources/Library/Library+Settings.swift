import DeckFiles
import Learning
import Platform
import UnicodeText

/// Settings, and how a deck's file is read.
extension Library {
  /// The folder that the settings name for syncing, if they do.
  package var syncFolder: String? { settings(for: nil)[.syncFolder].nonEmpty.map(home.expanding) }

  package func settings(for deck: String?) -> Settings {
    if let known = derived.settings[deck] { return known }
    var root = roots.first { $0.name == deck }
    if deck != nil, root == nil {
      // Without the index the deck's file is not known, and what holds meanwhile must not be kept.
      guard let parts = try? parts() else { return settings(for: deck, root: nil) }
      root = parts.first { $0.part.name == deck }?.root
    }
    let settings = settings(for: deck, root: root)
    derived.settings[deck] = settings
    return settings
  }

  /// A deck's own section wins, then its parents', then its file's, then a built-in deck's defaults, then the rest.
  func settings(for deck: String?, root: DeckRoot?) -> Settings {
    var sections = Array((deck.map(DeckName.lineage) ?? []).reversed())
    if let root { sections.append(root.name) }
    func decksOwn(_ setting: Setting) -> String? {
      for section in sections {
        if let value = config[setting, section] { return value }
      }
      return root?.builtIn?.defaults[setting]
    }
    var values: [Setting: String] = [:]
    for setting in Setting.allCases {
      values[setting] = (setting.isPerDeck ? decksOwn(setting) : nil) ?? config[setting, nil]
    }
    return Settings(values)
  }

  package func set(_ setting: Setting, to value: String?, for deck: String?) throws {
    let value = try value.map(setting.validated)
    try updateConfig { $0.set(setting, to: value, in: deck) }
  }

  package func readingOptions(for deck: String) throws -> ReadingOptions { try fileRoot(of: deck).root.options }

  package func preview(deck: String, options: ReadingOptions) throws -> DeckReading {
    try DeckFile.read(fileRoot(of: deck).file, options: options, scratch: home.scratch)
  }

  package func setReadingOptions(_ options: ReadingOptions, for deck: String) throws {
    let name = try fileRoot(of: deck).root.name
    try updateConfig { $0.set(options, in: name) }
    visit(nil, replacing: name)
  }

  private func fileRoot(of deck: String) throws -> (root: DeckRoot, file: String) {
    let parts = try guarded { try selection(for: FlashDeck([deck])).members.map(\.part) }
    let roots = try roots(of: FlashDeck([deck]))
    guard roots.count == 1, let path = roots[0].path, !NoteType.areKept(in: path),
      let file = parts.first?.path ?? roots[0].files.first
    else { throw Failure("only a deck that is read from a list of your own has reading options") }
    return (roots[0], file)
  }
}
