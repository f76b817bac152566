import Learning
import UnicodeText

/// Finding what stands above the cards: titles, and a header.
extension Table {
  /// Passes over the titles, takes the header if there is one, and returns where the cards start.
  mutating func takeHeader(stored: Layout.Table?, collector: inout CardCollector) -> Int {
    guard names == nil else { return 0 }
    let options = collector.reading.options
    let usual = commonest(rows.prefix(300).map(\.width).filter { $0 > 1 })?.value ?? 2
    var first = firstFullRow(usualWidth: usual)
    let header = options.hasHeader == false ? nil : headerIndex(from: first, options: options, stored: stored)
    // Straight above the cards, a lower-case word is a card that lacks its answer rather than a title.
    while header == nil, first > 0, rows[first - 1].filledCount == 1, rows[first - 1][0].first?.isLowercase == true {
      first -= 1
    }
    // A table that has been sorted with its header has cards above that.
    let above = header.map { rows[..<$0].count { $0.filledCount > 1 } } ?? 0
    let isSorted =
      stored?.names != nil && above > stored?.titles ?? 0 && header.map { rows[$0 - 1].filledCount > 1 } == true
    titles = isSorted ? 0 : above
    if hasTitles {
      collector.deck.passedOverLines += rows[..<(isSorted ? first : header ?? first)].filter { $0.filledCount > 0 }.map(
        \.line)
    }
    guard let header else { return hasTitles ? first : 0 }
    let row = rows[header]
    let width = usual <= row.cells.count ? max(row.width, usual) : row.width
    names = Array(row.cells.prefix(width))
    self.header = row
    return isSorted ? first : header + 1
  }

  private func firstFullRow(usualWidth: Int) -> Int {
    let first = rows.firstIndex { $0.filledCount > 1 || $0[0].includes("{{c") } ?? rows.count
    // Lines such as "Exported:,2 May" stand above the table proper, with a blank row between.
    guard let gap = rows[first...].prefix(6).firstIndex(where: { $0.filledCount == 0 }),
      rows[first..<gap].allSatisfy({ $0[0].ends(":") || (usualWidth > 3 && $0.width <= 2) })
    else { return first }
    return rows[gap...].firstIndex { $0.filledCount > 1 } ?? first
  }

  private func headerIndex(from first: Int, options: ReadingOptions, stored: Layout.Table?) -> Int? {
    guard first < rows.count else { return nil }
    let isDeclared = options.hasHeader == true
    let known = Set(stored?.names?.map(\.caseFolded) ?? []).subtracting([""])
    let same =
      known.isEmpty
      ? nil
      : rows.indices[first...].first {
        rows[$0].cells.count { known.contains($0.caseFolded) } >= max(1, min(2, known.count))
      }
    if let same { return same }
    let named = rows.indices[first...].prefix(10).first { index in
      guard isSetOff(index, from: first), ColumnNames.areHeader(rows[index].cells) else { return false }
      return isDeclared || !startsListOfLanguages(index)
    }
    if let named { return named }
    let chosen = [options[.question], options[.answer], options[.pronunciation]].compactMap { $0 }
    let chosenNames = chosen.filter { Int($0) == nil }.map(\.caseFolded)
    let hasChosenName = rows[first].cells.contains { chosenNames.contains($0.caseFolded) }
    let isRenamed = rows[first].cells.contains { known.contains($0.caseFolded) }
    let mayStandOut = stored == nil || stored?.names != nil
    return isDeclared || hasChosenName || isRenamed || (mayStandOut && standsOut(first)) ? first : nil
  }

  /// Whether a row is set off enough to be the header. Below the first row, only a blank row or narrower rows above
  /// tell a header from a card that reads like one.
  private func isSetOff(_ index: Int, from first: Int) -> Bool {
    let isLanguagesOnly = rows[index].cells.allSatisfy { ColumnNames.meaning(of: $0)?.role == nil }
    guard !isLanguagesOnly || index - first < 3 else { return false }
    let asWideAbove = rows[first..<index].count { $0.filledCount >= rows[index].filledCount }
    if asWideAbove == 0 || (index == first + 1 && ColumnNames.nameBothSides(rows[index].cells)) { return true }
    let followsBlank = rows[index - 1].filledCount == 0
    return asWideAbove <= 2 && followsBlank && rows.count - index > 2 * asWideAbove + 1
  }

  /// Whether a row and the next ones all start with a language's name. In a deck of such names, `English,Englisch` is a
  /// card like the rest.
  private func startsListOfLanguages(_ index: Int) -> Bool {
    func isLanguage(_ row: TableRow) -> Bool { ColumnNames.meaning(of: row[0])?.isLanguage == true }
    let next = rows[(index + 1)...].prefix(2)
    return isLanguage(rows[index]) && !next.isEmpty && next.allSatisfy(isLanguage)
  }

  /// Whether a row with no telling names is a header all the same, by being unlike the rows below.
  private func standsOut(_ index: Int) -> Bool {
    let cells = rows[index].cells
    let filled = cells.indices.filter { !cells[$0].isEmpty }
    let names = filled.map { cells[$0] }
    guard names.allSatisfy(Self.couldNameColumn) else { return false }
    let below = rows[(index + 1)...].prefix(100).filter { $0.filledCount > 1 }
    let contrasts = filled.map { ColumnProfile($0, of: below).contrast(with: cells[$0]) }
    let isKnown = names.contains { $0.count > 2 && ColumnNames.meaning(of: $0) != nil }
    let isWordy = names.allSatisfy { $0.script == .latin && $0.dropFirst(2).contains(where: \.isLowercase) }
    if contrasts.contains(where: \.inKind), isWordy || isKnown { return true }
    return contrasts.allSatisfy(\.inCase) || (isKnown && contrasts.contains(where: \.inCase) && names.count > 2)
  }

  private static func couldNameColumn(_ cell: String) -> Bool {
    cell.count <= 30 && cell.words.count <= 3 && !cell.ends("?") && !cell.contains(where: \.isNumber)
  }
}
