import Content
import Learning
import Markup
import UnicodeText

extension MarkdownDeck {
  /// Reads a `C:` card if it has masks, and returns how many of the lines it took.
  mutating func readOcclusion(_ side: Lines) throws -> Int? {
    guard let first = side.dropFirst().firstIndex(where: { !$0.isCode && MaskLines.isMaskOrSetting($0.text) }),
      side.contains(where: { MaskLines.isMask($0.text) }),
      case let front = side[..<first],
      front.text.includes("![") || MarkdownCloze(bracketsIn: front.sideText).gaps.isEmpty
    else { return nil }
    let masks = side[first...(side.lastIndex { MaskLines.isMaskOrSetting($0.text) } ?? first)]
    let tagLine = side[masks.endIndex...].first.flatMap { $0.text.begins("Tags: ") ? $0 : nil }
    let (tags, end) = (Array(tagLine?.text.words.dropFirst() ?? []), masks.range.upperBound)
    let lines = side[..<(masks.endIndex + (tagLine == nil ? 0 : 1))]
    let slots: Slots = { text, _ in
      [
        Slot(.question, front.sideRange, in: text),
        Slot(.ignored, name: Field.masks.name, masks.range, in: text, markup: .plain),
        Slot(tags: tags, at: end..<(tagLine?.end ?? end)) { $0.isEmpty ? "" : "\nTags: " + $0.joined(separator: " ") },
      ]
    }
    var (cards, hidesOthers): ([(id: CardID, challenge: Challenge)], Bool) = ([], true)
    let faulty = masks.first { (try? MaskLines.sheet(in: $0.text)) == nil } ?? side[side.startIndex]
    try collector.attempt(line: faulty.number) { [latex] collector in
      let sheet = try MaskLines.sheet(in: masks.text)
      let found = try MaskLines.cards(of: MarkdownText.render(front.sideText, latex: latex), under: sheet)
      if let line = collector.line(ofCardAmong: found.map(\.id)) {
        throw CardFault("these masks have the same name as those on line \(line); give each an Id of its own")
      }
      (cards, hidesOthers) = (found, sheet.hidesOthers)
    }
    try add(
      lines, format: markedFormat, note: lines.text, ids: cards.map(\.id), tags: tags, areSiblings: !hidesOthers,
      slots: slots
    ) { cards.map(\.challenge) }
    return lines.count
  }
}
