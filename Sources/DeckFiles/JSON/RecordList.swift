import JSONCoding
import Learning

/// A list of records somewhere in a JSON file, each of which may be a card.
struct RecordList {
  /// Keys that only say that cards follow, and so name no deck.
  private static let wrappers: Set<String> = [
    "entries", "cards", "decks", "data", "items", "words", "notes", "flashcards", "terms", "questions", "results",
  ]

  /// The keys and deck names that lead to the list, outermost first.
  let levels: [String]
  let records: [Node]
  /// Whether the records are the entries of an object, rather than the elements of an array.
  var isMap: Bool = false

  var deckName: String { DeckName.joining(levels.filter { !Self.isWrapper($0) }) }

  static func isWrapper(_ key: String) -> Bool { wrappers.contains(key.lowercased()) }
}

/// Finds the lists of records in a JSON file, whatever they are wrapped in.
extension RecordList {
  static func all(in node: Node, levels: [String] = []) -> [RecordList] {
    if case .array = node.value { return all(among: node.children, levels: levels) }
    return node.value.members.isEmpty ? [] : all(inMap: node, levels: levels)
  }

  static func all(among elements: [Node], levels: [String] = []) -> [RecordList] {
    let decks = elements.filter(\.value.isDeck)
    if !decks.isEmpty { return decks.flatMap { all(in: $0, levels: levels + [name(ofDeck: $0.value)]) } }
    // One pair to an object: [{"perro": "dog"}, {"gato": "cat"}].
    if elements.count > 1, elements.allSatisfy({ $0.value.members.count == 1 }), shareNoKeys(elements) {
      return [
        RecordList(
          levels: levels,
          records: elements.flatMap { element in element.children.suffix(1).map { pair($0, range: element.range) } })
      ]
    }
    guard elements.contains(where: \.value.isRecord) else { return [] }
    return [RecordList(levels: levels, records: elements)]
  }

  private static func all(inMap map: Node, levels: [String]) -> [RecordList] {
    func descend(into members: [Node]) -> [RecordList] {
      members.flatMap { all(in: $0, levels: levels + [$0.key?.text ?? ""]) }
    }
    let members = map.children
    let wrapped = members.filter { isWrapper($0.key?.text ?? "") && $0.value.mayHoldRecords }
    if !wrapped.isEmpty { return descend(into: wrapped) }
    // A larger object is more likely a dictionary that happens to define "question" and "answer".
    let isCard = map.value.hasSides && members.count < 8
    let nested = members.filter { member in
      !(isCard && ChoiceColumns.isAboutChoices(member.key?.text ?? ""))
        && (member.value.listsRecords
          || (!member.value.hasSides && member.value.members.contains(where: \.value.mayHoldRecords)))
    }
    if !nested.isEmpty { return descend(into: nested) }
    if isCard { return [RecordList(levels: levels, records: [map])] }
    // A map for each deck: {"Animals": {"perro": "dog"}, "Food": {"pan": "bread"}}.
    if members.count > 1, members.allSatisfy({ !$0.value.members.isEmpty }), shareNoKeys(members) {
      return descend(into: members)
    }
    return [RecordList(levels: levels, records: members.map(record), isMap: true)]
  }

  /// Returns the record for an entry of a map. Its key is the question, unless the value has one or the key is only a
  /// number.
  private static func record(for entry: Node) -> Node {
    let fields = entry.value.members
    guard !fields.isEmpty else { return pair(entry, range: entry.whole) }
    let hasQuestion = fields.contains { ColumnNames.meaning(of: $0.key)?.role == .question }
    let isNumbered = Int(entry.key?.text ?? "") != nil && fields.count > 1
    return Node(
      (hasQuestion || isNumbered ? [] : [entry.keyNode.named("question")]) + entry.children, range: entry.whole)
  }

  private static func pair(_ member: Node, range: Range<Int>) -> Node {
    Node([member.keyNode, member.named(nil)], range: range)
  }

  private static func name(ofDeck deck: JSON) -> String {
    let named = deck["name"] ?? deck["title"]
    return named?.text ?? deck.firstText ?? ""
  }

  private static func shareNoKeys(_ objects: [Node]) -> Bool {
    let keys = objects.flatMap(\.value.members).map(\.key)
    return Set(keys).count == keys.count
  }
}

extension JSON {
  /// The first string among an object's values or an array's elements.
  var firstText: String? {
    let values = members.map(\.value) + elements
    return values.lazy.compactMap(\.text).first
  }

  var isCollection: Bool { !members.isEmpty || !elements.isEmpty }
  fileprivate var isRecord: Bool { !members.isEmpty || elements.count > 1 }
  fileprivate var listsRecords: Bool { elements.contains(where: \.isRecord) }
  fileprivate var mayHoldRecords: Bool { listsRecords || !members.isEmpty }

  /// Whether this is an object that holds a list of cards, and is no card itself.
  fileprivate var isDeck: Bool {
    !hasSides && !members.contains { ChoiceColumns.isAboutChoices($0.key) && $0.value.listsRecords }
      && (members.contains(where: \.value.listsRecords) || (!members.isEmpty && members.allSatisfy(\.value.isDeck)))
  }

  /// Whether an object names a question and an answer, and so is a card.
  fileprivate var hasSides: Bool {
    let roles = members.prefix(50).compactMap { ColumnNames.meaning(of: $0.key)?.role }
    return roles.contains(.question)
      && (roles.contains(.answer) || members.prefix(50).contains { ChoiceColumns.isAboutChoices($0.key) })
  }
}
