import Platform
import UnicodeText

/// Guesses which card another is being mixed up with.
package enum Confusion {
  /// Characters that learners take for one another, though they share nothing as text.
  private static let lookalikes: [Substring] =
    "ぬめあ われね るろ さきち はほけ いり こに うつら まも シツ ソンリ クケタ ワウフ コユヨ ノメヌ スヌ チテ マアム 人入八 日目白 土士 未末 大犬太 右左石 千干 午牛 力刀 木本休"
    .split(separator: " ")
  private static let longestCompared: Int = 80

  /// Returns the card that `card` is most likely mixed up with: one whose question or answer is nearly the same, and
  /// that is missed too. Returns nil if none is alike.
  package static func likeliest(for card: FlashCard, among others: [FlashCard]) -> FlashCard? {
    let own = sides(of: card)
    let scored = others.filter { $0.id.base != card.id.base && ($0.note == nil || $0.note != card.note) }.map { other in
      let likeness = zip(own, sides(of: other)).map(likeness)
      let trouble = min(Double(other.schedule.tally.missDays), 5) / 20 + (other.schedule.isUnseen ? 0 : 0.1)
      return (
        card: other, likeness: likeness.max() ?? 0, score: (likeness.max() ?? 0) + likeness.reduce(0, +) / 4 + trouble
      )
    }
    return scored.filter { $0.likeness >= 0.45 }.max { $0.score < $1.score }?.card
  }

  private static func sides(of card: FlashCard) -> [[Character]] {
    let own = card.challenge.questionFirst
    return [own.question.plain, own.expected.plain, own.pronunciation ?? ""].map {
      Array($0.prefix(longestCompared).description.caseFolded)
    }
  }

  /// Returns how alike two texts are, from 0 to 1.
  private static func likeness(_ first: [Character], _ second: [Character]) -> Double {
    let length = max(first.count, second.count)
    guard length > 0 else { return 0 }
    if length == 1, let one = first.first, let other = second.first {
      let differOnlyInMarks = String(one).nfd.unicodeScalars.first == String(other).nfd.unicodeScalars.first
      if lookalikes.contains(where: { $0.contains(one) && $0.contains(other) }) { return 0.9 }
      return one == other ? 1 : differOnlyInMarks ? 0.7 : 0
    }
    return editDistance(first, second, limit: length * 3 / 5).map { 1 - Double($0) / Double(length) } ?? 0
  }
}
