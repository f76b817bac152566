import Learning
import UnicodeText

/// Cards whose sides start with a word such as `Question:`, where hashcards has a letter.
enum LabelledPairs: TextFormat {
  static let formats: [DeckFormat] = [.labelledPairs]
  static let isMarked: Bool = true

  /// Claims a file if over a quarter of its lines have labels or it has three pairs, and four in five labels are paired
  /// as question and answer.
  static func claim(on text: DeckText) -> Claim? {
    let sample = text.opening.prefix(300)
    // A file that is hashcards already may well have a line such as "Answer: 4" inside a card.
    guard !sample.contains(where: { $0.begins("Q:") }) else { return nil }
    let sides = sample.compactMap { SideMarker.labelled(in: $0)?.side }.filter { $0 == .question || $0 == .answer }
    let pairs = zip(sides, sides.dropFirst()).count { $0 == .question && $1 == .answer }
    // Headings that are labelled as questions are left to `HeadingDeck`, unless each has a labelled answer.
    guard
      sample.count(where: { $0.begins("#") && SideMarker.labelled(in: $0)?.side == .question }) <= pairs
        + (sample.count < 300 ? 0 : 1)
    else { return nil }
    let isUsual = sides.count * 4 > sample.count { !$0.trimmed.isEmpty } || pairs > 2
    return pairs > 0 && pairs * 5 >= sides.count * 2 && isUsual ? .likely : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? { try MarkdownDeck.read(text, markedAs: .labelledPairs) }
}
