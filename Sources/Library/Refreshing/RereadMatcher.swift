import Content
import History
import Learning
import Markup
import UnicodeText

/// Recognises a card whose text has changed because kuchi reads its markup differently, on both sides perhaps.
enum RereadMatcher {
  /// The least share of letter pairs that two readings of one card must have in common.
  private static let leastLikeness: Double = 0.6
  /// Beyond this many comparisons, only cards with the very same letters are matched.
  private static let mostComparisons: Int = 1_000_000

  /// Pairs the cards of two readings of the same bytes by their order. The changed cards between two unchanged ones are
  /// paired if both readings have as many there.
  static func pairs(before: [CardID], after: [CardID]) -> [(old: CardID, new: Int)] {
    let common = Set(before).intersection(after)
    let olds = before.split(omittingEmptySubsequences: false, whereSeparator: common.contains)
    let news = after.indices.split(omittingEmptySubsequences: false) { common.contains(after[$0]) }
    guard before.filter(common.contains) == after.filter(common.contains) else { return [] }
    return zip(olds, news).filter { $0.count == $1.count }.flatMap { zip($0, $1).map { ($0, $1) } }
  }

  /// Whether a card has anything that a reader could have taken another way.
  static func hasMarkup(_ challenge: Challenge) -> Bool {
    [challenge.question, challenge.answer].contains { !$0.inlays.isEmpty || $0.has(.ornament) || $0.text.includes("$") }
  }

  /// Pairs cards by their letters and digits. Each vanished card gets its one best match, unless another is more like
  /// that.
  static func pairs(vanished: [CardText], newcomers: [CardText]) -> [(old: Int, new: Int)] {
    let (olds, news) = (vanished.map(skeleton), newcomers.map(skeleton))
    let bySkeleton = Dictionary(grouping: news.indices) { news[$0] }
    let comparesAll = olds.count * news.count <= mostComparisons
    let newPairs = news.map(letterPairs)
    var scored: [(old: Int, new: Int, likeness: Double)] = []
    for (old, skeleton) in olds.enumerated() {
      let pairs = letterPairs(skeleton)
      let candidates = bySkeleton[skeleton].map { Array($0.prefix(100)) } ?? (comparesAll ? Array(news.indices) : [])
      let likenesses = candidates.map { new in
        (new, likeness(pairs, newPairs[new]) + signLikeness(vanished[old], newcomers[new], if: candidates.count <= 100))
      }.sorted { $0.1 > $1.1 }
      guard let best = likenesses.first, best.1 >= leastLikeness, likenesses.dropFirst().first?.1 != best.1 else {
        continue
      }
      scored.append((old, best.0, best.1))
    }
    var taken: Set<Int> = []
    return scored.sorted { $0.likeness > $1.likeness }.filter { taken.insert($0.new).inserted }.map { ($0.old, $0.new) }
  }

  /// Returns a card's letters and digits without the names of LaTeX commands, which one reader may spell out and
  /// another draw.
  private static func skeleton(of card: CardText) -> String {
    [card.question, card.answer].map { side in
      let words = side.split { !$0.isLetter && !$0.isNumber }.map(String.init)
      return words.filter { $0.count < 3 || !LaTeX.isName($0) }.joined().caseFolded.withoutAccents
    }.joined(separator: " ")
  }

  /// Returns each pair of neighbouring characters as a number, sorted so that two lists can be compared in one pass.
  private static func letterPairs(_ text: String) -> [UInt64] {
    let values = [0] + text.unicodeScalars.prefix(600).map { UInt64($0.value) } + [0]
    return zip(values, values.dropFirst()).map { $0 << 32 | $1 }.sorted()
  }

  /// Returns a tiny score for the whole texts, signs included, to settle ties between formulas with the same letters.
  private static func signLikeness(_ old: CardText, _ new: CardText, if isWanted: Bool) -> Double {
    isWanted ? likeness(letterPairs(old.question + old.answer), letterPairs(new.question + new.answer)) / 1000 : 0
  }

  private static func likeness(_ first: [UInt64], _ second: [UInt64]) -> Double {
    var (left, right, shared) = (0, 0, 0)
    while left < first.count, right < second.count {
      let (a, b) = (first[left], second[right])
      if a == b { shared += 1 }
      if a <= b { left += 1 }
      if b <= a { right += 1 }
    }
    return 2 * Double(shared) / Double(first.count + second.count)
  }
}
