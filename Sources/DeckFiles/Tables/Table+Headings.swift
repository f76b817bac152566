import Platform
import UnicodeText

/// Telling the rows among the cards that are not cards.
extension Table {
  private static let headingWords: Set<String> = [
    "lesson", "unit", "chapter", "week", "part", "section", "day", "level", "page", "list", "lektion", "kapitel",
    "lección", "leçon", "total", "end", "source", "exported", "generated", "updated", "created", "sheet",
  ]
  private static let totalWords: Set<String> = ["total", "totals", "sum", "count", "grand"]

  /// Whether a row is a heading between cards, a repeated header, or a spreadsheet's totals. Any other lone word is a
  /// card without an answer.
  func isHeading(at index: Int, isLast: Bool) -> Bool {
    let row = rows[index]
    if let names, row.cells.starts(with: names) { return true }
    let filled = row.filledCount
    if filled == 1 { return isLoneHeading(at: index, isLast: isLast) }
    // "Lesson 1: Animals" has a separator in it, and a blank row or the top of the file before it.
    if filled == 2, hasFewBlanks, index == 0 || rows[index - 1].filledCount == 0, Self.hasNumberedHeading(row) {
      guard let next = rows[safe: index + 1], !Self.hasNumberedHeading(next) else { return false }
      return next.filledCount == 0 || Self.isNumberedHeading(row[0])
    }
    return isLast && Self.isTotal(row)
  }

  private func isLoneHeading(at index: Int, isLast: Bool) -> Bool {
    let text = rows[index].cells.first { !$0.isEmpty } ?? ""
    let isFramed = text.first.map("=-*_[【~".contains) == true && text.last.map("=-*_]】~".contains) == true
    if isFramed || text.ends(":") { return true }
    let hasHeadingWord = Self.headingWords.contains(Self.firstWord(of: text)) || text.begins("第")
    if hasHeadingWord, text.contains(where: \.isNumber) || text.includes(":") { return true }
    return followsGap(index) && (!isLast || text.words.count > 2)
  }

  /// Whether a blank row or a comment stands before a row, in a file where that is unusual.
  private func followsGap(_ index: Int) -> Bool {
    guard hasFewBlanks, let previous = rows[safe: index - 1] else { return false }
    let skipsLines = previous.line < rows[index].line - 1 && previous.cells.allSatisfy { !$0.includes("\n") }
    return previous.filledCount == 0 || skipsLines
  }

  private static func isTotal(_ row: TableRow) -> Bool {
    let filled = row.cells.filter { !$0.isEmpty }
    guard let label = filled.first, label.first?.isUppercase == true else { return false }
    return totalWords.contains(firstWord(of: label))
      && filled.dropFirst().allSatisfy { !$0.contains(where: \.isLetter) }
  }

  private static func firstWord(of text: String) -> String { String(text.caseFolded.prefix(while: \.isLetter)) }

  private static func hasNumberedHeading(_ row: TableRow) -> Bool { row.cells.contains(where: isNumberedHeading) }

  private static func isNumberedHeading(_ cell: String) -> Bool {
    let words = cell.words
    return words.count == 2 && Int(words[1]) != nil && headingWords.contains(words[0].caseFolded)
  }
}
