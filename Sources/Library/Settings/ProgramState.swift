import History
import Platform

/// The program's own state, by deck and key. Decks keep the order in which they were first noted.
struct ProgramState: Equatable {
  private(set) var decks: [String] = []
  private var values: [String?: [String: String]] = [:]

  init(_ records: [StateRecord] = []) {
    for record in records { set(key: record.key, to: record.value, in: record.deck) }
  }

  var records: [StateRecord] {
    ([nil] + decks as [String?]).flatMap { deck in
      keys(in: deck).map { StateRecord(deck: deck, key: $0, value: value(of: $0, in: deck) ?? "") }
    }
  }

  func value(of key: String, in deck: String?) -> String? { values[deck]?[key] }

  func keys(in deck: String?) -> [String] { (values[deck] ?? [:]).keys.sorted() }

  mutating func set(key: String, to value: String?, in deck: String?) {
    guard self.value(of: key, in: deck) != value else { return }
    if let deck, values[deck] == nil { decks.append(deck) }
    values[deck, default: [:]][key] = value
    guard values[deck]?.isEmpty == true else { return }
    values[deck] = nil
    decks.removeAll { $0 == deck }
  }
}
