import Anki
import Content
import Learning
import Platform
import UnicodeText

/// A stored note as a file for the learner's editor: each field's HTML under a line that names it. A hidden copy says
/// which note it is, and what the editor started from.
struct NoteFiles {
  private static let opener: String = "<!-- kuchi: "
  private static let closer: String = " -->"

  private let folder: String
  private let refresher: Refresher
  private let journal: Journal
  private let batches: BatchMaker

  init(folder: String, refresher: Refresher, journal: Journal, batches: BatchMaker) {
    (self.folder, self.refresher, self.journal, self.batches) = (folder, refresher, journal, batches)
  }

  /// Writes a card's note to a file, and returns where to edit it. An earlier file of the same note is kept if it has
  /// changes that could not be saved.
  func write(_ card: FlashCard) throws -> EditorPlace {
    let fields = try batches.noteBatch(at: refresher.now).fields(of: card)
    let guid = card.id.guid.guid
    let (name, text) = ("note-\(Digest.hex(card.origin.file + guid).prefix(8)).html", Self.text(of: fields))
    let edited = withUnsavedChanges(in: name, appliedTo: fields)
    try Files.makeFolder(folder)
    try Files.replace("\(folder)/.\(name)", with: Array("\(card.origin.file)\0\(guid)\0\(text)".utf8))
    if let edited { try Files.replace("\(folder)/\(name)", with: Array(edited.utf8)) }
    Files.makePrivate(folder)
    let above = fields.prefix { $0.role != .question }
    return EditorPlace(
      file: "\(folder)/\(name)",
      line: above.count < fields.count ? Self.text(of: Array(above)).utf8.count { $0 == 0x0A } + 2 : 2)
  }

  /// Saves the changes in all note files as one step, and only then removes the files. Nil if nothing has changed.
  func takeEdits(at now: Moment) throws -> Step? {
    let names = Files.names(in: folder).filter { original(of: $0) != nil }.sorted()
    guard !names.isEmpty else { return nil }
    let step = try journal.perform(on: names.compactMap { original(of: $0)?.store }, at: now) {
      let batch = batches.noteBatch(at: now)
      for name in names { try take(name, into: batch) }
      var (step, entries) = (JournalStep("", changes: Changes()), [Journal.Entry]())
      batch.finish(into: &step, entries: &entries)
      step.report =
        "changed " + step.savedNotes.values.joined().map { "“\($0.note.title.prefix(30))”" }.joined(separator: " and ")
      return (step, entries)
    }
    for name in names { for path in ["\(folder)/\(name)", "\(folder)/.\(name)"] { Files.remove(path) } }
    return step.number == nil ? nil : step
  }

  /// Returns the text for a note's file: its fields as they are now, but for those that were changed in an earlier file
  /// and could not be saved. Nil if that file's changes cannot be told apart, and it must be left as it is.
  private func withUnsavedChanges(in name: String, appliedTo fields: [Field]) -> String? {
    guard Files.exists("\(folder)/\(name)") else { return Self.text(of: fields) }
    guard let before = original(of: name)?.text, let after = Files.text(of: "\(folder)/\(name)")?.text else {
      return nil
    }
    let (old, new) = (Self.sections(in: before), Self.sections(in: after))
    guard old.map(\.name) == new.map(\.name) else { return nil }
    var fields = fields
    for (was, now) in zip(old, new) where was.text != now.text {
      guard let place = fields.firstIndex(where: { $0.name == was.name }) else { return nil }
      fields[place].text = now.text
    }
    return Self.text(of: fields)
  }

  private func original(of name: String) -> (store: String, guid: String, text: String)? {
    let parts = (try? Files.bytes(of: "\(folder)/.\(name)")).map { String(decoding: $0, as: UTF8.self).pieces("\0") }
    return parts.flatMap { $0.count == 3 ? ($0[0], $0[1], $0[2]) : nil }
  }

  private func take(_ name: String, into batch: NoteBatch) throws {
    let path = "\(folder)/\(name)"
    guard let (store, guid, before) = original(of: name) else { return }
    guard let after = Files.text(of: path)?.text else { throw Failure("is not UTF-8; save it so", file: path) }
    guard after != before else { return }
    let (old, new) = (Self.sections(in: before), Self.sections(in: after))
    guard old.map(\.name) == new.map(\.name) else {
      throw Failure(
        "must keep its lines that start with '\(Self.opener)', with nothing above the first; edit it again", file: path)
    }
    guard case (let note, let type?)? = try batch.note(guid, in: store), !note.isDeleted else {
      throw Failure("its note has gone; copy what you want from it, and delete it", file: path)
    }
    var fields = type.fields(holding: note.text, ordinal: 0)
    for (was, now) in zip(old, new) where was.text != now.text {
      guard let place = fields.firstIndex(where: { $0.name == was.name }),
        NoteMerge.areAlike(fields[place].text, was.text)
      else {
        throw Failure(
          "'\(was.name)' has been changed elsewhere meanwhile; edit the card again to save yours over that", file: path)
      }
      fields[place].text = now.text
    }
    try batch.set(type.text(of: fields), of: guid, in: store)
  }

  private static func text(of fields: [Field]) -> String {
    fields.map { "\(opener)\($0.name)\(closer)\n\($0.text)\n" }.joined()
  }

  private static func sections(in text: String) -> [(name: String, text: String)] {
    ("\n" + (text.after("\u{FEFF}") ?? text).withUnixLineEnds).pieces("\n" + opener).filter { !$0.trimmed.isEmpty }.map
    { piece in
      piece.cut(at: closer).map { ($0.before, $0.after.trimmed) } ?? ("", piece)
    }
  }
}
