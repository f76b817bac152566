import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// Exchanges events through a shared folder, as immutable files of JSON lines named by their hash.
package struct FolderSync {
  /// How many events went each way.
  package struct Outcome: Equatable {
    package var received: Int = 0
    package var sent: Int = 0
    /// Files that were left for next time, and lines that are no events.
    package var warnings: [Failure] = []
  }

  let folder: String
  let history: HistoryStore
  /// Remembers what has been exchanged. Without that, everything is simply read again.
  let index: DeckIndex

  func run() throws -> Outcome {
    let present = fileSizes()
    var (seen, sentUpTo) = try index.syncState(of: folder)
    // If a file has gone or changed, the folder may lack anything.
    let hasLostFiles = seen.contains { name, size in present[name] != size }
    if try !history.has(revision: sentUpTo) || hasLostFiles {
      seen = [:]
      sentUpTo = 0
    }

    var outcome = Outcome()
    var inFolder: Set<Int> = []
    for name in present.keys.sorted() where seen[name] == nil {
      seen[name] = try receive(name, noting: &inFolder, outcome: &outcome)
    }
    let unsent = try unsentLines(after: sentUpTo, except: inFolder)
    if !unsent.bytes.isEmpty {
      let name = Self.fileName(for: unsent.bytes)
      try Files.replace("\(folder)/\(name)", with: unsent.bytes)
      seen[name] = unsent.bytes.count
    }
    outcome.sent = unsent.count
    try index.setSyncState(of: folder, files: seen, sentUpTo: unsent.revision)
    return outcome
  }

  private static func fileName(for bytes: [UInt8]) -> String {
    SyncFileName.name(forHash: bytes.withUnsafeBufferPointer(Digest.hex))
  }

  private func fileSizes() -> [String: Int] {
    var sizes: [String: Int] = [:]
    for name in Files.names(in: folder) where SyncFileName.matches(name) {
      sizes[name] = Int(Files.status(of: "\(folder)/\(name)").size)
    }
    return sizes
  }

  /// The events since a revision that the folder lacks, and the revision that they bring it up to.
  private func unsentLines(
    after sentUpTo: Int, except inFolder: Set<Int>
  ) throws -> (bytes: [UInt8], count: Int, revision: Int) {
    var bytes: [UInt8] = []
    var count = 0
    var revision = sentUpTo
    try history.database.snapshot {
      try history.forEachRecord(after: sentUpTo) { record in
        let line = record.line
        guard !inFolder.contains(Digest.number(line)) else { return }
        bytes += line.utf8
        bytes.append(UInt8(ascii: "\n"))
        count += 1
      }
      revision = try history.revision
    }
    return (bytes, count, revision)
  }

  /// Merges one file, and returns its size; nil if it has not arrived whole.
  private func receive(_ name: String, noting inFolder: inout Set<Int>, outcome: inout Outcome) throws -> Int? {
    let path = "\(folder)/\(name)"
    var bytes: [UInt8] = []
    if Files.status(of: path).is_regular { bytes = (try? Files.bytes(of: path)) ?? [] }
    let size = bytes.count
    // Git may have changed the line ends. No event has a bare carriage return in it.
    bytes.removeAll { $0 == UInt8(ascii: "\r") }
    guard name == Self.fileName(for: bytes) else {
      let warning = Failure("is not all here yet, or is damaged; it will be tried again next time", file: path)
      outcome.warnings.append(warning)
      return nil
    }
    try history.transaction { try merge(bytes, from: path, noting: &inFolder, outcome: &outcome) }
    return size
  }

  /// Neighbouring events of one card are merged together.
  private func merge(
    _ bytes: [UInt8], from path: String, noting inFolder: inout Set<Int>, outcome: inout Outcome
  ) throws {
    var run: [EventRecord] = []
    func mergeRun() throws {
      if let card = run.first?.card { outcome.received += try history.merge(exchange(&run, with: []), of: card) }
    }
    for (index, line) in bytes.split(separator: UInt8(ascii: "\n")).enumerated() {
      let text = String(decoding: line, as: UTF8.self)
      guard let record = EventRecord(line: text) else {
        let warning = Failure("this is not an event, and is passed over; update kuchi", file: path, line: index + 1)
        outcome.warnings.append(warning)
        continue
      }
      inFolder.insert(Digest.number(text))
      if record.card != run.first?.card { try mergeRun() }
      run.append(record)
    }
    try mergeRun()
  }
}
