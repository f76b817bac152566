import History
import Platform

/// Makes a `DeckReader` for each pass over some files, since a reader keeps what it has once read from the history.
final class DeckReaderMaker {
  /// Whether the learner has asked for stored layouts to be guessed again.
  var guessesAfresh: Bool = false
  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore

  init(catalog: ReadOnlyCatalog, home: Home, work: LongWork, history: HistoryStore) {
    (self.catalog, self.home, self.work, self.history) = (catalog, home, work, history)
  }

  func reader() -> DeckReader {
    DeckReader(catalog: catalog, home: home, work: work, history: history, guessesAfresh: guessesAfresh)
  }
}
