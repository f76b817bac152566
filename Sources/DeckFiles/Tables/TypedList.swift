import Learning
import Platform
import UnicodeText

/// A list as a person types it: perhaps with bullets or numbers, and with the separator in an answer now and then.
struct TypedList {
  private let separator: Separator
  private let cellCount: Int
  private let hasBullets: Bool

  init(_ lines: [String], separator: Separator, collector: inout CardCollector) {
    self.separator = separator
    let sample = lines.prefix(300).filter { separator.split($0, into: 2).count == 2 && !$0.begins("#") }
    hasBullets = collector.layoutFact(.bullets) { sample.count { Self.withoutBullet($0) != nil } * 2 > sample.count }
    cellCount = collector.layoutFact(.cells) {
      let usual = commonest(sample.map { separator.split(Self.withoutBullet($0) ?? $0, into: 8).count })
      // More than two cells are believed only if four lines in five have them.
      return sample.count > 1 && (usual?.count ?? 0) * 5 >= sample.count * 4 ? max(2, usual?.value ?? 2) : 2
    }
  }

  func places(in line: String) -> [Range<Int>] {
    var cells = separator.places(in: line, from: hasBullets ? Self.bulletLength(of: line) : 0, count: cellCount)
    if line.begins("- "), !hasBullets, cells.count > 1, cells[0].count > 2 {
      cells[0] = line.trimming(2..<cells[0].upperBound)
    }
    // With the middle left out, the last part is still the answer.
    if cellCount == 3, cells.count == 2 { cells.insert(cells[0].upperBound..<cells[0].upperBound, at: 1) }
    return cells
  }

  func writing(_ table: Table, _ layout: Layout.Table) -> (writer: any NoteWriting, slots: (Int) -> Slots) {
    let writer = ListWriter(layout: layout, separator: separator, hasBullets: hasBullets)
    return (writer, { writer.slots(of: table.rows[$0]) })
  }

  /// Returns the length in bytes of a line's bullet or number with its indentation, or 0 if it has none.
  static func bulletLength(of line: String) -> Int {
    withoutBullet(line).map { line.trimming(0..<line.utf8.count).upperBound - $0.utf8.count } ?? 0
  }

  static func withoutBullet(_ line: String) -> String? {
    let text = line.trimmed
    let number = text.prefix { $0.isASCII && $0.isNumber }
    let bullets =
      number.isEmpty
      ? ["- ", "* ", "• ", "•\t", "+ ", "– "] : ["\(number). ", "\(number)) ", "\(number).\t", "\(number))\t"]
    return bullets.lazy.compactMap(text.after).first
  }
}
