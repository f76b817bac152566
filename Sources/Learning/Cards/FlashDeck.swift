import UnicodeText

/// The cards being studied: decks by name with their subdecks, or the whole day, perhaps narrowed by a query.
package struct FlashDeck: Hashable, Sendable {
  /// The decks that open and close a day. The other decks in use come between them, one after another.
  package struct Agenda: Hashable, Sendable {
    /// The decks that were studied last, which open the day.
    package var first: [String]
    /// The deck with the course's next lesson, which comes at the end.
    package var course: String?

    package init(first: [String], course: String? = nil) { (self.first, self.course) = (first, course) }
  }

  /// What the learner's decks are called together.
  package static let allTitle: String = "All decks"

  /// The decks' names. Empty means every deck except the built-in ones that are not in use.
  package var names: [String]
  package var query: Search?
  /// The order in which the cards are listed; nil for the order of the files.
  package var order: CardOrder?
  /// The day's agenda; nil unless the whole day is being studied.
  package var agenda: Agenda?

  package init(_ names: [String] = [], query: Search? = nil) {
    self.names = names
    self.query = query?.text.isEmpty == true ? nil : query
  }

  package init(day agenda: Agenda, query: Search? = nil) {
    self.init(query: query)
    self.agenda = agenda
  }

  /// The deck's name; nil for several decks, or for all of them.
  package var onlyName: String? { names.count == 1 ? names[0] : nil }
  /// The decks that were asked for by name: `names`, or for a day the decks that open it.
  package var askedNames: [String] { agenda?.first ?? names }
  package var isNarrowed: Bool { query != nil }
  package var whole: FlashDeck { agenda.map { FlashDeck(day: $0) } ?? FlashDeck(names) }

  package var title: String {
    let name = agenda != nil ? "Today" : names.isEmpty ? Self.allTitle : names.joined(separator: ", ")
    return query.map { "\(name) \($0.title)" } ?? name
  }

  /// Returns the part of a day that holds the deck `name`, or the day's first part if `name` is nil. Returns `self` if
  /// this is not a day.
  package func part(holding name: String?) -> FlashDeck {
    guard let first = agenda?.first else { return self }
    guard let name, !first.contains(where: { DeckName.contains($0, name) }) else {
      return FlashDeck(first, query: query)
    }
    return FlashDeck([DeckName.lineage(of: name)[0]], query: query)
  }
}
