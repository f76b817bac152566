import UnicodeText

/// Reading the terms that only a card from Anki can answer.
extension AnkiTest {
  /// Parses a term that only Anki's cards can answer, and gives nil for any other. `name` is in lower case.
  init?(name: String, value: String, of term: String) throws(QueryError) {
    func ids(_ text: String) throws(QueryError) -> Set<Int> {
      let numbers = text.pieces(",").compactMap { Int($0) }
      guard numbers.count == text.pieces(",").count else { throw QueryError(term, "needs ids, with commas between") }
      return Set(numbers)
    }
    switch (name, value) {
    case ("nid", _): self = .note(.noteIDs(try ids(value)))
    case ("cid", _): self = .note(.cardIDs(try ids(value)))
    case ("mid", _): self = .note(.typeID(try Query.number(value, in: 0...Int.max, of: term, "a note type's id")))
    case ("added", _): self = .note(.added(days: try Query.days(value, of: term)))
    case ("edited", _): self = .note(.edited(days: try Query.days(value, of: term)))
    case ("dupe", _):
      guard let (type, text) = value.cut(at: ","), let id = Int(type) else {
        throw QueryError(term, "needs a note type's id, a comma and a text")
      }
      self = .note(.duplicate(typeID: id, firstField: Self.unescaped(text)))
    case ("did", _): self = .schedule(.deckIDs(try ids(value)))
    case ("deck", "filtered"): self = .schedule(.filtered)
    case ("deck", "current"): self = .schedule(.currentDeck)
    case ("preset", _): self = .schedule(.preset(Self.unescaped(value)))
    case ("is", "buried-manually"): self = .schedule(.buried(byHand: true))
    case ("is", "buried-sibling"): self = .schedule(.buried(byHand: false))
    case ("resched", _):
      self = .schedule(.logged(.more, day: -(try Query.number(value, in: 0...99999, of: term, "days")), rating: 0))
    case ("has-cd", _): self = .schedule(.hasCustomData(key: Self.unescaped(value)))
    case ("prop", _):
      guard let test = try Self.comparison(value, of: term) else { return nil }
      self = .schedule(test)
    default: return nil
    }
  }

  private static func comparison(_ text: String, of term: String) throws(QueryError) -> OfSchedule? {
    let name = String(text.prefix { !"<>=!".contains($0) })
    let (kind, key) = name.cut(at: ":") ?? (name, "")
    guard ["ease", "pos", "rated", "resched", "cdn", "cds"].contains(kind) else { return nil }
    let (relation, rest) = try Query.relation(in: text, after: name, of: term)
    func number(_ digits: String, isWhole: Bool) throws(QueryError) -> Double {
      try Query.number(digits, isWhole: isWhole, after: relation, of: term)
    }
    switch kind {
    case "ease": return .ease(relation, try number(rest, isWhole: false))
    case "pos": return .position(relation, Int(try number(rest, isWhole: true)))
    case "cdn": return .customNumber(key: key, relation, try number(rest, isWhole: false))
    case "cds": return .customText(key: key, relation, rest)
    default:
      let (days, grade) = rest.cut(at: ":").map { ($0.before, Optional($0.after)) } ?? (rest, nil)
      var rating: Int? = kind == "resched" ? 0 : nil
      if let grade { rating = try Query.number(grade, in: 1...4, of: term, "a grade from 1 to 4 after its day") }
      let day = try Query.number(days, in: -99999...0, of: term, "0 for today, or a negative number of days")
      return .logged(relation, day: day, rating: rating)
    }
  }

  private static func unescaped(_ text: String) -> String {
    text.pieces("\\\\").map { $0.substituting("\\", "") }.joined(separator: "\\")
  }
}
