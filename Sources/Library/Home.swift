import Platform
import UnicodeText

/// Where kuchi keeps things.
package struct Home: Sendable {
  package let data: String
  package let config: String
  /// A folder for temporary files.
  package let scratch: String
  private let userFolder: String

  package init(environment: [String: String]) {
    let user = environment["HOME"]?.nonEmpty ?? getpwuid(getuid())?.pointee.pw_dir.map { String(cString: $0) } ?? "."
    // The XDG specification says to ignore a relative path.
    func base(_ variable: String) -> String? { environment[variable].flatMap { $0.begins("/") ? $0 : nil } }
    let own = environment["KUCHI_HOME"]?.nonEmpty
    data = Path.resolved(own ?? (base("XDG_DATA_HOME") ?? "\(user)/.local/share") + "/kuchi")
    config = (own == nil ? (base("XDG_CONFIG_HOME") ?? "\(user)/.config") + "/kuchi" : data) + "/config"
    scratch = environment["TMPDIR"]?.nonEmpty ?? "/tmp"
    userFolder = user
  }

  package var history: String { "\(data)/history.sqlite" }
  package var index: String { "\(data)/index.sqlite" }
  package var decks: String { "\(data)/decks" }
  package var backups: String { "\(data)/backups" }

  /// A path from the settings file, where no shell has expanded `~`.
  package func expanding(_ path: String) -> String { path.after("~/").map { "\(userFolder)/\($0)" } ?? path }
}
