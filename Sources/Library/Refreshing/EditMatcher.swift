import Content
import History
import Learning
import Platform
import UnicodeText

/// Pairs the cards that have gone from a file with the new ones that a person would call the same: by a side that only
/// they have, and then by their place between cards that have not changed.
struct EditMatcher {
  typealias Pair = (old: Int, new: Int)

  /// Where more cards than this could be each other, no match can be trusted.
  private static let largestGroup: Int = 200
  /// Answers that any number of unrelated questions have, and that so say little about which card it is.
  private static let stockAnswers: Set<String> = Set(

    """
    yes no true false none all both neither alloftheabove noneoftheabove ja nein oui non sí der die das masculine feminine neuter noun verb
    adjective adverb
    """.words)
  private static let askingWords: Set<String> = Set(
    "what which does many much when where true year this that following".words)

  let vanished: [CardText]
  let newcomers: [CardText]
  /// The file's cards before the edit, in order. Empty if that order is not known.
  let before: [CardID]
  let after: [FlashCard]

  func pairs() -> [Pair] {
    var pairs: [Pair] = []
    func match<Key: Hashable>(by key: (CardText) -> Key, where isSame: (CardText, CardText) -> Bool) -> [Pair] {
      let olds = Dictionary(grouping: Set(vanished.indices).subtracting(pairs.map(\.old))) { key(vanished[$0]) }
      let news = Dictionary(grouping: Set(newcomers.indices).subtracting(pairs.map(\.new))) { key(newcomers[$0]) }
      return olds.flatMap { key, olds -> [Pair] in
        guard let news = news[key], olds.count * news.count <= Self.largestGroup * Self.largestGroup else { return [] }
        let found = olds.flatMap { old in
          news.filter { isSame(vanished[old], newcomers[$0]) }.map { (old: old, new: $0) }
        }
        let claims = (Dictionary(grouping: found, by: \.old), Dictionary(grouping: found, by: \.new))
        return found.filter { claims.0[$0.old]?.count == 1 && claims.1[$0.new]?.count == 1 }
      }
    }
    let questions = Set(newcomers.map(\.question))
    func retouched(_ card: CardText) -> [String] { [Self.letters(card.question), card.answer] }
    pairs += match(by: retouched) {
      !questions.contains($0.question) && Self.isTypo($0.question, $1.question)
    }
    pairs += match(by: \.question) { _, _ in true }
    pairs += match(by: \.answer) { Self.isTypo($0.question, $1.question) }
    guard pairs.count < min(vanished.count, newcomers.count) else { return pairs.sorted { $0.old < $1.old } }
    let places = places()
    pairs += match(by: { places[$0.id] }, where: Self.isCorrected)
    let answers = Dictionary(after.map { (CardText($0, optionsKey: "").answer, 1) }, uniquingKeysWith: +)
    pairs += match(by: \.answer) { answers[$0.answer] == 1 && Self.haveSimilarQuestions($0, $1) }
    // A question with no word in common must stand where the old one did. Elsewhere it is more likely another card.
    let reworded = match(by: \.answer) {
      answers[$0.answer] == 1 && Self.isDistinctive($0.answer) && $0.question.script == $1.question.script
        && (before.isEmpty || places[$0.id] == places[$1.id])
    }
    // Where most of the questions are others, the file has become another deck, as a translation is.
    if reworded.count < 4 || reworded.count * 2 <= after.count { pairs += reworded }
    return pairs.sorted { $0.old < $1.old }
  }

  /// Whether two cards that were once paired could well be wanted side by side: both sides differ, as in "sin" and
  /// "sinh", or they have only their answer in common.
  static func mayBeTwo(_ first: CardText, _ second: CardText) -> Bool {
    guard first.answer == second.answer else { return first.question != second.question }
    return !isTypo(first.question, second.question) && !haveSimilarQuestions(first, second)
  }

  /// Whether most of some earlier cards are among `cards`, with at most a typo's change to their questions.
  static func mostlySurvive(_ earlier: [CardText], among cards: [CardText]) -> Bool {
    let byAnswer = Dictionary(grouping: cards, by: \.answer)
    let survivors = earlier.count { old in
      byAnswer[old.answer, default: []].prefix(largestGroup).contains { isTypo(old.question, $0.question) }
    }
    return survivors * 2 > earlier.count
  }

