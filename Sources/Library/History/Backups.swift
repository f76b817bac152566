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
    let paths = Files.names(in: folder).filter(Self.isDaily).map { "\(folder)/\($0)" }
    let dated = paths.map { (modified: Files.status(of: $0).modified_ns, path: $0) }
    return dated.sorted(by: <).map(\.path)
  }

  var newest: String? { daily.last }

  func makeIfMissing(of database: Database, on day: Day) throws {
    let todays = path(named: day.description)
    guard !Files.exists(todays) else { return }
    try make(of: database, named: day.description)
    let earlier = daily.filter { $0 != todays }
    for old in earlier.dropLast(Self.kept - 1) { Files.remove(old) }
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

  private static func isDaily(_ fileName: String) -> Bool {
    let isDated = fileName.after("history-")?.first?.isNumber == true
    return isDated && fileName.ends(".sqlite")
  }

  private func path(named name: String) -> String { "\(folder)/history-\(name).sqlite" }
}
