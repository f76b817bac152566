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
      let sameQuestion = byQuestion[old.question, default: []].prefix(largestGroup)
      let sameAnswer = byAnswer[old.answer, default: []]
      guard sameAnswer.count <= largestGroup else { return Set(sameQuestion) }
      return Set(sameQuestion + sameAnswer.filter { isTypo(old.question, newcomers[$0].question) })
    }
    var claims: [Int: Int] = [:]
    for new in matches.joined() { claims[new, default: 0] += 1 }
    return matches.enumerated().compactMap { old, candidates in
      guard candidates.count == 1, let new = candidates.first, claims[new] == 1 else { return nil }
      return (old, new)
    }
  }

  /// Within two edits or a fifth, with under half of the characters changed.
  static func isTypo(_ before: String, _ after: String) -> Bool {
    let old = Array(before)
    let new = Array(after)
    let length = max(old.count, new.count)
    let limit = min(max(2, length / 5), 400)
    guard let distance = editDistance(old, new, limit: limit) else { return false }
    return distance * 2 < length
  }
}

extension HistoryStore.CardText {
  init(_ card: FlashCard, reading: String) {
    let challenge = card.challenge.questionFirst
    func text(_ side: StyledText, _ media: [Media]) -> String {
      ([side.plain] + media.map(\.name)).joined(separator: " ").nfc.collapsed
    }
    let question = text(challenge.question, challenge.extras.questionMedia)
    let answer = text(challenge.answer, challenge.extras.answerMedia)
    self.init(id: card.id.base, question: question, answer: answer, deck: card.origin.file, reading: reading)
  }
}
