import DeckFiles
import Learning
import Platform
import UnicodeText

/// An event as it is stored and synced. It can hold kinds and fields that this release does not know.
struct EventRecord: Equatable {
  /// The whole-number fields, in the order of their columns.
  enum Field: Int, CaseIterable {
    case day, grade, duration, due, type, interval, factor, target, targetNonce

    static let names: [String] = [
      "day", "grade", "duration", "due", "type", "interval", "factor", "target", "target_nonce",
    ]

    var name: String { Self.names[rawValue] }
  }

  private static let fieldsByName: [String: Field] = Dictionary(
    uniqueKeysWithValues: Field.allCases.map { ($0.name, $0) })
  private static let absent: Int = .min
  private static let days: ClosedRange<Int> = -100_000...10_000_000

  var card: CardID
  var time: Int
  var kind: String
  var nonce: Int
  private var numbers: SIMD16<Int> = SIMD16(repeating: absent)
  /// A link's other card, or the parameters.
  var value: String?
  /// A JSON object of all other fields.
  var extra: String?

  init(card: CardID, time: Int, kind: String, nonce: Int) {
    (self.card, self.time, self.kind, self.nonce) = (card, time, kind, nonce)
  }

  subscript(field: Field) -> Int? {
    get { numbers[field.rawValue] == Self.absent ? nil : numbers[field.rawValue] }
    set { numbers[field.rawValue] = newValue ?? Self.absent }
  }

  init(_ event: Event) {
    self.init(card: event.card, time: event.time, kind: "", nonce: event.nonce)
    func put(_ answer: Answer) {
      (self[.day], self[.grade], self[.duration]) = (answer.day.number, answer.grade.rawValue, answer.duration)
    }
    switch event.kind {
    case .review(let answer, let due, _):
      (kind, self[.due]) = ("review", due?.number)
      put(answer)
    case .practice(let answer):
      kind = "practice"
      put(answer)
    case .undo(let time, let nonce): (kind, self[.target], self[.targetNonce]) = ("undo", time, nonce)
    case .setAside: kind = "aside"
    case .restore: kind = "restore"
    case .reset: kind = "reset"
    case .link(let other): (kind, value) = ("link", other.description)
    case .dueDay(let day, let after): (kind, self[.due], self[.target]) = ("due", day?.number, after)
    case .ankiEntry(_, let rating, let duration): (kind, self[.grade], self[.duration]) = ("anki", rating, duration)
    case .parameters(let parameters):
      (kind, value) = ("parameters", parameters.map { String($0) }.joined(separator: " "))
    case .unknown: kind = "unknown"
    }
    if let row = event.ankiRow { (self[.type], self[.interval], self[.factor]) = (row.type, row.interval, row.factor) }
  }

  var event: Event { Event(card: card, time: time, nonce: nonce, meaning ?? .unknown) }

  private var meaning: Event.Kind? {
    func day(_ field: Field) -> Day? { self[field].map { Day($0.clamped(to: Self.days)) } }
    let answer = self[.grade].flatMap(Grade.init).flatMap { grade in
      day(.day).map { Answer(grade, on: $0, duration: self[.duration] ?? 0) }
    }
    let row = self[.type].map { AnkiRow(type: $0, interval: self[.interval] ?? 0, factor: self[.factor] ?? 0) }
    return switch kind {
    case "review": answer.map { .review($0, due: day(.due), anki: row) }
    case "due": .dueDay(day(.due), after: self[.target] ?? 0)
    case "practice": answer.map { .practice($0) }
    case "undo": self[.target].map { .undo(time: $0, nonce: self[.targetNonce] ?? 0) }
    case "aside": .setAside
    case "restore": .restore
    case "reset": .reset(anki: row)
    case "link": value.map { .link(CardID($0)) }
    case "anki": row.map { .ankiEntry($0, rating: self[.grade] ?? 0, duration: self[.duration] ?? 0) }
    case "parameters": value.map { .parameters($0.words.compactMap { Double($0) }) }
    default: nil
    }
  }

  /// Nil if the line lacks a part of the key.
  init?(line: String) {
    guard let json = try? JSON(parsing: line), let card = json["card"]?.text, let kind = json["kind"]?.text,
      case .integer(let time) = json["time"], case .integer(let nonce) = json["nonce"], (0..<1 << 50).contains(time)
    else { return nil }
    self.init(card: CardID(card), time: time, kind: kind, nonce: nonce)
    var others: [(key: String, value: JSON)] = []
    for (key, member) in json.members where !["card", "kind", "time", "nonce"].contains(key) {
      if let field = Self.fieldsByName[key], case .integer(let number) = member, number != Self.absent {
        self[field] = number
      } else if key == "value", let text = member.text {
        value = text
      } else {
        others.append((key, member))
      }
    }
    extra = others.isEmpty ? nil : JSON.object(others.sorted { $0.key < $1.key }).encoded
  }

  /// One line of JSON with its keys in order, which is the same on every machine.
  var line: String {
    var members: [(key: String, value: JSON)] = [
      ("card", .text(card.description)), ("kind", .text(kind)), ("nonce", .integer(nonce)), ("time", .integer(time)),
    ]
    for (name, field) in Self.fieldsByName { if let number = self[field] { members.append((name, .integer(number))) } }
    if let value { members.append(("value", .text(value))) }
    if let extra { members += (try? JSON(parsing: extra))?.members ?? [] }
    return JSON.object(members.sorted { $0.key < $1.key }).encoded
  }
}