  /// Returns, for each card that has gone or come, the nearest unchanged card before it.
  private func places() -> [CardID: CardID] {
    let stayed = Set(before).intersection(after.lazy.map(\.id))
    var places: [CardID: CardID] = [:]
    for ids in [before, after.map(\.id)] {
      var last: CardID?
      for id in ids { if stayed.contains(id) { last = id } else { places[id] = last } }
    }
    return places
  }

  /// Whether both sides are what they were, but for a slip, a few words more or fewer, or the name of a picture or a
  /// sound.
  private static func isCorrected(_ old: CardText, _ new: CardText) -> Bool {
    func sides(_ card: CardText) -> [String] {
      [card.question, card.answer].map { $0.words.filter { !Media.hasKnownSuffix($0) }.joined(separator: " ") }
    }
    func mediaNames(_ card: CardText) -> [String] {
      "\(card.question) \(card.answer)".words.filter(Media.hasKnownSuffix).map(Path.name)
    }
    let pairs = Array(zip(sides(old), sides(new)))
    guard pairs.contains(where: { !$0.0.isEmpty }) else {
      return zip(mediaNames(old), mediaNames(new)).contains { $0 == $1 }
    }
    // Different media with different text make another card. So do different numbers on both sides, as in sums.
    guard mediaNames(old) == mediaNames(new) else { return pairs.allSatisfy { $0 == $1 } }
    guard pairs.contains(where: { $0.filter(\.isNumber) == $1.filter(\.isNumber) }) else { return false }
    return pairs.allSatisfy { old, new in
      let words = (Set(letterWords(old)), Set(letterWords(new)))
      return isSlip(old.caseFolded.withoutAccents, new.caseFolded.withoutAccents)
        || (!words.0.isEmpty && !words.1.isEmpty && (words.0.isSubset(of: words.1) || words.1.isSubset(of: words.0)))
    }
  }

  /// Whether two texts differ only by a slip: one letter in eight wrong, two missing, or some in another order.
  private static func isSlip(_ old: String, _ new: String) -> Bool {
    let (length, growth) = (max(old.count, new.count), abs(old.count - new.count))
    let limit = min(max(1, length / 8, min(growth, 2)), 400)
    guard old != new, length < 3 || old.sorted() != new.sorted() else { return true }
    return editDistance(Array(old), Array(new), limit: limit).map { $0 * 2 < length } == true
  }

  /// Whether two texts are within two edits or a fifth of their length, with under half of the characters changed.
  private static func isTypo(_ old: String, _ new: String) -> Bool {
    let length = max(old.count, new.count)
    let distance = editDistance(
      old.unicodeScalars.map(\.value), new.unicodeScalars.map(\.value), limit: min(max(2, length / 5), 400))
    return distance.map { $0 * 2 < length } == true
  }

  /// Whether two cards with the same answer have similar questions. These must share a longer word, or with a stock
  /// answer all the longer words of one of them.
  private static func haveSimilarQuestions(_ old: CardText, _ new: CardText) -> Bool {
    let words = [old, new].map {
      Set(letterWords($0.question).filter { $0.count > 3 || !$0.isASCII }).subtracting(askingWords)
    }
    let shared = words[0].intersection(words[1]).count
    let isStock = old.answer.count < 3 && old.answer.isASCII || stockAnswers.contains(letters(old.answer))
    return shared > 0 && (!isStock || shared == min(words[0].count, words[1].count))
  }

  private static func isDistinctive(_ answer: String) -> Bool {
    answer.contains(where: \.isLetter) && (answer.count > 2 || !answer.isASCII)
      && !stockAnswers.contains(letters(answer))
  }

  private static func letters(_ text: String) -> String {
    text.caseFolded.keeping { !$0.isSpace && !".,;:!?。、！？".unicodeScalars.contains($0) }
  }

  private static func letterWords(_ text: String) -> [String] {
    text.prefix(400).lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }
}
