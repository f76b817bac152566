import DeckFiles
import Learning
import Platform
import SQLite
import UnicodeText

/// Exchanges events through a shared folder, as immutable files of JSON lines named by their hash.
package struct FolderSync {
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
    let present = Dictionary(
      uniqueKeysWithValues: Files.names(in: folder).filter(SyncFileName.matches).map {
        ($0, Int(Files.status(of: "\(folder)/\($0)").size))
      })
    var (seen, sentUpTo) = try index.syncState(of: folder)
    // If a file has gone or changed, the folder may lack anything.
    if try !history.has(revision: sentUpTo) || seen.contains(where: { present[$0.key] != $0.value }) {
      (seen, sentUpTo) = ([:], 0)
    }

    var outcome = Outcome()
    var inFolder: Set<Int> = []
    for name in present.keys.sorted() where seen[name] == nil {
      seen[name] = try receive(name, noting: &inFolder, outcome: &outcome)
    }
    var bytes: [UInt8] = []
    try history.database.snapshot {
      try history.forEachRecord(after: sentUpTo) { record in
        let line = record.line
        guard !inFolder.contains(Digest.number(line)) else { return }
        bytes += line.utf8
        bytes.append(0x0A)
        outcome.sent += 1
      }
      sentUpTo = try history.revision
    }
    if !bytes.isEmpty {
      let name = SyncFileName.name(forHash: bytes.withUnsafeBufferPointer(Digest.hex))
      try Files.replace("\(folder)/\(name)", with: bytes)
      seen[name] = bytes.count
    }
    try index.setSyncState(of: folder, files: seen, sentUpTo: sentUpTo)
    return outcome
  }

  /// Merges one file, and returns its size; nil if it has not arrived whole.
  private func receive(_ name: String, noting inFolder: inout Set<Int>, outcome: inout Outcome) throws -> Int? {
    let path = "\(folder)/\(name)"
    var bytes = Files.status(of: path).is_regular ? (try? Files.bytes(of: path)) ?? [] : []
    let size = bytes.count
    // Git may have changed the line ends. No event has a bare carriage return in it.
    bytes.removeAll { $0 == 0x0D }
    guard name == SyncFileName.name(forHash: bytes.withUnsafeBufferPointer(Digest.hex)) else {
      outcome.warnings.append(
        Failure("is not all here yet, or is damaged; it will be tried again next time", file: path))
      return nil
    }
    try history.transaction {
      var run: [EventRecord] = []
      func mergeRun() throws {
        if let card = run.first?.card { outcome.received += try history.merge(exchange(&run, with: []), of: card) }
      }
      for (index, line) in bytes.split(separator: 0x0A).enumerated() {
        let text = String(decoding: line, as: UTF8.self)
        guard let record = EventRecord(line: text) else {
          outcome.warnings.append(
            Failure("this is not an event, and is passed over; update kuchi", file: path, line: index + 1))
          continue
        }
        inFolder.insert(Digest.number(text))
        if record.card != run.first?.card { try mergeRun() }
        run.append(record)
      }
      try mergeRun()
    }
    return size
  }
}
