import Learning
import Platform
import UnicodeText

/// The daily copies of one database in a folder, each called by a name and its day, as in `User 1 2026-03-01.anki2`.
struct DatedBackups {
  let folder: String
  let name: String
  let suffix: String

  /// The paths of the copies that are there, oldest first.
  var paths: [String] {
    let own = Files.names(in: folder).filter { $0.after(name + " ").flatMap { Day(date: Path.stem(of: $0)) } != nil }
    return own.sorted().map { "\(folder)/\($0)" }
  }

  func path(on day: Day) -> String { "\(folder)/\(name) \(day).\(suffix)" }

  /// Removes every copy but `spared` and the latest `count` of the others.
  func rotate(keeping count: Int, besides spared: String?) {
    paths.filter { $0 != spared }.dropLast(count).forEach(Files.remove)
  }
}
