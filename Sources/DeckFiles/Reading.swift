import Learning
import Platform

/// What is known about a file before it is read.
package struct Reading {
  package var options: ReadingOptions
  /// Nil has it guessed.
  package var layout: Layout?
  /// Whether someone pointed at this very file, and not at its folder.
  package var isNamed: Bool = true
  /// For a file whose cards have been answered: the best guess stands, however little of the file it explains.
  package var isLenient: Bool = false
  /// Whether nothing is left of the lines that the layout was last used on.
  package var isRewritten: Bool = false
  /// Where the notes that it embeds may be. Nil is the file's own folder.
  package var reach: Reach?
  /// Is told how many cards have been read, and may cancel the reading.
  package var work: LongWork?
  /// It is told where each note and field stands, if the file is being edited.
  var written: WrittenFile?

  package init(_ options: ReadingOptions = ReadingOptions(), layout: Layout? = nil) {
    (self.options, self.layout) = (options, layout)
  }

  /// The cards of a layout that no longer fits are those of a new guess, which is in doubt.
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
