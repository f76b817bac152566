import UnicodeText

/// A search for cards, in Anki's syntax. Only `QueryParser` makes one.
package indirect enum Query: Hashable, Sendable {
  case all([Query])
  case any([Query])
  case not(Query)
  /// One of the patterns occurs somewhere in the card's fields.
  case text([Pattern])
  /// One of the patterns is the whole of a field. `typed` is the name as it was written.
  case field(name: Pattern, typed: String, [Pattern])
  /// The card is in this deck, or in one of its subdecks.
  case deck(Pattern)
  case tag(Pattern)
  case untagged
  case noteType(Pattern)
  case template(Pattern)
  /// The card's number within its note, counted from 0.
  case ordinal(Int)
  case flag(Int)
  case state(StateTest)
  /// A regular expression matches somewhere in the card's fields, or in the fields of one name.
  case expression(Expression, field: Pattern?)
  case tagExpression(Expression)
  /// A tag, with the pattern folded as text is, so that accents do not count.
  case plainTag(Pattern)
  /// The pattern occurs in a cloze note, read without its cloze marks.
  case clozeText(Pattern)
  /// `typed` is the term as it was written.
  case anki(AnkiTest, typed: String)

  /// The query's single terms, without the `and`, `or` and `not` that join them.
  package var terms: [Query] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.terms)
    case .not(let inner): inner.terms
    default: [self]
    }
  }

  /// Whether the query tests a card's state or flag, so that its results can change with an answer or with the day.
  package var usesHistory: Bool {
    terms.contains { term in
      switch term {
      case .state, .flag: true
      default: false
      }
    }
  }
}

/// A part of a query that cannot be understood.
package struct QueryError: Error, Equatable, CustomStringConvertible {
  package let part: String
  package let problem: String

  package init(_ part: String, _ problem: String) {
    self.part = part
    self.problem = problem
  }

  package var description: String { "'\(part.prefix(60).description.printable)' \(problem)" }
}

/// What cards are listed by. Cards that have no such value come last, whether or not the order is reversed.
package struct CardOrder: Hashable, Sendable {
  package enum Key: String, CaseIterable, Sendable { case due, lapses, difficulty, recall, question }

  package let key: Key
  package let isReversed: Bool

  package init(_ key: Key, isReversed: Bool = false) {
    self.key = key
    self.isReversed = isReversed
  }

  /// Parses a key such as `due`, or `-due` for the reverse order.
  package init?(_ text: String) {
    guard let key = Key(rawValue: (text.after("-") ?? text).lowercased()) else { return nil }
    self.init(key, isReversed: text.begins("-"))
  }
}
