import History
import Platform

/// The settings file and the program's state on disk, which other kuchis may be changing too.
final class ConfigStore {
  private let home: Home
  private let history: HistoryStore
  private var stamp: String = ""
  /// The settings file and the state, as the disk had them when they were last read.
  private var stored: (file: ConfigFile, state: [StateRecord]) = (ConfigFile(text: ""), [])
  /// Changes that could not be saved. They hold for this run, and are saved with the next that can be.
  private var unsaved: [(inout Configuration) -> Void] = []
  private var unreadable: Failure?
  private(set) var current: Configuration = Configuration(file: ConfigFile(text: ""), state: ProgramState())
  /// Rises with every change to `current`, so that a cache can tell that it is out of date.
  private(set) var generation: Int = 0

  init(home: Home, history: HistoryStore) throws {
    (self.home, self.history) = (home, history)
    read(state: try history.state())
  }

  var problems: [Failure] { unreadable.map { [$0] } ?? stored.file.problems }

  func reloadIfChanged() {
    let state = (try? history.state()) ?? stored.state
    if Files.status(of: home.config).stamp != stamp || state != stored.state { read(state: state) }
  }

  /// Applies `change` to what the disk has now, under a lock, so that two kuchis keep each other's changes. `change`
  /// may be called more than once.
  func update(_ change: @escaping (inout Configuration) -> Void) throws {
    var trial = current
    change(&trial)
    guard !trial.isSame(as: current) else { return }
    current = trial
    generation += 1
    unsaved.append(change)
    try Files.locking(folder: home.data) {
      read(state: try history.state())
      // The state is written first, so that a kill cannot lose a value that is moving from the file into the state.
      if current.state.records != stored.state { try history.keep(state: current.state.records) }
      if !current.file.hasSameLines(as: stored.file) { try writeFile() }
      unsaved = []
    }
  }

  private func writeFile() throws {
    if let unreadable { throw unreadable }
    let isNew = !Files.exists(home.config)
    let holdsState = !Configuration(file: stored.file, state: ProgramState()).state.records.isEmpty
    if holdsState, !Files.exists(home.formerConfig) {
      try Files.replace(home.formerConfig, with: Array(stored.file.text.utf8))
      Files.makePrivate(home.formerConfig)
    }
    try Files.makeFolder(Path.folder(of: home.config))
    try Files.replace(home.config, with: Array(current.file.text.utf8))
    if isNew { Files.makePrivate(home.config) }
  }

  /// The state in the saved copy of the old settings file. It is used when the history has none, as after restoring an
  /// old backup.
  private var formerState: ProgramState {
    guard Files.exists(home.formerConfig), let text = Files.text(of: home.formerConfig)?.text else {
      return ProgramState()
    }
    return Configuration(file: ConfigFile(text: text), state: ProgramState()).state
  }

  private func read(state: [StateRecord]) {
    let status = Files.status(of: home.config)
    let text = status.size > 0 ? Files.text(of: home.config)?.text : ""
    stamp = status.stamp
    unreadable =
      text == nil ? Failure("cannot be read as UTF-8, so the defaults apply; save it as UTF-8", file: home.config) : nil
    stored = (ConfigFile(text: text ?? "", path: home.config), state)
    current = Configuration(file: stored.file, state: state.isEmpty ? formerState : ProgramState(state))
    for change in unsaved { change(&current) }
    generation += 1
  }
}
