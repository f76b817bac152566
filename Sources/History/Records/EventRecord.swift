import JSONCoding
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

  /// Stands for a field that is not there.
  static let absent: Int = .min
  static let fields: [Field] = Field.allCases
  private static let days: ClosedRange<Int> = -100_000...10_000_000

  var card: CardID
  var time: Int
  var kind: String
  var nonce: Int
  /// A link's other card, the parameters, a setting's value, a word, or the deck of a review.
  var value: String?
  /// A JSON object of all other fields.
  var extra: String?
  private var numbers: SIMD16<Int> = SIMD16(repeating: absent)

  init(card: CardID, time: Int, kind: String, nonce: Int) {
    self.card = card
    self.time = time
    self.kind = kind
    self.nonce = nonce
  }

  init(_ event: Event) {
    self.init(card: event.card, time: event.time, kind: "", nonce: event.nonce)
    switch event.kind {
    case .review(let answer, let due, let row, let wait):
      kind = "review"
      put(wait, ankiCard: event.ankiCard)
      value = event.deck
      self[.due] = due?.number
      put(answer)
      put(row)
    case .practice(let answer):
      kind = "practice"
      put(answer)
    case .undo(let time, let nonce):
      kind = "undo"
      self[.target] = time
      self[.targetNonce] = nonce
    case .setAside: kind = "aside"
    case .restore: kind = "restore"
    case .bury(let day):
      kind = "bury"
      self[.day] = day.number
    case .move(let old, let new):
      kind = "move"
      (self[.day], self[.due]) = (old.number, new.number)
    case .setting(let key, let deck, let text):
      kind = "setting"
      (value, extra) = (text, JSON(["deck": JSON(deck), "key": .text(key)]).encoded)
    case .flag(let number):
      kind = "flag"
      self[.type] = number
    case .reset(let row):
      kind = "reset"
      put(row)
    case .link(let other):
      kind = "link"
      value = other.description
    case .dueDay(let day, let after, let standing):
      kind = "due"
      put(standing)
      self[.due] = day?.number
      self[.target] = after
    case .ankiEntry(let row, let rating, let duration):
      kind = "anki"
      put(nil, ankiCard: event.ankiCard)
      self[.grade] = rating
      self[.duration] = duration
      put(row)
    case .parameters(let parameters):
      kind = "parameters"
      value = parameters.map { String($0) }.joined(separator: " ")
    case .word(let word): (kind, value) = ("word", word)
    case .unknown: kind = "unknown"
    }
  }

  subscript(field: Field) -> Int? {
    get { numbers[field.rawValue] == Self.absent ? nil : numbers[field.rawValue] }
    set { numbers[field.rawValue] = newValue ?? Self.absent }
  }

  var event: Event {
    let others = extra.flatMap { try? JSON(parsing: $0) }
    var event = Event(
      card: card, time: time, nonce: nonce, meaning(with: others) ?? .unknown,
      deck: value != nil && kind == "review" ? value : nil)
    event.ankiCard = others?["anki_card"]?.integer
    return event
  }

  /// Returns the event's kind, or nil if the kind is unknown or lacks a field that it needs.
  private func meaning(with others: JSON?) -> Event.Kind? {
    switch kind {
    case "review": answer.map { .review($0, due: day(.due), anki: ankiRow, wait: Self.stepWait(in: others)) }
    case "due": .dueDay(day(.due), after: self[.target] ?? 0, standing: ankiRow)
    case "practice": answer.map { .practice($0) }
    case "undo": self[.target].map { .undo(time: $0, nonce: self[.targetNonce] ?? 0) }
    case "aside": .setAside
    case "restore": .restore
    case "bury": day(.day).map { .bury($0) }
    case "move": day(.day).flatMap { old in day(.due).map { .move(from: old, to: $0) } }
    case "setting": others?["key"]?.text.map { .setting(key: $0, deck: others?["deck"]?.text, value: value) }
    case "flag": self[.type].map { .flag($0.clamped(to: 0...Flag.allCases.count)) }
    case "reset": .reset(anki: ankiRow)
    case "link": value.map { .link(CardID($0)) }
    case "word": value.map { .word($0) }
    case "anki": ankiRow.map { .ankiEntry($0, rating: self[.grade] ?? 0, duration: self[.duration] ?? 0) }
    case "parameters": value.map { .parameters($0.words.compactMap { Double($0) }) }
    default: nil
    }
  }

  private var answer: Answer? {
    guard let grade = self[.grade].flatMap(Grade.init), let day = day(.day) else { return nil }
    return Answer(grade, on: day, duration: self[.duration] ?? 0)
  }

  private static func stepWait(in others: JSON?) -> StepWait? {
    guard let others, let step = others["step"]?.integer, let seconds = others["wait"]?.integer else { return nil }
    return StepWait(step: step.clamped(to: 0...1000), seconds: seconds.clamped(to: 0...86400))
  }

  private var ankiRow: AnkiRow? {
    self[.type].map { AnkiRow(type: $0, interval: self[.interval] ?? 0, factor: self[.factor] ?? 0) }
  }

  private func day(_ field: Field) -> Day? { self[field].map { Day($0.clamped(to: Self.days)) } }

  private mutating func put(_ answer: Answer) {
    self[.day] = answer.day.number
    self[.grade] = answer.grade.rawValue
    self[.duration] = answer.duration
  }

  private mutating func put(_ wait: StepWait?, ankiCard: Int?) {
    guard wait != nil || ankiCard != nil else { return }
    let members = [("anki_card", ankiCard), ("step", wait?.step), ("wait", wait?.seconds)]
    extra = JSON.object(members.compactMap { key, number in number.map { (key, .integer($0)) } }).encoded
  }

  private mutating func put(_ row: AnkiRow?) {
    self[.type] = row?.type
    self[.interval] = row?.interval
    self[.factor] = row?.factor
  }
}
