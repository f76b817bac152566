import JSONCoding
import Learning

/// An event as a line of a sync file.
extension EventRecord {
  private static let keyNames: Set<String> = ["card", "kind", "time", "nonce"]
  private static let fieldsByName: [String: Field] = Dictionary(uniqueKeysWithValues: fields.map { ($0.name, $0) })
  private static let times: Range<Int> = 0..<1 << 50

  /// Parses a line of a sync file. Fails unless it has a card, a kind, a valid time and a nonce.
  init?(line: String) {
    guard let json = try? JSON(parsing: line), let card = json["card"]?.text, let kind = json["kind"]?.text,
      case .integer(let time) = json["time"], case .integer(let nonce) = json["nonce"], Self.times.contains(time)
    else { return nil }
    self.init(card: CardID(card), time: time, kind: kind, nonce: nonce)
    var others: [(key: String, value: JSON)] = []
    for (key, member) in json.members where !Self.keyNames.contains(key) {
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
    for field in Self.fields {
      if let number = self[field] { members.append((field.name, .integer(number))) }
    }
    if let value { members.append(("value", .text(value))) }
    if let extra { members += (try? JSON(parsing: extra))?.members ?? [] }
    return JSON.object(members.sorted { $0.key < $1.key }).encoded
  }
}
