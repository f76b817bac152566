import Learning
import Platform
import UnicodeText

/// Answers the terms of a query that need a stored note as Anki has it, and not as the index has folded it.
package struct NoteSearch {
  /// A test of one card. It returns nil if the answer is not known.
  private typealias Test = (StoredNote, StoredCard) -> Bool?

  private let store: NoteStore
  private let types: [String: NoteType]
  /// The second at which today ends.
  private let end: Int

  package init(_ store: NoteStore, dayEndingAt end: Int) throws {
    (self.store, self.end, types) = (store, end, try store.types())
  }

  /// Returns a term's verdicts, by the cards' places in the store. Nil for a term that the index can answer.
  package func verdicts(on term: Query) throws -> Verdicts? {
    let unsearched = types.mapValues(\.unsearchedFields)
    func searched(_ note: StoredNote) -> [String] {
      note.text.fields.enumerated().filter { unsearched[note.type]?.contains($0.offset) != true }.map(\.element)
    }
    switch term {
    case .text(let patterns) where unsearched.values.contains { !$0.isEmpty }:
      let loose = patterns.map(\.anywhere)
      return try verdicts(onNotes: { note in
        searched(note).contains { field in
          [field, NoteWriter.plain(field)].contains { text in loose.contains { $0.matches(text.searchFolded) } }
        }
      })
    case .clozeText(let pattern):
      let loose = pattern.anywhere
      return try verdicts(onNotes: { note in
        types[note.type]?.isCloze == true
          && loose.matches(searched(note).map { (try? Cloze($0).revealed) ?? $0 }.joined(separator: "\n").searchFolded)
      })
    case .expression(let expression, let name):
      let matcher = try expression.matcher()
      return try verdicts(onNotes: { note in
        guard let name else { return try matcher.isFound(in: searched(note).joined(separator: "\u{1F}")) }
        return try zip(types[note.type]?.fields ?? [], note.text.fields).contains {
          try name.matches($0.caseFolded) && matcher.isFound(in: $1)
        }
      })
    case .anki(.note(let test), let typed):
      var isAnyKnown = false
      let own = self.test(test)
      let verdicts = try verdicts { note, card in
        let verdict = own(note, card)
        if verdict != nil { isAnyKnown = true }
        return verdict
      }
      guard isAnyKnown else {
        throw QueryError(typed, "needs Anki's ids, which this import lacks; import its package again")
      }
      return verdicts
    default: return nil
    }
  }

  private func test(_ test: AnkiTest.OfNote) -> Test {
    switch test {
    case .noteIDs(let ids): return { note, _ in note.ankiID.map(ids.contains) }
    case .cardIDs(let ids): return { note, card in card.ankiID.map(ids.contains) ?? (note.ankiID == nil ? nil : false) }
    case .typeID(let id): return { note, _ in types[note.type]?.id == id }
    case .added(let days):
      return { note, card in
        (card.ankiID ?? (note.ankiID == nil ? nil : note.edited * 1000)).map { $0 > (end - days * 86400) * 1000 }
      }
    case .edited(let days):
      return { note, _ in max(note.modified, note.edited) > end - days * 86400 }
    case .duplicate(let id, let field):
      let plain = NoteWriter.plain(field)
      return { note, _ in types[note.type]?.id == id && NoteWriter.plain(note.text.fields.first ?? "") == plain }
    }
  }

  private func verdicts(onNotes test: (StoredNote) throws -> Bool) throws -> Verdicts {
    var verdicts = Verdicts()
    try store.forEachNote { note in
      guard !note.isDeleted, try test(note) else { return }
      for case let place? in note.cards.map(\.place) { verdicts[place] = true }
    }
    return verdicts
  }

  private func verdicts(by test: Test) throws -> Verdicts {
    var verdicts = Verdicts()
    try store.forEachNote { note in
      for card in note.liveCards { if let place = card.place { verdicts[place] = test(note, card) } }
    }
    return verdicts
  }
}
