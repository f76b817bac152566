import Learning
import Platform

/// What is known about a file before it is read.
package struct Reading {
  package var options: ReadingOptions
  /// The stored layout, or nil to have it guessed.
  package var layout: Layout?
  /// Whether someone pointed at this very file, and not at its folder.
  package var isNamed: Bool = true
  /// Whether the best guess stands, however little of the file it explains. Set for a file whose cards have been
  /// answered.
  package var acceptsBestGuess: Bool = false
  /// Whether nothing is left of the lines that the layout was last used on.
  package var isRewritten: Bool = false
  /// Where the notes that the file embeds may be. Nil means the file's own folder, and any vault or repository round
  /// it.
  package var reach: Reach?
  /// Is told how many cards have been read, and may cancel the reading.
  package var work: LongWork?
  /// Receives the position of each note and field, if the file is being edited.
  var written: WrittenFile?

  package init(_ options: ReadingOptions = ReadingOptions(), layout: Layout? = nil) {
    (self.options, self.layout) = (options, layout)
  }

  /// Runs `reader`. If the stored layout no longer fits, runs it again without one, and marks the deck as in doubt.
  func parse(with reader: (Reading) throws -> ParsedDeck) throws -> ParsedDeck {
    do { return try reader(self) } catch let misfit as Misfit {
      var afresh = self
      afresh.layout = nil
      var deck = try reader(afresh)
      deck.doubt = .misfit(misfit.reason)
      return deck
    }
  }
}

/// A file has changed so that its stored layout would give wrong cards.
struct Misfit: Error {
  let reason: String
}
