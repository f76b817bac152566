import DeckFiles
import History
import Platform
import UnicodeText

/// Where kuchi keeps things.
package struct Home: Sendable {
  package let data: String
  package let config: String
  /// A folder for temporary files.
  package let scratch: String
  let environment: [String: String]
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
    self.environment = environment
  }

  package var history: HistoryFile { HistoryFile(path: "\(data)/history.sqlite", backupFolder: backups) }
  package var index: String { "\(data)/index.sqlite" }
  package var decks: String { "\(data)/decks" }
  package var backups: String { "\(data)/backups" }
  /// Where an import makes everything before it moves it into place.
  var staging: String { "\(decks)/.incoming" }
  var journal: String { "\(data)/undo" }
  /// A copy of the settings file from before the program's state was moved out of it.
  var formerConfig: String { "\(data)/config-before-state" }
  var removedFiles: String { "\(data)/removed-decks" }

  var link: String { "\(data)/anki-link" }
  var linkFile: String { "\(link)/link.json" }
  var replica: String { "\(link)/replica.sqlite" }
  /// Where a stored note is written out for the learner's editor.
  var editing: String { "\(data)/editing" }
  var ankiBackups: String { "\(data)/anki-backups" }
  /// Where a picture from the clipboard waits until its card is saved.
  var pasted: String { "\(data)/pasted" }
  var dictionaries: String { "\(data)/dictionaries" }
  var dictionaryIndexes: String { "\(data)/dictionary-indexes" }

  /// Where other programs' data is, by the XDG specification.
  var dataFolders: [String] {
    let own = environment["XDG_DATA_HOME"]?.nonEmpty ?? "\(userFolder)/.local/share"
    return ([own] + (environment["XDG_DATA_DIRS"]?.nonEmpty ?? "/usr/local/share:/usr/share").pieces(":")).filter {
      $0.begins("/")
    }
  }

  /// The paths at which to look for the file of strokes. The first is where the build and `make install` put it,
  /// relative to the program.
  var strokeFiles: [String] {
    let beside = ThisProcess.executable.map { "\(Path.folder(of: Path.folder(of: $0)))/share" }
    return ([beside].compactMap { $0 } + dataFolders).map { "\($0)/kuchi/strokes" }
  }

  /// Makes the data folder, and keeps what is kuchi's in it from other users.
  func prepare() throws {
    try Files.makeFolder(data)
    let status = Files.status(of: history.path)
    guard !status.exists || !status.isPrivate else { return }
    let names = Files.names(in: data)
    let own = names.filter { DeckFolder.libraryNames.contains($0) || $0.begins(".kuchi-") }
    for name in own { Files.makePrivate("\(data)/\(name)") }
    Files.makePrivate(config)
    // `KUCHI_HOME` may name a folder that has other uses.
    if own.count == names.count { Files.makePrivate(data, withContents: false) }
  }

  /// Keeps a file or a folder that has just been made in `decks`, and `decks` itself, from other users.
  func makePrivate(deck path: String) {
    Files.makePrivate(decks, withContents: false)
    Files.makePrivate(path)
  }

  /// Clears away what a kuchi that was killed left half made.
  package func tidy() {
    for folder in Set([data, decks, backups, Path.folder(of: config)]) { Files.tidy(folder) }
    let dayAgo = (SystemClock.unixMilliseconds - 86_400_000) * 1_000_000
    for path in Files.names(in: pasted).map({ "\(pasted)/\($0)" }) where Files.status(of: path).modified < dayAgo {
      Files.remove(path)
    }
    if Files.exists(staging) { Files.ifUnlocked(decks) { Files.remove(staging) } }
  }

  /// Expands a leading `~/`, for a path that no shell has seen, such as one from the settings file.
  package func expanding(_ path: String) -> String {
    path.after("~/").map { "\(Self.userFolder(homeVariable))/\($0)" } ?? path
  }

  /// Returns the path that is meant by text typed or pasted in the app.
  func path(typed: String) -> String { expanding(Self.cleaned(typed)) }

  /// Removes the quotes, backslashes or `file://` that a terminal adds to a path when a file is dropped on it.
  static func cleaned(_ typed: String) -> String {
    if Files.exists(typed) { return typed }
    let text = typed.trimmed
    if Files.exists(text) { return text }
    if text.count > 1, let quote = text.first, "'\"".contains(quote), text.last == quote {
      return String(text.dropFirst().dropLast())
    }
    if let address = text.after("file://") { return address.percentDecoded }
    return text == "~" ? "~/" : text.pieces("\\\\").map { $0.substituting("\\", "") }.joined(separator: "\\")
  }

  var userFolder: String { Self.userFolder(homeVariable) }

  private static func userFolder(_ variable: String?) -> String {
    variable ?? ThisProcess.accountFolder ?? "."
  }
}
