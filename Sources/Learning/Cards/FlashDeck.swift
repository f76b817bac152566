import UnicodeText

/// The cards being studied: decks by name with their subdecks, or the whole day, perhaps narrowed by a query.
package struct FlashDeck: Hashable, Sendable {
  /// What a day holds besides the decks in use, which it takes one after another.
  package struct Agenda: Hashable, Sendable {
    /// The decks that were studied last.
    package var first: [String]
    /// The deck with the course's next lesson, which comes at the end.
    package var course: String?

    package init(first: [String], course: String? = nil) { (self.first, self.course) = (first, course) }
  }

  /// What the learner's decks are called together.
  package static let allTitle: String = "All decks"

  /// No names means all the decks but the built-in ones that are not in use.
  package var names: [String]
  package var query: Search?
  /// For listing. Nil is the order of the files.
  package var order: CardOrder?
  /// Nil unless this is the whole day.
  package var agenda: Agenda?

  package init(_ names: [String] = [], query: Search? = nil) {
    self.names = names
    self.query = query?.text.isEmpty == true ? nil : query
  }

  package init(day agenda: Agenda, query: Search? = nil) {
    self.init(query: query)
    self.agenda = agenda
  }

  /// Nil if it is several decks, or all of them.
  package var onlyName: String? { names.count == 1 ? names[0] : nil }
  /// Its `names`, or for a day those that come first.
  package var askedNames: [String] { agenda?.first ?? names }
  package var isNarrowed: Bool { query != nil }
  package var whole: FlashDeck { agenda.map { FlashDeck(day: $0) } ?? FlashDeck(names) }

  package var title: String {
    let name = agenda != nil ? "Today" : names.isEmpty ? Self.allTitle : names.joined(separator: ", ")
    return query.map { "\(name) \($0.title)" } ?? name
  }

  /// For a day, the part of it that a card of this deck belongs to, or without a name the part that comes first.
  package func part(holding name: String?) -> FlashDeck {
    guard let first = agenda?.first else { return self }
    guard let name, !first.contains(where: { DeckName.contains($0, name) }) else {
      return FlashDeck(first, query: query)
    }
    return FlashDeck([DeckName.lineage(of: name)[0]], query: query)
  }
}
