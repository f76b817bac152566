import Anki
import DeckFiles
import Learning
import Packing
import Platform

/// All that one change does, as the journal keeps it.
struct JournalStep {
  struct EventKey {
    let card: CardID
    let time: Int
    let nonce: Int
  }

  struct SettingChange {
    let section: String?
    let key: String
    let old: String?
    let new: String?
  }

  /// A deck of a note store that gets another name.
  struct DeckChange {
    let store: String
    let old: String
    let new: String
  }

  /// The version of the packed form. Version 1 ends after the settings.
  private static let format: Int = 2

  var report: String
  var changes: Changes
  var files: [FileChange] = []
  /// The files and folders to rename, after the changes to `files` are made.
  var renames: [(old: String, new: String)] = []
  var newFolders: [String] = []
  var events: [EventKey] = []
  var settings: [SettingChange] = []
  var notes: [NoteChange] = []
  var storedDecks: [DeckChange] = []
  /// The changed notes to save, by their stores' paths. The journal keeps neither these nor `layouts`.
  var savedNotes: [String: [StoredNote]] = [:]
  var layouts: [StoredLayout] = []

  init(_ report: String, changes: Changes) { (self.report, self.changes) = (report, changes) }

  init(at path: String) throws {
    let bytes = try Files.bytes(of: path)
    let digest = Array(FileChange.digest(Array(bytes.dropLast(32))).utf8)
    guard bytes.suffix(32).elementsEqual(digest), (1...Self.format).contains(Int(bytes[0])) else {
      throw Failure("is damaged, or from a newer kuchi; `kuchi undo --skip` passes over it", file: path)
    }
    self = bytes.withUnsafeBytes { bytes in
      var item = Unpacker(bytes)
      let format = item.number()
      var step = JournalStep(
        item.text(), changes: Changes(cards: Set(item.texts().map(CardID.init)), decks: Set(item.texts())))
      step.files = (0..<item.count()).map { _ in Self.fileChange(from: &item) }
      step.renames = (0..<item.count()).map { _ in (item.text(), item.text()) }
      step.newFolders = item.texts()
      step.events = (0..<item.count()).map { _ in
        EventKey(card: CardID(item.text()), time: item.number(), nonce: item.number())
      }
      step.settings = (0..<item.count()).map { _ in
        SettingChange(
          section: item.optionalText(), key: item.text(), old: item.optionalText(), new: item.optionalText())
      }
      guard format > 1 else { return step }
      step.notes = (0..<item.count()).map { _ in NoteChange(from: &item) }
      step.storedDecks = (0..<item.count()).map { _ in
        DeckChange(store: item.text(), old: item.text(), new: item.text())
      }
      return step
    }
  }

  var isEmpty: Bool { files.isEmpty && renames.isEmpty && events.isEmpty && settings.isEmpty && savedNotes.isEmpty }
  var stores: [String] { Set(notes.map(\.store) + storedDecks.map(\.store)).sorted() }

  /// The step as the journal stores it, followed by a digest of those bytes.
  var packed: [UInt8] {
    var item = Packer()
    item.put(Self.format)
    item.put(report)
    item.put(changes.cards.map(\.description))
    item.put(Array(changes.decks))
    item.put(files.count)
    for file in files { Self.put(file, into: &item) }
    item.put(renames.count)
    for path in renames.flatMap({ [$0.old, $0.new] }) { item.put(path) }
    item.put(newFolders)
    item.put(events.count)
    for event in events {
      item.put(event.card.description)
      item.put(event.time)
      item.put(event.nonce)
    }
    item.put(settings.count)
    for setting in settings {
      item.put(optional: setting.section)
      item.put(setting.key)
      item.put(optional: setting.old)
      item.put(optional: setting.new)
    }
    item.put(notes.count)
    for note in notes { note.pack(into: &item) }
    item.put(storedDecks.count)
    for text in storedDecks.flatMap({ [$0.store, $0.old, $0.new] }) { item.put(text) }
    return item.bytes + FileChange.digest(item.bytes).utf8
  }

  /// Notes what `change` would do to the settings.
  mutating func changeSettings(of config: Configuration, _ change: (inout Configuration) -> Void) {
    var changed = config
    change(&changed)
    for section in [nil] + changed.sections as [String?] {
      for key in Set(config.keys(in: section) + changed.keys(in: section)).sorted() {
        let (old, new) = (config.value(of: key, in: section), changed.value(of: key, in: section))
        if old != new { settings.append(SettingChange(section: section, key: key, old: old, new: new)) }
      }
    }
  }

  private static func put(_ file: FileChange, into item: inout Packer) {
    item.put(file.path)
    item.put(optional: file.before)
    item.put(file.after)
    item.put(blob: file.newline)
    item.put(file.hunks.count)
    for hunk in file.hunks {
      item.put(hunk.line)
      for bytes in [hunk.old, hunk.new, hunk.above, hunk.below] { item.put(blob: bytes) }
    }
  }

  private static func fileChange(from item: inout Unpacker) -> FileChange {
    var file = FileChange(path: item.text(), before: item.optionalText(), after: item.text())
    file.newline = item.blob()
    file.hunks = (0..<item.count()).map { _ in
      FileChange.Hunk(line: item.number(), old: item.blob(), new: item.blob(), above: item.blob(), below: item.blob())
    }
    return file
  }
}
