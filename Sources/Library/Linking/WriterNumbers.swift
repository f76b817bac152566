import Anki
import History
import Learning
import Platform
import UnicodeText

/// Linked machines that share a history each claim an `OpenCollection.writerNumber` in it. A claim travels no later
/// than the machine's answers, so whoever could write the same answer has seen the claim.
struct WriterNumbers {
  private static let key: String = "anki_writer"

  let history: HistoryStore

  /// Returns this machine's writer number, and whether it was claimed just now. A machine that has none, or finds that
  /// another has the same, claims a free one.
  func claim(for writer: Int, at now: Moment) throws -> (number: Int, isNew: Bool) {
    var numbers: [Int: Int] = [:]
    for event in try history.events(of: HistoryStore.noCard) {
      guard case .setting(Self.key, _, let value) = event.kind, let parts = value?.words.compactMap({ Int($0) }),
        parts.count == 2
      else { continue }
      numbers[parts[0]] = parts[1]
    }
    let own = numbers.removeValue(forKey: writer)
    var random = history.splitRandom()
    let free = (1...OpenCollection.mostWriters).filter { !numbers.values.contains($0) }
    if let own, free.contains(own) || free.isEmpty { return (own, false) }
    let number = free.randomElement(using: &random) ?? 1
    try history.append(
      .setting(key: Self.key, deck: nil, value: "\(writer) \(number)"), to: HistoryStore.noCard, at: now)
    return (number, true)
  }
}
