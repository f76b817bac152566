import Learning
import Platform
import SQLite
import UnicodeText

/// Rolling daily copies of the history.
struct Backups {
  private static let kept: Int = 14

  let folder: String

  /// Oldest first.
  private var daily: [String] {
    Files.names(in: folder).filter {
      $0.begins("history-") && $0.ends(".sqlite") && $0.dropFirst(8).first?.isNumber == true
    }
    .map { (Files.status(of: "\(folder)/\($0)").modified_ns, "\(folder)/\($0)") }.sorted(by: <).map(\.1)
  }

  var newest: String? { daily.last }

  func makeIfMissing(of database: Database, on day: Day) throws {
    guard !Files.exists(path(named: day.description)) else { return }
    try make(of: database, named: day.description)
    for old in daily.filter({ $0 != path(named: day.description) }).dropLast(Self.kept - 1) { Files.remove(old) }
  }

  /// A copy that fails SQLite's check is not kept, so damage never pushes the good ones out.
  func make(of database: Database, named name: String) throws {
    try Files.makeFolder(folder)
    try Files.replace(path(named: name)) { temporary in
      try database.copy(to: temporary)
      let verdict = try? Database(path: temporary, access: .immutable).all("PRAGMA quick_check(1)") { $0.text(0) }
      guard verdict == ["ok"] else { throw SQLiteError.damage("it fails its check", path: database.path) }
    }
  }

  private func path(named name: String) -> String { "\(folder)/history-\(name).sqlite" }
}
