import Content
import Learning
import Packing
import Platform
import UnicodeText

// A card's content in a `CardRecord`. Each `put` has an `Unpacker` method that reads it back.

extension Packer {
  /// Packs a challenge's details. A package's media folder is stored relative to the card's folder, since an import
  /// reads its files before it moves them. A linked profile's lies elsewhere, and is stored in full.
  mutating func put(detailsOf challenge: Challenge, in folder: String) {
    let details = challenge.details
    put(optional: details.hint)
    put(optional: details.context)
    put(optional: details.expected)
    put(details.choices.count)
    for choice in details.choices {
      put(choice.text)
      put(choice.isRight ? 1 : 0)
    }
    put(
      optional: challenge.media.first(where: \.isFromPackage).map { Path.relative($0.folder, to: folder) ?? $0.folder })
    put(details.isTyped ? 1 : 0)
    put(details.markedQuestion ?? StyledText())
    for speech in [details.questionSpeech, details.answerSpeech] { put(speech.map { [$0.text, $0.language] } ?? []) }
    put(details.extras.count)
    for extra in details.extras {
      put(optional: extra.name)
      put(extra.place << 1 | (extra.isFolded ? 1 : 0))
      put(extra.text)
    }
  }
}

extension Unpacker {
  /// Reads a challenge's details, and sets the folder of its media.
  mutating func readDetails(of challenge: inout Challenge, in cardFolder: String) {
    var details = Challenge.Details()
    details.hint = optionalText()
    details.context = optionalText()
    details.expected = optionalText()
    details.choices = (0..<count()).map { _ in Challenge.Choice(text(), isRight: number() == 1) }
    let packageFolder = optionalText()
    details.isTyped = number() == 1
    if case let marked = styledText(), !marked.isEmpty { details.markedQuestion = marked }
    details.questionSpeech = utterance()
    details.answerSpeech = utterance()
    for _ in 0..<count() {
      let (name, number) = (optionalText(), number())
      details.extras.append(
        Extra(
          name: name, place: number >> 1, text: styledText(), isFolded: number & 1 == 1))
    }
    challenge.details = details
    let folder = packageFolder.map { $0.begins("/") ? $0 : "\(cardFolder)/\($0)" } ?? cardFolder
    challenge.mapMedia { media in
      var placed = media
      (placed.folder, placed.isFromPackage) = (folder, packageFolder != nil)
      return placed
    }
  }

  private mutating func utterance() -> Utterance? {
    let parts = texts()
    return parts.count == 2 ? Utterance(parts[0], language: parts[1]) : nil
  }
}
