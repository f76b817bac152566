import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Takes one step's changes out of its files. A file that has changed since is read back, as after any other edit.
struct FileUndoing {
  typealias Result = (path: String, old: FileChange.Contents, new: FileChange.Contents)

  let step: JournalStep
  let reader: DeckReader
  let history: HistoryStore
  /// Whether a kill may have cut the step short.
  let wasInterrupted: Bool

  /// Returns each file's contents now and after the undo. `renames` are the step's renames that are still in force.
  func results(renames: [(old: String, new: String)]) throws -> [Result] {
    if let blocked = renames.first(where: { Files.isTaken($0.old) }) {
      throw Failure("is in the way; rename it", file: blocked.old)
    }
    let results = try step.files.compactMap { change -> Result? in
      let path = renames.first { $0.old == change.path }?.new ?? change.path
      let old = try Journal.contents(of: path)
      let whole = wasInterrupted ? old.map(change.withoutPadding) : old
      let new = try change.reverting(whole) { try objection(to: $0, replacing: whole ?? [], at: path) }
      return new == old ? nil : (change.path, old, new)
    }
    // Files that grow are written first, so that a kill leaves a moved card in both files and not in neither.
    func growth(_ result: Result) -> Int { (result.new?.count ?? 0) - (result.old?.count ?? 0) }
    return results.sorted { growth($0) > growth($1) }
  }

  /// Returns why `bytes` may not replace the file, or nil if they may. Only the step's own cards may come, go or
  /// change.
  private func objection(to bytes: [UInt8], replacing current: [UInt8], at path: String) throws -> Failure? {
    guard !Path.name(of: path).begins("."), case let reading = reader.reading(ofFile: path),
      let before = try? DeckFile.read(bytes: current, path: path, reading)
    else { return nil }
    let after = try DeckFile.read(bytes: bytes, path: path, reading)
    func refusal(at line: Int) -> Failure {
      Failure("has been changed here since, and undoing would change another card", file: path, line: line)
    }
    func isOwn(_ card: FlashCard) throws -> Bool {
      try step.changes.cards.contains(card.id)
        || history.linked(to: card.id).ids.contains(where: step.changes.cards.contains)
    }
    var others = Dictionary(after.cards.map { ($0.id, $0) }) { first, _ in first }
    for card in before.cards {
      guard var same = others.removeValue(forKey: card.id) else {
        if try isOwn(card) { continue }
        return refusal(at: card.origin.line)
      }
      if !step.changes.decks.isEmpty { same.deck = card.deck }
      if !same.hasSameContent(card), try !isOwn(card) { return refusal(at: card.origin.line) }
    }
    let stranger = try others.values.filter { try !isOwn($0) }.map(\.origin.line).min()
    return (stranger ?? after.newProblem(since: before)?.line).map(refusal)
  }
}
