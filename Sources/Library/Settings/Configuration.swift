import JSONCoding
import Learning
import Platform
import UnicodeText

/// All that is known of each deck by its name: what a person has set, which is in the settings file, and the program's
/// own state, which is in the history. A key belongs to one or the other, so a rename or an undo can treat them alike.
struct Configuration {
  private(set) var file: ConfigFile
  private(set) var state: ProgramState

  /// Moves any state keys that are in the file, where earlier releases kept them, into the state.
  init(file: ConfigFile, state: ProgramState) {
    (self.file, self.state) = (file, state)
    for section in [nil] + file.sections as [String?] {
      let keys = file.keys(in: section).filter { StateKey(rawValue: $0) != nil }
      for key in keys {
        self.state.set(key: key, to: file.value(of: key, in: section), in: section)
        self.file.set(key: key, to: nil, in: section)
      }
      if let section, !keys.isEmpty { self.file.removeIfEmpty(section) }
    }
  }

  /// The decks that anything is known of, in order.
  var sections: [String] { (state.decks + file.sections).uniqued() }

  subscript(key: some RawRepresentable<String>, section: String?) -> String? { value(of: key.rawValue, in: section) }

  func value(of key: String, in section: String?) -> String? {
    state.value(of: key, in: section) ?? file.value(of: key, in: section)
  }

  func keys(in section: String?) -> [String] { file.keys(in: section) + state.keys(in: section) }

  func isSame(as other: Configuration) -> Bool { state == other.state && file.hasSameLines(as: other.file) }

  func readingOptions(in section: String) -> ReadingOptions {
    ReadingOptions(file.values(in: section))
  }

  /// The deck that was studied last; nil before the first time. Several names are kept as a JSON list.
  var lastDeck: FlashDeck? {
    guard let text = self[StateKey.lastDeck, nil] else { return nil }
    let list = text.begins("[") ? try? JSON(parsing: text) : nil
    return FlashDeck(list?.elements.compactMap(\.text) ?? [text])
  }

  mutating func setLastDeck(_ names: [String]) {
    set(StateKey.lastDeck, to: names.count == 1 && !names[0].begins("[") ? names[0] : JSON(names).encoded, in: nil)
  }

  /// Sets a key, or removes it if `value` is nil.
  mutating func set(_ key: some RawRepresentable<String>, to value: String?, in section: String?) {
    set(key: key.rawValue, to: value, in: section)
  }

  mutating func set(key: String, to value: String?, in section: String?) {
    if StateKey(rawValue: key) == nil {
      file.set(key: key, to: value, in: section)
    } else {
      state.set(key: key, to: value, in: section)
    }
  }

  mutating func set(_ options: ReadingOptions, in section: String) {
    for key in ReadingOptions.Key.allCases { set(key, to: options[key], in: section) }
  }
}
