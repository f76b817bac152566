import Learning
import Platform
import SQLite
import UnicodeText

/// Rolling daily copies of the history.
package struct Backups: Sendable {
  private static let kept: Int = 14

  let folder: String

  /// The paths of the daily backups, oldest first.
  private var daily: [String] {
    let paths = Files.names(in: folder).filter(Self.isDaily).map { "\(folder)/\($0)" }
    let dated = paths.map { (modified: Files.status(of: $0).modified, path: $0) }
    return dated.sorted(by: <).map(\.path)
  }

  var newest: String? { daily.last }

  /// Makes the day's backup, or makes it again if the history has gained anything since.
  func update(from history: HistoryStore, on day: Day) throws {
    let days = path(named: day.description)
    if let held = revision(ofBackupAt: days) {
      guard try held != history.revision else { return }
      // The history has been replaced since, and this may be the only copy of the one before.
      if try !history.has(revision: held) { try Files.move(days, to: path(named: "\(day)-before-\(held)")) }
    }
    try make(of: history.database, named: day.description)
    let earlier = daily.filter { $0 != days }
    for old in earlier.dropLast(Self.kept - 1) { Files.remove(old) }
  }

  /// Copies the database to a backup. A copy that fails SQLite's check is not kept, so damage never pushes the good
  /// ones out.
  func make(of database: Database, named name: String) throws {
    try Files.makeFolder(folder)
    Files.makePrivate(folder)
    try Files.replace(path(named: name)) { temporary in
      Files.makePrivate(temporary)
      try database.copy(to: temporary)
      let verdict = try? Database(path: temporary, access: .immutable).all("PRAGMA quick_check(1)") { $0.text(0) }
      guard verdict == ["ok"] else { throw SQLiteError.damage("it fails its check", in: database.file) }
    }
  }

  private func revision(ofBackupAt path: String) -> Int? {
    try? Database(path: path, access: .immutable).integer("SELECT max(revision) FROM changes")
  }

  private static func isDaily(_ fileName: String) -> Bool {
    let isDated = fileName.after("history-")?.first?.isNumber == true
    return isDated && fileName.ends(".sqlite")
  }

  private func path(named name: String) -> String { "\(folder)/history-\(name).sqlite" }
}
