import Learning
import Markup
import Platform
import UnicodeText

/// Reading each of a file's tables as it was read before.
extension CardCollector {
  func storedTable(at place: String?) -> Layout.Table? {
    place == nil ? nil : reading.layout?.tables.first { $0.place == place }
  }

  /// Returns the stored layout whose side columns are among `names`, with its roles moved to match; or else the one
  /// stored for this place.
  func storedTable(named names: [String]?, at place: String?) -> Layout.Table? {
    guard let names, let stored = reading.layout?.tables else { return storedTable(at: place) }
    let namesakes = stored.filter { $0.names == names && $0.place == place }
    let earlier = namesakes.count > 1 ? deck.layout.tables.count { $0.names == names && $0.place == place } : 0
    let others = ([storedTable(at: place)].compactMap { $0 } + stored).lazy.compactMap { $0.following(names) }
    return namesakes[safe: earlier] ?? others.first ?? storedTable(at: place)
  }

  /// Returns and records a table's layout, guessing only what `known` does not say. If `known` no longer fits, a new
  /// guess must find the same sides, or this throws `Misfit`.
  mutating func layout(of rows: [TableRow], from blank: Layout.Table, known: Layout.Table?, markup: Layout.Markup?)
    throws
    -> Layout.Table
  {
    let fits = known.map { known in
      known.names == blank.names && (known.names != nil || rows.isEmpty || rows.contains { $0.width == known.width })
    }
    var guess = ColumnGuess(fits == true ? known ?? blank : blank, rows: rows, reading: reading, path: path)
    var layout = try guess.completed()
    if let known, fits == false, !rows.isEmpty {
      guard known.names == nil || blank.names != nil else { throw Misfit(reason: "its header has gone") }
      let sides: [ParsedDeck.Role] = [.question, .answer]
      if let moved = sides.first(where: { known[$0] != layout[$0] }) {
        let name = known[moved].flatMap { known.names?[safe: $0] }
        throw Misfit(reason: name.map { "its column '\($0.prefix(40))' has gone" } ?? "its rows have other columns now")
      }
    }
    let isHTML = { HTMLText.looksLikeHTML(rows.map(\.cells)) }
    layout.markup = markup ?? (known.map { $0.markup == .someHTML } ?? isHTML() ? .someHTML : .taggedCells)
    (layout.place, layout.titles) = (blank.place, blank.titles)
    deck.doubt = [deck.doubt, guess.doubt].compactMap { $0 }.max { !$0.withholdsCards && $1.withholdsCards }
    if !rows.isEmpty { deck.layout.tables.append(layout) }
    return layout
  }
}

extension Layout.Table {
  /// Returns this layout adjusted to a header whose columns have been moved, added or removed. Nil if the question's or
  /// the answer's column is gone.
  fileprivate func following(_ header: [String]) -> Layout.Table? {
    guard var left = names?.map({ Optional($0.caseFolded) }) else { return nil }
    let sources = header.map { name -> Int? in
      let source = left.firstIndex(of: name.caseFolded)
      if let source { left[source] = nil }
      return source
    }
    var table = self
    (table.names, table.width) = (header, header.count)
    table.roles = sources.map { $0.flatMap { roles[safe: $0] ?? nil } }
    table.media = media.compactMap(sources.firstIndex)
    table.shownTags = shownTags.compactMap(sources.firstIndex)
    let isNamed = [table[.question], table[.answer]].allSatisfy { $0.map { !header[$0].isEmpty } == true }
    return isNamed ? table : nil
  }
}
