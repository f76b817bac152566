import Content
import Learning
import UnicodeText

/// What is kept of a card whose id is a hash, so that it can be recognised after an edit.
package struct CardText {
  package var id: CardID
  package var question: String
  package var answer: String
  package var file: String
  /// The fingerprint of the options that the file was read with.
  package var optionsKey: String

  package init(id: CardID, question: String, answer: String, file: String, optionsKey: String) {
    self.id = id
    self.question = question
    self.answer = answer
    self.file = file
    self.optionsKey = optionsKey
  }

  package init(_ card: FlashCard, optionsKey: String) {
    let challenge = card.challenge.questionFirst
    func text(_ side: StyledText) -> String {
      ([side.plain] + side.media.map(\.name)).joined(separator: " ").nfc.collapsed
    }
    let (question, answer) = (text(challenge.question), text(challenge.answer))
    self.init(id: card.id.base, question: question, answer: answer, file: card.origin.file, optionsKey: optionsKey)
  }
}
