import Content
import Learning
import Platform
import UnicodeText

/// Exchanges events through a shared folder, as immutable files of JSON lines named by their hash.
package struct FolderSync {
  /// What has been exchanged with a folder. Without it, everything is simply read again.
  package struct State {
    /// The files that were whole when they were last read or written, each with its stamp then.
    package var files: [String: String]
    /// The folder has every event up to this revision.
    package var sentUpTo: Int

    package init(files: [String: String] = [:], sentUpTo: Int = 0) {
      self.files = files
      self.sentUpTo = sentUpTo
    }
  }

  /// How many events went each way.
  package struct Outcome: Equatable {
    package var received: Int = 0
    package var sent: Int = 0
    /// Warnings about files that were damaged or left for next time, and about lines that are not events.
    package var warnings: [Failure] = []
  }

  package private(set) var state: State
  private let folder: String
  private let history: HistoryStore
  private var outcome: Outcome = Outcome()
  /// The digests of the lines that have been read or written in this run.
  private var inFolder: Set<Int> = []

  package init(folder: String, history: HistoryStore, state: State) {
    self.folder = folder
    self.history = history
    self.state = state
  }

  package mutating func run() throws -> Outcome {
    let present = Files.names(in: folder).filter(SyncFileName.matches).sorted()
    let lost = findLostFiles()
    let sentBefore = state.sentUpTo
    let isSameHistory = try history.has(revision: sentBefore)
    // If a file has gone or is damaged, the folder may lack anything.
    if !isSameHistory || !lost.isEmpty { state = State() }

    var unreadable: [String] = []
    for name in present where state.files[name] == nil {
      if try !receive(name) { unreadable.append(name) }
    }
    // The old events are sent apart from the new, since they may well recreate the very file that was lost.
    if !lost.isEmpty, isSameHistory { try send(upTo: sentBefore) }
    try send(upTo: history.revision)
    for name in unreadable {
      try report(name, isReplaced: isSameHistory && lost.contains(name) || state.files[name] != nil)
    }
    return outcome
  }

  private static func fileName(for bytes: [UInt8]) -> String {
    SyncFileName.name(forHash: bytes.withUnsafeBufferPointer(Digest.hex))
  }

  private func stamp(of name: String) -> String { Files.status(of: "\(folder)/\(name)").stamp }

  /// Returns a file's content, or nil if it cannot be read or does not match the hash in its name.
  private func content(of name: String) -> [UInt8]? {
    let path = "\(folder)/\(name)"
    guard Files.status(of: path).isRegular, var bytes = try? Files.bytes(of: path) else { return nil }
    // Git may have changed the line ends. No event has a bare carriage return in it.
    bytes.removeAll { $0 == UInt8(ascii: "\r") }
    return name == Self.fileName(for: bytes) ? bytes : nil
  }

  /// Returns the files that were whole and are now missing or damaged. A file that was only touched gets its new stamp.
  private mutating func findLostFiles() -> Set<String> {
    var lost: Set<String> = []
    for (name, known) in state.files {
      let stamp = stamp(of: name)
      guard stamp != known else { continue }
      if content(of: name) == nil { lost.insert(name) } else { state.files[name] = stamp }
    }
    return lost
  }

  /// Writes the events up to a revision that the folder lacks, as one file.
  private mutating func send(upTo revision: Int) throws {
    var bytes: [UInt8] = []
    try history.forEachRecord(after: state.sentUpTo, upTo: revision) { record in
      let line = record.line
      guard inFolder.isEmpty || !inFolder.contains(Digest.number(line)) else { return }
      bytes += line.utf8
      bytes.append(UInt8(ascii: "\n"))
      outcome.sent += 1
    }
    if !bytes.isEmpty {
      let name = Self.fileName(for: bytes)
      Files.tidy(folder)
      try Files.replace("\(folder)/\(name)", with: bytes)
      state.files[name] = stamp(of: name)
    }
    state.sentUpTo = revision
  }

  /// Warns of an unreadable file. If its events have been sent again, the file is moved aside, or other machines would
  /// wait for it for ever.
  private mutating func report(_ name: String, isReplaced: Bool) throws {
    let path = "\(folder)/\(name)"
    var message =
      "is not all here yet, or is damaged; sync the machine that wrote it, and delete the file if this stays"
    if isReplaced {
      message = "was damaged, so its events have been sent again"
      if state.files[name] == nil { try Files.move(path, to: "\(folder)/.\(name).damaged") }
    }
    outcome.warnings.append(Failure(message, file: path))
  }

  /// Merges one file, and says whether it has arrived whole.
  private mutating func receive(_ name: String) throws -> Bool {
    let stamp = stamp(of: name)
    guard let bytes = content(of: name) else { return false }
    try history.transaction { try merge(bytes, from: "\(folder)/\(name)") }
    state.files[name] = stamp
    return true
  }

  /// Merges a file's lines into the history, taking neighbouring events of one card together.
  private mutating func merge(_ bytes: [UInt8], from path: String) throws {
    var run: [EventRecord] = []
    for (index, line) in bytes.split(separator: UInt8(ascii: "\n")).enumerated() {
      let text = String(decoding: line, as: UTF8.self)
      guard let record = EventRecord(line: text) else {
        let warning = Failure("this is not an event, and is passed over; update kuchi", file: path, line: index + 1)
        outcome.warnings.append(warning)
        continue
      }
      inFolder.insert(Digest.number(text))
      if record.card != run.first?.card { try merge(run: exchange(&run, with: [])) }
      run.append(record)
    }
    try merge(run: run)
  }

  private mutating func merge(run: [EventRecord]) throws {
    if let card = run.first?.card { outcome.received += try history.merge(run, of: card) }
  }
}
