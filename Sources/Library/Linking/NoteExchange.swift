import Anki
import Learning
import Platform
import UnicodeText

/// Merges the notes that have changed on either side, and writes to the profile what it lacks.
struct NoteExchange {
  private(set) var notes: ProfileNotes
  /// By guid, the records to keep of the notes that have been written to the profile. A nil record is to be deleted.
  private(set) var sent: [String: SentNote?] = [:]
  /// The texts that kuchi wrote, and that someone who had probably seen them has since replaced in Anki.
  private(set) var superseded: [AnkiNote] = []
  private(set) var written: Int = 0
  private let profile: OpenProfile
  private let state: LinkState
  /// The profile as the last exchange left it.
  private let earlier: OpenProfile.Stamp?
  private var writer: NoteWriter
  /// Anki's position for the next new card, as it was before this exchange added any.
  private let firstPosition: Int

  init(_ notes: ProfileNotes, profile: OpenProfile, state: LinkState, earlier: OpenProfile.Stamp?) throws {
    (self.notes, self.profile, self.state, self.earlier) = (notes, profile, state, earlier)
    (writer, firstPosition) = (NoteWriter(profile.collection), try profile.collection.nextPosition)
  }

  private var second: Int { profile.collection.now.milliseconds / 1000 }

  /// Merges and writes the notes. `ids` are those that may have changed in Anki, or nil for all, and `guids` are those
  /// that may have been deleted there.
  mutating func run(on ids: Set<Int>?, missing guids: Set<String>, renamedDecks: [String: String]) throws {
    if ids == nil { try notes.loadAll() }
    for note in try notes.store.editedNotes() { notes.load(note) }
    for guid in guids.sorted() { _ = try notes.note(guid) }
    let wanted = ids.map { $0.union(notes.notes.filter { $0.base != .nothing }.compactMap(\.ankiID)) }
    let incoming = try profile.notes(wanted, of: notes.types)
    let present = try take(incoming)
    let current = Dictionary(incoming.map { ($0.id, $0) }) { first, _ in first }
    var rewritten: Set<Int> = []
    for var note in notes.notes where !note.isDeleted {
      for place in note.cards.indices where note.cards[place].isUnsent {
        note.cards[place].deck = renamedDecks[note.cards[place].deck] ?? note.cards[place].deck
      }
      guard present.contains(note.guid) else {
        if let id = try add(note) { rewritten.insert(id) }
        continue
      }
      guard note.base != .same, let old = note.ankiID.flatMap({ current[$0] }), let type = notes.type(named: note.type)
      else { continue }
      try writer.save(note, over: old, of: type)
      try noteWriting(note.text, over: old, as: note.guid)
      (note.base, written) = (.same, written + 1)
      notes.put(note)
      rewritten.insert(old.id)
    }
    try reread(rewritten)
  }

  /// Adds or removes Anki's tag for leeches. `leeches` says, by note id, whether the note is to have it.
  mutating func tag(leeches: [Int: Bool]) throws {
    guard !leeches.isEmpty else { return }
    for old in try profile.notes(Set(leeches.keys), of: notes.types) {
      guard let text = try writer.set(isLeech: leeches[old.id] == true, of: old) else { continue }
      if try notes.note(old.guid)?.ankiID == old.id { try noteWriting(text, over: old, as: old.guid) }
    }
    try reread(Set(leeches.keys))
  }

  mutating func save() throws { try notes.save() }

  private func record(of guid: String) throws -> SentNote? { try sent[guid] ?? state.sentNote(guid) }

  private mutating func noteWriting(_ text: NoteText, over old: AnkiNote, as guid: String) throws {
    var record = try record(of: guid) ?? SentNote(modified: 0, position: nil)
    record.noteWriting(text, over: NoteText(old), giving: writer.time(ofChangeAfter: old.modified), at: second)
    sent[guid] = record
  }

  private mutating func reread(_ ids: Set<Int>) throws {
    guard !ids.isEmpty else { return }
    try notes.take(profile.notes(ids, of: notes.types), isPresent: profile.hasNote)
  }

  private mutating func take(_ incoming: [AnkiNote]) throws -> Set<String> {
    let hasSynced = profile.stamp.syncNumber != earlier?.syncNumber || profile.stamp.lastSync != earlier?.lastSync
    var (records, replaced): ([String: SentNote?], [(note: AnkiNote, knowingly: Bool)]) = ([:], [])
    let present = try notes.take(incoming, isPresent: profile.hasNote) { [state, profile] note, theirs in
      guard var record = try state.sentNote(note.guid) else { return }
      let ours = if case .text(let base) = note.base { base } else { note.text }
      switch record.fate(of: ours, in: theirs, afterSync: hasSynced) {
      case .stands:
        let isUntouched = NoteText(theirs) == ours
        if !isUntouched, !hasSynced { record.forgetTexts() }
        if hasSynced, isUntouched { record.synced = record.synced ?? profile.stamp.lastSync / 1000 }
        records[note.guid] = record
      case .undone(let base): note.base = .text(base)
      case .replaced(let knowingly):
        replaced.append((note.note, knowingly))
        record.forgetTexts()
        record.modified = min(record.modified, theirs.modified)
        records[note.guid] = record
      }
    }
    sent.merge(records) { $1 }
    for (note, knowingly) in replaced { if knowingly { superseded.append(note) } else { notes.refused.append(note) } }
    return present
  }

  /// Adds a note that the profile lacks, and returns its id there. If it was deleted in Anki, drops it and returns nil.
  private mutating func add(_ given: StoredNote) throws -> Int? {
    var note = given
    let position = try profile.collection.nextPosition
    guard try note.base == .nothing || wasLostWithCollection(note), let type = notes.type(named: note.type) else {
      if note.base == .same, let record = try record(of: note.guid), record.hasWrittenFields {
        if record.synced == nil { notes.refused.append(note.note) } else { superseded.append(note.note) }
      }
      notes.drop(note)
      sent[note.guid] = .some(nil)
      return nil
    }
    note.ankiID = try writer.add(note, of: type)
    (sent[note.guid], note.base, written) = (SentNote(modified: second, position: position), .same, written + 1)
    notes.put(note)
    return note.ankiID
  }

  /// Whether a note that kuchi added was lost with the whole collection, as by a restored backup or a one-way download,
  /// and not deleted. A one-way upload erases the record of deletions, so then only the new-card position that the note
  /// used up shows that it was deleted.
  private mutating func wasLostWithCollection(_ note: StoredNote) throws -> Bool {
    guard let position = try record(of: note.guid)?.position, try !profile.isInGrave(note: note.ankiID ?? 0) else {
      return false
    }
    guard profile.stamp.schemaModified != earlier?.schemaModified, firstPosition > position else { return true }
    if note.base == .same { superseded.append(note.note) }
    return false
  }
}
