import Learning
import Library
import Platform
import TestSupport

extension Scratch {
  package func library(_ name: String = "home", at now: Moment = .noon()) throws -> Library {
    let random = SeededRandom(text: name)
    let environment = ["KUCHI_HOME": "\(path)/\(name)", "XDG_DATA_HOME": dataFolder, "XDG_DATA_DIRS": "/nonexistent"]
    return try Library(home: Home(environment: environment), now: now, random: random)
  }
}

extension Library {
  /// What `kuchi history` lists.
  package func reviews() throws -> [CardQueries.Review] { try cards.reviews(knownAsIn: deckList.allDecks) }

  /// What `kuchi decks` lists.
  package func decks(at now: Moment) throws -> [DeckSummary] {
    try refresher.refreshAll(at: now)
    return try study.decks(at: now)
  }

  /// What `kuchi stats` shows.
  package func statistics(at now: Moment) throws -> Statistics {
    try refresher.refresh(FlashDeck(), at: now)
    return try study.statistics(of: FlashDeck(), on: settings.today(at: now))
  }

  package func overview(at now: Moment) throws -> DeckOverview {
    try refresher.refresh(FlashDeck(), at: now)
    return try study.overview(of: FlashDeck(), at: now)
  }

  /// What `kuchi cards --json` lists.
  package func allCards(in deck: FlashDeck, at now: Moment = .noon()) throws -> [FlashCard] {
    try refresher.refresh(deck, at: now)
    var all: [FlashCard] = []
    try cards.forEachCard(in: deck) { all.append($0) }
    return all
  }

  @discardableResult
  package func importDeck(at path: String, now: Moment = .noon(), progress: (Double) throws -> Void = { _ in }) throws
    -> ImportSummary
  {
    var outcome: Result<ImportSummary, Failure> = .failure(Failure("nothing was reported"))
    try importer.importDecks(at: [path], options: ReadingOptions(), now: now, progress: progress) { outcome = $1 }
    return try outcome.get()
  }
}
