/// How far a dictionary's first indexing has got.
package struct Indexing: Equatable, Sendable {
  package var name: String
  package var fraction: Double

  package init(name: String, fraction: Double) { (self.name, self.fraction) = (name, fraction) }

  package var sentence: String { "Indexing \(name), which is done once… \(Int(fraction * 100))%" }
}

/// Looking words up, and mining texts for them.
package protocol WordFinding: AnyObject {
  /// Returns the languages that a word typed for this deck could be in, the likeliest first.
  func languages(ofTyped word: String, in deck: String?) -> [String]
  /// Has the languages' dictionaries indexed in the background. Returns the progress, or nil once they all are indexed.
  func prepare(_ languages: [String]) throws -> Indexing?
  /// Returns the word's likeliest few senses, from the dictionaries that are ready.
  func offers(for word: String, in languages: [String]) throws -> [Sense]
  /// Returns advice on what to install, or nil if one of the languages has a dictionary.
  func lack(ofDictionaryFor languages: [String]) -> String?
  /// Returns the line that credits a dictionary's authors.
  func credit(for dictionary: String) -> String

  /// Whether opening the file means mining it, since it is a book, subtitles, prose or bare words, and no deck.
  func isForMining(_ path: String, options: ReadingOptions) -> Bool
  /// Reads a text to mine, and guesses its language unless that is given. Throws if the language has no dictionary.
  func read(_ path: String, language: String?, encoding: String?) throws -> SourceText
  /// Returns the text's words, once the dictionaries are ready. A word has a card if `deck` or any deck in use has one.
  func vocabulary(of text: SourceText, for deck: String?, at now: Moment) throws -> Vocabulary
  /// The text that was mined last, if it is still there.
  var lastText: String? { get }
  /// Returns the deck that a language's words went to last time, or else the name of a new deck for them.
  func deck(for language: String) -> String
  func remember(_ text: SourceText, deck: String) throws
  /// Adds a card for a sense, in the deck's own fields. In a linked deck, it gets the deck's commonest note type.
  func add(_ sense: Sense, example: String, to deck: String, at now: Moment) throws -> Step
  func markKnown(_ word: String, in text: SourceText, at now: Moment) throws -> Step
  func skip(_ word: String, in text: SourceText, at now: Moment) throws -> Step
}

/// A picture whose masks are being drawn.
package struct MaskDraft {
  package var path: String
  package var sheet: MaskSheet
  /// The note that is being edited; nil for a new note.
  package var note: Draft?

  package init(path: String, sheet: MaskSheet, note: Draft? = nil) {
    (self.path, self.sheet, self.note) = (path, sheet, note)
  }
}

/// The labels that a program is reading in a picture.
package protocol LabelReading: AnyObject {
  /// The path of the PNG file to be read, which the caller writes before `start`.
  var input: String { get }

  /// Starts the program. If it cannot, the error says what is missing.
  func start() throws
  /// Returns the labels that were found, or nil while the program is still running.
  func labels() -> [(box: MaskSheet.Box, text: String)]?
}

/// Bringing pictures to cards, and masking them.
package protocol PictureMaking {
  func isPicture(_ path: String) -> Bool
  /// Returns the full path of a picture whose path was typed or pasted. An empty path gives a copy of the clipboard's.
  func picture(at path: String) throws -> String
  func labelReader() throws -> any LabelReading
  /// Returns the deck itself if it can hold masks, or else a deck beside it that can.
  func deck(forMasksIn deck: String?) -> String
  func masks(of card: FlashCard) throws -> MaskDraft
  func save(_ draft: MaskDraft, heading: String, to deck: String, at now: Moment) throws -> Step
}
