import Content
import Learning
import UnicodeText

/// The line above a card from someone's notes, which says what it is about.
enum CardContext {
  private static let mostLevels: Int = 3
  private static let longestTitle: Int = 60
  /// The most words that a short answer has. A longer answer is not given away by one of its words.
  private static let shortAnswer: Int = 8
  private static let emptyTitles: Set<String> = Set(
    "flashcards flashcard cards questions item fact word drill q&a".words)

  /// Joins the innermost titles into a context line, leaving out any that say nothing or would give the answer away.
  static func line(of titles: [String], for challenge: Challenge) -> String? {
    let (asked, answer) = (words(of: challenge.question.plain), words(of: challenge.expected.plain))
    let answerStems = Set(answer.map(stem)).subtracting(asked.map(stem))
    let whole = answer.joined(separator: " ")
    let kept = titles.filter { title in
      let own = words(of: title)
      guard let first = own.first(where: { Int($0) == nil }), own != asked,
        !emptyTitles.contains(first) || own.count(where: { Int($0) == nil }) > 1
      else { return false }
      let spelt = own.joined(separator: " ")
      // Chinese and Japanese have no spaces to find words by.
      if title.has(.han) || title.isKana, whole.includes(spelt), whole.count < 30 { return false }
      if whole.count > 2 || !whole.isASCII ? spelt.includes(whole) : own.contains(whole) { return false }
      return answer.count > shortAnswer
        || !own.contains { ($0.count > 3 || Int($0) != nil) && answerStems.contains(stem($0)) }
    }
    let shortened = kept.suffix(mostLevels).map { $0.count > longestTitle ? $0.prefix(longestTitle - 1) + "…" : $0 }
    return shortened.joined(separator: " › ").nonEmpty
  }

  private static func words(of text: String) -> [String] {
    String(text.prefix(400)).caseFolded.withoutAccents.split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  private static func stem(_ word: String) -> Substring {
    (word.count > 3 && word.ends("s") ? word.dropLast() : word[...]).prefix(5)
  }
}
