import Index
import Learning
import Platform
import Strokes

/// Finds the file of strokes, and knows which decks it is for.
final class StrokeFinder: StrokeFinding {
  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let settings: SettingsStore
  private lazy var found: Result<StrokeBook, Failure> = Result { () throws(Failure) in
    guard let path = home.strokeFiles.first(where: Files.exists) else {
      throw Failure("Writing needs KanjiVG's strokes, which are missing: run `make strokes`.")
    }
    return try StrokeBook(path: path)
  }

  init(catalog: ReadOnlyCatalog, home: Home, settings: SettingsStore) {
    (self.catalog, self.home, self.settings) = (catalog, home, settings)
  }

  func book() throws(Failure) -> StrokeBook { try found.get() }

  func isJapanese(_ card: FlashCard) -> Bool {
    (catalog.current.part(inFile: card.origin.file)?.part.languages ?? Languages())
      .hasKanji(in: card.deck, voice: settings.inForce(for: card.deck).language)
  }

  /// Returns the book of strokes if the part's cards are to be written by hand, and otherwise nil.
  func book(for part: DeckPart, under settings: Settings) -> StrokeBook? {
    settings.ask == .written && part.languages.hasKanji(in: part.name, voice: settings.language) ? try? book() : nil
  }
}
