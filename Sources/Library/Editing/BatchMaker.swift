import History
import Learning

/// Makes the batches in which a step's changes are gathered. Each sees the catalog as it is when the batch is made.
struct BatchMaker {
  private let catalog: ReadOnlyCatalog
  private let history: HistoryStore
  private let refresher: Refresher

  init(catalog: ReadOnlyCatalog, history: HistoryStore, refresher: Refresher) {
    (self.catalog, self.history, self.refresher) = (catalog, history, refresher)
  }

  func editBatch(excerpt: Excerpt? = nil) -> EditBatch {
    EditBatch(catalog.current, reader: refresher.reader(), excerpt: excerpt)
  }

  func noteBatch(at now: Moment) -> NoteBatch { NoteBatch(catalog.current, random: history.splitRandom(), at: now) }

  /// Returns the rows round a card of a long table, to which a batch can be limited. Nil if the whole file is needed.
  func excerpt(around card: FlashCard) throws -> Excerpt? {
    try Excerpt(around: card, refresher: refresher, catalog: catalog.current, layouts: LayoutStore(history))
  }
}
