import Learning

/// A list of records somewhere in a JSON file, each of which may be a card.
struct RecordList {
  /// Keys that only say that cards follow, and so name no deck.
  private static let wrappers: Set<String> = [
    "entries", "cards", "decks", "data", "items", "words", "notes", "flashcards", "terms",
  ]

  /// The keys and names that lead to it.
  let levels: [String]
  let records: [JSON]

  var deckName: String { DeckName.joining(levels.filter { !Self.isWrapper($0) }) }

  static func all(in value: JSON, levels: [String] = []) -> [RecordList] {
    if case .array(let elements) = value { return all(inArray: elements, levels: levels) }
    return all(inObject: value, levels: levels)
  }

  private static func all(inArray elements: [JSON], levels: [String]) -> [RecordList] {
    let decks = elements.filter(\.isDeck)
    if !decks.isEmpty {
      return decks.flatMap { all(in: $0, levels: levels + [name(ofDeck: $0)]) }
    }
    // One pair to an object: [{"perro": "dog"}, {"gato": "cat"}].
    if elements.count > 1, elements.allSatisfy({ $0.members.count == 1 }), shareNoKeys(elements) {
      return [RecordList(levels: levels, records: elements.flatMap(\.members).map(pair))]
    }
    guard elements.contains(where: \.isRecord) else { return [] }
    return [RecordList(levels: levels, records: elements)]
  }

  private static func all(inObject object: JSON, levels: [String]) -> [RecordList] {
    func descend(into members: [JSON.Member]) -> [RecordList] {
      members.flatMap { all(in: $0.value, levels: levels + [$0.key]) }
    }
    let members = object.members
    guard !members.isEmpty else { return [] }

    let wrapped = members.filter { isWrapper($0.key) && $0.value.mayHoldRecords }
    if !wrapped.isEmpty { return descend(into: wrapped) }

    let nested = members.filter { _, value in
      value.listsRecords || value.members.contains(where: \.value.mayHoldRecords)
    }
    if !nested.isEmpty { return descend(into: nested) }

    // A larger object is more likely a dictionary that happens to define "question" and "answer".
    if object.hasSides, members.count < 8 { return [RecordList(levels: levels, records: [object])] }

    // A map for each deck: {"Animals": {"perro": "dog"}, "Food": {"pan": "bread"}}.
    let values = members.map(\.value)
    if values.count > 1, values.allSatisfy({ !$0.members.isEmpty }), shareNoKeys(values) {
      return descend(into: members)
    }
    return [RecordList(levels: levels, records: members.map(record))]
  }

  /// An entry of a map. Its key is the question, unless the value has one or the key only numbers it.
  private static func record(for entry: JSON.Member) -> JSON {
    let fields = entry.value.members
    guard !fields.isEmpty else { return pair(entry) }
    let hasQuestion = fields.contains { ColumnNames.meaning(of: $0.key)?.role == .question }
    let isNumbered = Int(entry.key) != nil && fields.count > 1
    if hasQuestion || isNumbered { return entry.value }
    return .object([("question", .text(entry.key))] + fields)
  }

  private static func pair(_ member: JSON.Member) -> JSON { .array([.text(member.key), member.value]) }

  private static func name(ofDeck deck: JSON) -> String {
    let named = deck["name"] ?? deck["title"]
    return named?.text ?? deck.firstText ?? ""
  }

  private static func isWrapper(_ key: String) -> Bool { wrappers.contains(key.lowercased()) }

  private static func shareNoKeys(_ objects: [JSON]) -> Bool {
    let keys = objects.flatMap(\.members).map(\.key)
    return Set(keys).count == keys.count
  }
}

extension JSON {
  /// The first string among an object's values or an array's elements.
  var firstText: String? {
    let values = members.map(\.value) + elements
    return values.lazy.compactMap(\.text).first
  }

  fileprivate var isRecord: Bool { !members.isEmpty || elements.count > 1 }
  fileprivate var listsRecords: Bool { elements.contains(where: \.isRecord) }
  fileprivate var mayHoldRecords: Bool { listsRecords || !members.isEmpty }

  /// An object with a list of cards, which is no card itself.
  fileprivate var isDeck: Bool { members.contains(where: \.value.listsRecords) && !hasSides }

  /// Whether an object names a question and an answer, and so is a card.
  fileprivate var hasSides: Bool {
    let roles = members.prefix(50).compactMap { ColumnNames.meaning(of: $0.key)?.role }
    return roles.contains(.question) && roles.contains(.answer)
  }
}
