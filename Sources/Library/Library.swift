import Content
import DeckFiles
import History
import Learning
import Platform

/// Everything on disk, as small parts that each own their state. This only wires them together.
package struct Library {
  package let home: Home
  /// What the user should hear at start-up: bad lines in the settings, and a history or a sync folder that has gone.
  package let warnings: [Failure]
  package let history: HistoryStore
  package let settings: SettingsStore
  package let refresher: Refresher
  package let deckList: DeckList
  package let resolver: DeckResolver
  package let cards: CardQueries
  package let study: StudyQueries
  package let problems: ProblemQueries
  package let recorder: Recorder
  package let fitter: Fitter
  package let editor: CardEditor
  package let copier: CardCopier
  package let deckEditor: DeckEditor
  package let importer: Importer
  package let exporter: Exporter
  package let syncer: Syncer
  package let link: AnkiLink
  package let stores: StoreKeeper
  package let words: WordFinder
  let catalog: Catalog
  let journal: Journal
  private let strokes: StrokeFinder

  package init(home: Home, now: Moment, random: SeededRandom) throws {
    self.home = home
    try home.prepare()
    let loss = home.history.lossWarning
    history = try HistoryStore(home.history, random: random)
    let config = try ConfigStore(home: home, history: history)
    var warnings = config.problems + [loss].compactMap { $0 }
    catalog = Catalog(home: home, config: config)
    warnings += [catalog.missingSyncFolderFailure].compactMap { $0 }
    settings = SettingsStore(catalog: catalog)
    journal = Journal(catalog: catalog, history: history)
    do { try journal.recover(at: now) } catch { warnings.append(Failure("a change was left half done: \(error)")) }
    stores = StoreKeeper(catalog: catalog, history: history, journal: journal)
    self.warnings = warnings + stores.migrate(at: now)
    refresher = try Refresher(catalog: catalog, history: history, now: now)
    deckList = DeckList(catalog: catalog)
    resolver = DeckResolver(catalog: catalog, refresher: refresher, deckList: deckList)

    let linked = LinkedCards(catalog: catalog, history: history, settings: settings)
    strokes = StrokeFinder(catalog: catalog, settings: settings)
    let selector = CardSelector(
      catalog: catalog, settings: settings, refresher: refresher, linked: linked, strokes: strokes)
    cards = CardQueries(selector: selector, history: history)
    study = StudyQueries(
      selector: selector, catalog: catalog, settings: settings, cards: cards,
      planning: Planning(catalog: catalog, settings: settings, selector: selector, history: history))
    problems = ProblemQueries(catalog: catalog, refresher: refresher, resolver: resolver)
    recorder = Recorder(history: history, catalog: catalog, settings: settings, selector: selector)
    fitter = Fitter(history: history, catalog: catalog, refresher: refresher)
    editor = CardEditor(catalog: catalog, resolver: resolver, selector: selector, settings: settings, journal: journal)
    copier = CardCopier(catalog: catalog, resolver: resolver, refresher: refresher, journal: journal)
    deckEditor = DeckEditor(catalog: catalog, resolver: resolver, cards: cards, editor: editor)
    importer = Importer(
      catalog: catalog, refresher: refresher, deckList: deckList, cards: cards, problems: problems, history: history)
    link = AnkiLink(importer: importer, linked: linked, stores: stores)
    exporter = Exporter(catalog: catalog, cards: cards, history: history)
    syncer = Syncer(history: history, catalog: catalog, refresher: refresher, stores: stores)
    words = WordFinder(editor: editor, cards: cards, deckList: deckList)
    // A failure is passed over here, since the next exchange reports it.
    try? link.makeReplicaIfNeeded(at: now)
  }

  package var pictures: PictureMaker { PictureMaker(editor: editor) }
  package var adder: CardAdder { CardAdder(editor: editor) }

  /// The parts that rounds and screens use.
  package var services: Services {
    Services(
      settings: settings, refresher: refresher, cards: cards, study: study, recorder: recorder, deckList: deckList,
      editor: editor, deckEditor: deckEditor,
      transfers: Transfers(
        resolver: resolver, importer: importer, exporter: exporter, dictionaries: words.dictionaries), link: link,
      media: MediaFinder(maskedCopy: "\(Path.folder(of: home.index))/masked.png"), words: words, pictures: pictures,
      strokes: strokes, work: catalog.work)
  }
}

private struct MediaFinder: MediaFinding {
  let maskedCopy: String

  func locate(_ media: Media) -> String? { MediaFiles.locate(media) }
  func sound(_ media: Media) -> String? { MediaFiles.sound(media) }
  func picture(_ media: Media) -> Picture? { MediaFiles.picture(media) }
}
