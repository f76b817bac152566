import Learning
import UnicodeText

/// Recognises a card after a typo in it has been fixed.
enum EditMatcher {
  /// Where more cards than this share a side, no match can be trusted.
  private static let largestGroup: Int = 200

  /// The pairs that match each other and nothing else.
  static func pairs(vanished: [HistoryStore.CardText], newcomers: [HistoryStore.CardText]) -> [(old: Int, new: Int)] {
    let byQuestion = Dictionary(grouping: newcomers.indices) { newcomers[$0].question }
    let byAnswer = Dictionary(grouping: newcomers.indices) { newcomers[$0].answer }
    let matches = vanished.map { old -> Set<Int> in
      let sameAnswer = byAnswer[old.answer, default: []]
      let near =
        sameAnswer.count > largestGroup ? [] : sameAnswer.filter { isTypo(old.question, newcomers[$0].question) }
      return Set(byQuestion[old.question, default: []].prefix(largestGroup) + near)
    }
    let claims = matches.joined().reduce(into: [Int: Int]()) { $0[$1, default: 0] += 1 }
    return matches.enumerated().compactMap { old, candidates in
      candidates.first.flatMap { candidates.count == 1 && claims[$0] == 1 ? (old, $0) : nil }
    }
  }

  /// Within two edits or a fifth, with under half of the characters changed.
  static func isTypo(_ before: String, _ after: String) -> Bool {
    let (old, new) = (Array(before), Array(after))
    let length = max(old.count, new.count)
    return editDistance(old, new, limit: min(max(2, length / 5), 400)).map { $0 * 2 < length } == true
  }
}

extension HistoryStore.CardText {
  init(_ card: FlashCard, reading: String) {
    let challenge = card.challenge.questionFirst
    func text(_ side: StyledText, _ media: [Media]) -> String {
      ([side.plain] + media.map(\.name)).joined(separator: " ").nfc.collapsed
    }
    self.init(
      id: card.id.base, question: text(challenge.question, challenge.extras.questionMedia),
      answer: text(challenge.answer, challenge.extras.answerMedia), deck: card.origin.file, reading: reading)
  }
}
