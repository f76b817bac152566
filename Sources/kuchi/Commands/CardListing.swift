import JSONCoding
import Learning
import Library
import UnicodeText

/// How `cards` and `next` print a card.
struct CardListing {
  let library: Library
  let today: Day
  /// The temporary file that holds standard input, which is no card's file.
  var input: String?

  static func line(of card: FlashCard) -> String {
    let challenge = card.challenge
    let cells = [
      challenge.question.plain, challenge.pronunciation ?? "", challenge.answer.plain, state(of: card), card.deck,
    ]
    return cells.map { $0.collapsed.printable }.joined(separator: "\t")
  }

  private static func state(of card: FlashCard) -> String {
    guard card.isActive else { return "set aside" }
    return card.schedule.due.map { "due \($0)" } ?? "new"
  }

  func members(of card: FlashCard) -> [JSON.Member] {
    let isInFile = card.origin.file.begins("/") && card.origin.file != input && card.origin.format != .stored
    return JSON([
      "id": .text(card.id.description),
      "deck": .text(card.deck),
      "question": .text(card.challenge.question.plain),
      "pronunciation": JSON(card.challenge.pronunciation),
      "answer": .text(card.challenge.answer.plain),
      "tags": JSON(card.tags),
      "active": .bool(card.isActive),
      "due": JSON(card.schedule.due?.description),
      "stability": JSON(card.schedule.memory?.stability),
      "difficulty": JSON(card.schedule.memory?.difficulty),
      "reviews": .integer(card.schedule.reviews),
      "file": JSON(isInFile ? card.origin.file : nil),
      "line": JSON(card.origin.file.begins("/") && card.origin.format != .stored ? card.origin.line : nil),
      "choices": JSON(card.challenge.details.choices.map(\.text)),
      "context": JSON(card.challenge.details.context),
      "extras": .array(
        card.challenge.extras.filter(\.text.hasWords).map {
          JSON(["name": JSON($0.name), "text": .text($0.text.plain)])
        }),
      "lapses": .integer(card.schedule.tally.lapses),
      "recall": JSON(card.schedule.recall(on: today, using: library.study.memoryModel(for: card.deck))),
      "leech": .bool(card.schedule.tally.isLeech(after: library.settings.inForce(for: card.deck).leechMisses)),
    ]).members
  }
}
