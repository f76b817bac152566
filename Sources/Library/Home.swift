import Platform
import UnicodeText

/// Where kuchi keeps things.
package struct Home: Sendable {
  package let data: String
  package let config: String
  /// A folder for temporary files.
  package let scratch: String
  private let homeVariable: String?

  package init(environment: [String: String]) {
    let homeVariable = environment["HOME"]?.nonEmpty
    func folder(_ variable: String, otherwise standard: String) -> String {
      // The XDG specification says to ignore a relative path.
      if let base = environment[variable], base.begins("/") { return "\(base)/kuchi" }
      return "\(Self.userFolder(homeVariable))/\(standard)/kuchi"
    }
    let own = environment["KUCHI_HOME"]?.nonEmpty
    data = Path.resolved(own ?? folder("XDG_DATA_HOME", otherwise: ".local/share"))
    config = (own == nil ? folder("XDG_CONFIG_HOME", otherwise: ".config") : data) + "/config"
    scratch = environment["TMPDIR"]?.nonEmpty ?? "/tmp"
    self.homeVariable = homeVariable
  }

  package var history: String { "\(data)/history.sqlite" }
  package var index: String { "\(data)/index.sqlite" }
  package var decks: String { "\(data)/decks" }
  package var backups: String { "\(data)/backups" }

  /// A path from the settings file, where no shell has expanded `~`.
  package func expanding(_ path: String) -> String {
    path.after("~/").map { "\(Self.userFolder(homeVariable))/\($0)" } ?? path
  }

  private static func userFolder(_ variable: String?) -> String {
    variable ?? getpwuid(getuid())?.pointee.pw_dir.map { String(cString: $0) } ?? "."
  }
}
