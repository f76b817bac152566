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
  package let adder: CardAdder
  package let copier: CardCopier
  package let deckEditor: DeckEditor
  package let importer: Importer
  package let exporter: Exporter
  package let syncer: Syncer
  package let link: AnkiLink
  package let stores: StoreKeeper
  package let words: WordFinder
  package let pictures: PictureMaker
  let catalog: Catalog
  let journal: Journal
  private let strokes: StrokeFinder
  private let work: LongWork = LongWork()

  package init(home: Home, now: Moment, random: SeededRandom) throws {
    self.home = home
    try home.prepare()
    let loss = home.history.lossWarning
    history = try HistoryStore(home.history, random: random)
    let config = try ConfigStore(home: home, history: history)
    var warnings = config.problems + [loss].compactMap { $0 }
    catalog = Catalog(home: home, config: config)
    let readOnly = ReadOnlyCatalog(catalog)
    warnings += [catalog.current.missingSyncFolderFailure].compactMap { $0 }
    settings = SettingsStore(catalog: catalog, home: home)
    let readers = DeckReaderMaker(catalog: readOnly, home: home, work: work, history: history)
    journal = Journal(catalog: catalog, home: home, work: work, history: history, readers: readers)
    do { try journal.recover(at: now) } catch { warnings.append(Failure("a change was left half done: \(error)")) }
    let migrator = StoreMigrator(catalog: readOnly, home: home, history: history, journal: journal)
    self.warnings = warnings + migrator.migrate(at: now)
    refresher = try Refresher(catalog: catalog, home: home, work: work, history: history, readers: readers, now: now)
    deckList = DeckList(catalog: catalog, home: home)
    resolver = DeckResolver(catalog: catalog, refresher: refresher, deckList: deckList)

    let linked = LinkedCards(catalog: readOnly, history: history, settings: settings)
    strokes = StrokeFinder(catalog: readOnly, home: home, settings: settings)
    let selector = CardSelector(
      catalog: readOnly, settings: settings, refresher: refresher, linked: linked, strokes: strokes)
    let exams = ExamPlanning(catalog: readOnly, settings: settings, selector: selector, history: history)
    let planning = Planning(
      catalog: readOnly, settings: settings, refresher: refresher, selector: selector, linked: linked, exams: exams)
    cards = CardQueries(history: history, refresher: refresher, selector: selector, linked: linked)
    study = StudyQueries(
      catalog: readOnly, history: history, settings: settings, refresher: refresher, selector: selector, linked: linked,
      cards: cards, planning: planning)
    problems = ProblemQueries(catalog: readOnly, refresher: refresher, resolver: resolver)

    recorder = Recorder(
      catalog: catalog, history: history, settings: settings, refresher: refresher, selector: selector, linked: linked)
    fitter = Fitter(history: history, refresher: refresher, lastFit: StateEntry(.fitted, in: catalog))
    stores = StoreKeeper(catalog: readOnly, home: home, history: history)
    syncer = Syncer(catalog: catalog, home: home, history: history, refresher: refresher, stores: stores)

    let destinations = DestinationFinder(catalog: catalog, refresher: refresher, resolver: resolver)
    let batches = BatchMaker(catalog: readOnly, history: history, refresher: refresher)
    let events = ChangeEvents(catalog: readOnly, settings: settings, refresher: refresher, strokes: strokes)
    let noteFiles = NoteFiles(folder: home.editing, refresher: refresher, journal: journal, batches: batches)
    adder = CardAdder(
      catalog: readOnly, refresher: refresher, journal: journal, destinations: destinations, batches: batches)
    copier = CardCopier(
      history: history, refresher: refresher, journal: journal, destinations: destinations, batches: batches)
    editor = CardEditor(
      catalog: catalog, home: home, refresher: refresher, selector: selector, journal: journal,
      destinations: destinations, batches: batches, events: events, adder: adder, noteFiles: noteFiles)
    deckEditor = DeckEditor(
      catalog: catalog, settings: settings, layouts: LayoutStore(history), refresher: refresher, deckList: deckList,
      cards: cards, journal: journal, batches: batches, events: events)
    pictures = PictureMaker(home: home, history: history, editor: editor, destinations: destinations, batches: batches)
    let dictionaries = Dictionaries(home: home)
    let miner = WordMiner(
      catalog: catalog, home: home, work: work, history: history, settings: settings, refresher: refresher,
      deckList: deckList, resolver: resolver, cards: cards, journal: journal, dictionaries: dictionaries)
    words = WordFinder(dictionaries: dictionaries, settings: settings, editor: editor, miner: miner)

    let own = OwnCards(catalog: catalog, history: history, refresher: refresher, selector: selector)
    importer = Importer(
      catalog: catalog, home: home, history: history, refresher: refresher, deckList: deckList, problems: problems,
      own: own)
    let replaced = ReplacedFiles(home: home, entry: StateEntry(.exports, in: catalog))
    exporter = Exporter(catalog: readOnly, home: home, work: work, history: history, cards: cards, replaced: replaced)
    link = AnkiLink(
      catalog: catalog, home: home, work: work, history: history, refresher: refresher, deckList: deckList, own: own,
      linked: linked, migrator: migrator)
    // A failure is passed over here, since the next exchange reports it.
    try? link.makeReplicaIfNeeded(at: now)
  }

  /// The parts that rounds and screens use.
  package var services: Services {
    Services(
      settings: settings, refresher: refresher, cards: cards, study: study, recorder: recorder, deckList: deckList,
      editor: editor, deckEditor: deckEditor,
      transfers: Transfers(
        home: home, work: work, refresher: refresher, resolver: resolver, importer: importer, exporter: exporter,
        dictionaries: words.dictionaries), link: link,
      media: MediaFinder(maskedCopy: "\(Path.folder(of: home.index))/masked.png"), words: words, pictures: pictures,
      strokes: strokes, work: work)
  }
}

private struct MediaFinder: MediaFinding {
  let maskedCopy: String

  func locate(_ media: Media) -> String? { MediaFiles.locate(media) }
  func sound(_ media: Media) -> String? { MediaFiles.sound(media) }
  func picture(_ media: Media) -> Picture? { MediaFiles.picture(media) }
}
