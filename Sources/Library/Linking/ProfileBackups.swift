import Anki
import Learning
import Platform
import UnicodeText

/// Copies of a linked collection from before each day's first write. They are kept in kuchi's own folder, since a fresh
/// file among Anki's backups would make Anki skip its own.
struct ProfileBackups {
  /// How many recent copies are kept, besides the very first.
  private static let kept: Int = 5

  let folder: String
  let profile: AnkiProfile

  var refusedEdits: String { "\(folder)/edits not sent.txt" }

  /// Makes today's copy unless there is one. Throws if the copy is damaged, so that such a collection is not written
  /// to.
  func makeTodaysBackup(of open: OpenProfile) throws {
    let copies = DatedBackups(folder: folder, name: Path.safeName(profile.name), suffix: "anki2")
    let path = copies.path(on: open.collection.today)
    guard !Files.exists(path) else { return }
    try prepare()
    try Files.replace(path) { temporary in
      try open.copy(to: temporary)
      try OpenProfile.check(copy: temporary, of: profile.collection)
    }
    copies.rotate(keeping: Self.kept, besides: copies.paths.first)
  }

  /// Appends notes, as they were edited here, to the file of refused edits. Returns what to tell the learner.
  func keep(refused notes: [AnkiNote], at now: Moment) throws -> String {
    try prepare()
    let path = refusedEdits
    let entries = notes.map { "\(now.timestamp): \($0.asText)" }
    try Files.replace(path, with: ((try? Files.bytes(of: path)) ?? []) + entries.joined().utf8)
    return
      "\(counted(notes.count, "note")) changed in Anki too, such as '\(notes[0].title.prefix(40))'; Anki's text stays, and yours is in \(path)"
  }

  private func prepare() throws {
    try Files.makeFolder(folder)
    Files.makePrivate(folder, withContents: false)
    Files.tidy(folder)
  }
}
