import UnicodeText

/// Something that can be done to many cards at once.
package enum CardChange: Equatable, Sendable {
  case setAside, restore, reset
  /// Hides the cards until tomorrow.
  case bury
  /// Makes the cards due in so many days from today, spread evenly over the range.
  case due(ClosedRange<Int>)
  /// One of `Flag`'s numbers, or 0 for none.
  case flag(Int)
  case addTags([String])
  /// Removes these tags and their child tags.
  case removeTags([String])
  case move(to: String)
  case delete
  /// `field` is a role, or the name of a column or a field.
  case set(field: String, to: String)

  private static let farthestDay: Int = 36500

  /// Parses a number or a range of days, such as `3` or `1-14`.
  package static func days(_ text: String) -> ClosedRange<Int>? {
    let ends = text.substituting("–", "-").pieces("-").map { Int($0.trimmed) }
    guard ends.count <= 2, let first = ends[0], let last = ends[ends.count - 1] else { return nil }
    return min(first, last) >= 0 && max(first, last) <= farthestDay ? min(first, last)...max(first, last) : nil
  }

  /// Splits typed text into tags, at spaces and commas.
  package static func tags(in text: String) -> [String] { text.substituting(",", " ").words.map(\.printable) }

  /// Whether the change takes cards out of their deck.
  package var removesFromDeck: Bool {
    switch self {
    case .delete, .move: true
    default: false
    }
  }

  package var editsNote: Bool {
    switch self {
    case .setAside, .restore, .reset, .bury, .due, .flag: false
    case .addTags, .removeTags, .move, .delete, .set: true
    }
  }

  /// Returns what was done to `cards`, such as "set aside 3 cards".
  package func report(on cards: String) -> String {
    switch self {
    case .setAside: "set aside \(cards)"
    case .bury: "buried \(cards) until tomorrow"
    case .restore: "restored \(cards)"
    case .reset: "reset \(cards)"
    case .due(let days) where days.count > 1:
      "made \(cards) due in \(days.lowerBound) to \(counted(days.upperBound, "day"))"
    case .due(let days):
      "made \(cards) due " + (days.lowerBound == 0 ? "today" : "in \(counted(days.lowerBound, "day"))")
    case .flag(let number): Flag(rawValue: number).map { "flagged \(cards) \($0.name)" } ?? "took the flag off \(cards)"
    case .addTags(let tags): "tagged \(cards) \(tags.joined(separator: " "))"
    case .removeTags(let tags): "took the tag \(tags.joined(separator: " ")) off \(cards)"
    case .move(let deck): "moved \(cards) to \(deck)"
    case .delete: "deleted \(cards)"
    case .set(let field, _): "set the \(field) of \(cards)"
    }
  }
}

/// A change that can be taken back.
package struct Step: Equatable, Sendable {
  /// The step's number in the journal; nil if nothing had to be written.
  package var number: Int?
  /// What was done, such as "deleted 3 cards".
  package var report: String
  package var changes: Changes

  package init(number: Int?, report: String, changes: Changes) {
    self.number = number
    self.report = report
    self.changes = changes
  }

  package var sentence: String { report.withCapital + "." }
}
