import Anki
import Content
import DeckFiles
import History
import Learning
import Platform
import UnicodeText

/// Reads the files of sources as their stored layouts say, and guesses those that have none. It stores nothing, and
/// serves for one pass over the files.
final class DeckReader {
  struct Outcome {
    /// Nil for a file in a folder that turns out not to be a deck.
    var parsed: ParsedDeck?
    /// The layout to store, if the file has cards.
    var layout: StoredLayout?
    /// Where the file was when its layout was stored, if it has gone from there.
    var formerPath: String?
  }

  /// The size from which a file takes long enough to read for its `opening` to be worth showing first.
  private static let longFile: Int = 512 << 10
  private static let openingBytes: Int = 32 << 10

  /// Whether stored layouts are passed over, and every file is guessed again.
  let guessesAfresh: Bool
  private let catalog: ReadOnlyCatalog
  private let home: Home
  private let work: LongWork
  private let history: HistoryStore
  /// The reach of each source, cached by its identity.
  private var reaches: [String: Reach] = [:]
  private var ids: [String: Set<CardID>] = [:]
  private lazy var layoutFinder: LayoutFinder = LayoutFinder((try? history.layouts()) ?? [])
  /// The history's record of which card was answered in which file.
  private(set) lazy var answered: [String: [CardText]] = Dictionary(
    grouping: (try? history.texts(optionsKey: nil)) ?? [], by: \.file)
  /// The files that had answered cards and are no longer there, by their folders.
  private(set) lazy var goneFiles: [String: [String]] = Dictionary(
    grouping: answered.keys.filter { !DeckSource.isBuiltIn($0) && !Files.exists($0) }, by: Path.folder(of:))
  private(set) lazy var filesOfAnswered: [CardID: String] = Dictionary(
    answered.values.joined().map { ($0.id, $0.file) }
  ) { $1 }

  init(catalog: ReadOnlyCatalog, home: Home, work: LongWork, history: HistoryStore, guessesAfresh: Bool) {
    (self.catalog, self.home, self.work) = (catalog, home, work)
    (self.history, self.guessesAfresh) = (history, guessesAfresh)
  }

  /// Parses a file. Throws if its cards are withheld until the learner confirms how it is read.
  func read(_ file: String, of source: DeckSource) throws -> ParsedDeck? {
    let parsed = try outcome(of: file, in: source).parsed
    try parsed?.doubt?.refuseCards(of: file)
    return parsed
  }

  func outcome(of file: String, in source: DeckSource) throws -> Outcome {
    guard source.kind != .builtIn else {
      return Outcome(parsed: try DeckFile.read(text: source.builtIn?.text ?? "", path: file))
    }
    guard !NoteStore.isStore(file) else {
      return Outcome(parsed: try StoredDeck.read(NoteStore(path: file), mediaFolder: source.mediaFolder))
    }
    if let original = source.original(ofConflictCopy: file) {
      return Outcome(parsed: try ownCards(inConflictCopy: file, of: original, in: source))
    }
    guard source.keepsLayouts else { return Outcome(parsed: try parse(file, of: source, Reading(source.options))) }
    guard !source.isFolder || !DeckFolder.isCopy(file) else {
      return Outcome(parsed: try answeredCards(inCopy: file, of: source))
    }
    let key = source.key.optionsKey
    lazy var sketch = Sketch(ofFile: file)
    let own = guessesAfresh ? nil : try LayoutStore(history).layout(of: file, optionsKey: key)
    var known =
      own == nil && !guessesAfresh && !layoutFinder.isEmpty
      ? try layoutFinder.record(like: sketch, ofFile: file, optionsKey: key).flatMap(LayoutStore.layout) : own
    var reading = reading(of: source, known: known)
    reading.isRewritten = known?.sketch.share(in: sketch) == 0
    var parsed = try known == nil ? guess(file, of: source, reading) : parse(file, of: source, reading)
    // A layout borrowed from another file that does not fit is no fault: guess instead.
    if own == nil, case .misfit = parsed?.doubt {
      (known, reading.layout) = (nil, nil)
      parsed = try guess(file, of: source, reading)
    }
    if reading.isRewritten, let deck = parsed, deck.doubt == nil, hasMovedAnswers(deck, in: file) {
      reading.layout = nil
      parsed = try parse(file, of: source, reading)
      parsed?.doubt = .misfit("its columns have changed places")
    }
    guard let parsed, !parsed.cards.isEmpty, parsed.format != .apkg else { return Outcome(parsed: parsed) }
    let awaitsLook =
      known?.awaitsLook
      ?? (parsed.doubt == .unsure && !source.isFolder && source.options.isEmpty && answered[file] == nil)
    return Outcome(
      parsed: parsed,
      layout: StoredLayout(
        path: file, optionsKey: key, layout: parsed.layout,
        sketch: Sketch(of: parsed.cards, in: Sketch.opening(of: file)), awaitsLook: awaitsLook),
      formerPath: known.flatMap { Files.exists($0.path) ? nil : $0.path })
  }

  /// Returns the first few hundred cards of a long table that has no layout yet. Nil for any other file, and if those
  /// rows leave any doubt about how to read it.
  func opening(of source: DeckSource) throws -> ParsedDeck? {
    let (file, key) = (source.identity, source.key.optionsKey)
    guard source.kind == .file, (Self.longFile...InputLimits.fileBytes).contains(Files.status(of: file).size),
      source.options[.encoding] == nil, try history.layout(of: file, optionsKey: key) == nil,
      layoutFinder.isEmpty || layoutFinder.record(like: Sketch(ofFile: file), ofFile: file, optionsKey: nil) == nil
    else { return nil }
    let bytes = try Files.bytes(of: file, atMost: Self.openingBytes)
    guard let end = bytes.lastIndex(of: 0x0A), let text = String(validating: bytes[...end], as: UTF8.self),
      var deck = try? DeckFile.read(text: text, path: file, reading(of: source, known: nil)),
      [.csv, .tsv, .list].contains(deck.format), deck.doubt == nil, deck.cards.count > 1
    else { return nil }
    // The last card may go on past the cut.
    deck.cards.removeLast()
    deck.problems = []
    return deck
  }

  /// Returns how to read a file that is to be edited. A file with cards and no layout yet is guessed as a scan would.
  func reading(of file: String, in source: DeckSource) throws -> Reading {
    guard source.keepsLayouts, Files.status(of: file).size > 0 else { return Reading(source.options) }
    let stored =
      guessesAfresh ? nil : try LayoutStore(history).layout(of: file, optionsKey: source.key.optionsKey)
    if let stored, stored.sketch.share(in: Sketch(ofFile: file)) > 0 { return reading(of: source, known: stored) }
    guard let outcome = try? outcome(of: file, in: source) else { return reading(of: source, known: stored) }
    try outcome.parsed?.doubt?.refuseCards(of: file)
    return reading(of: source, known: outcome.layout ?? stored)
  }

  func reading(ofFile path: String) -> Reading {
    let source = catalog.current.source(holding: path) ?? DeckSource(path: path)
    return (try? reading(of: path, in: source)) ?? Reading(source.options)
  }

  /// Returns the path that a file was probably moved from: that of a file which has gone, and is mostly in this one.
  func formerPath(of file: String) -> String? {
    layoutFinder.record(like: Sketch(ofFile: file), ofFile: file, optionsKey: nil).flatMap {
      Files.exists($0.path) ? nil : $0.path
    }
  }

  /// Parses a backup or a conflict copy as if it were a deck.
  func cards(inCopy file: String, of source: DeckSource, acceptsBestGuess: Bool = false) -> ParsedDeck? {
    var reading = Reading(source.options)
    reading.acceptsBestGuess = acceptsBestGuess
    return try? DeckFolder.read(member: file, reading)
  }

  private func reading(of source: DeckSource, known: StoredLayout?) -> Reading {
    var reading = Reading(source.options, layout: known?.layout)
    reading.reach = reaches[source.identity] ?? catalog.current.reach(of: source)
    reaches[source.identity] = reading.reach
    reading.work = work
    return reading
  }

  private func parse(_ file: String, of source: DeckSource, _ reading: Reading) throws -> ParsedDeck? {
    try source.isFolder
      ? DeckFolder.read(member: file, reading) : DeckFile.read(file, reading, scratch: home.scratch)
  }

  /// Parses a file that has no layout. It is read leniently if that finds more of the cards that were answered in it,
  /// so that stricter guessing does not make them vanish.
  private func guess(_ file: String, of source: DeckSource, _ reading: Reading) throws -> ParsedDeck? {
    let strict = Result { try parse(file, of: source, reading) }
    let own = Set(answered[file, default: []].map(\.id))
    func count(in deck: ParsedDeck?) -> Int { deck?.cards.count { own.contains($0.id) } ?? 0 }
    let found = (try? strict.get()).flatMap { $0.doubt?.withholdsCards == true ? nil : $0 }
    guard !own.isEmpty, count(in: found) < own.count else { return try strict.get() }
    var lenient = reading
    lenient.acceptsBestGuess = true
    guard var other = try? parse(file, of: source, lenient), count(in: other) > count(in: found) else {
      return try strict.get()
    }
    other.doubt = nil
    return other
  }

  /// Whether none of a table's answered cards is read any more, though their sides are still cells of its rows.
  private func hasMovedAnswers(_ deck: ParsedDeck, in file: String) -> Bool {
    guard let separator = deck.separator, let own = answered[file],
      Set(own.map(\.id)).isDisjoint(with: deck.cards.lazy.map(\.id))
    else { return false }
    let rows = (Files.text(of: file)?.text.lines.prefix(2000) ?? []).map {
      Set($0.pieces(separator).map { $0.substituting("\"", "").nfc.collapsed })
    }
    return own.prefix(20).contains { card in rows.contains { $0.isSuperset(of: [card.question, card.answer]) } }
  }

  /// Returns the cards that were answered in this very backup or conflict copy, and are in none of the folder's decks.
  private func answeredCards(inCopy file: String, of source: DeckSource) throws -> ParsedDeck? {
    guard let own = answered[file].map({ Set($0.map(\.id)) }),
      var deck = cards(inCopy: file, of: source, acceptsBestGuess: true)
    else { return nil }
    let elsewhere = ids(inDecksOf: source)
    deck.cards = try deck.cards.filter {
      try own.contains($0.id) && elsewhere.isDisjoint(with: history.linked(to: $0.id).ids)
    }
    return deck.cards.isEmpty ? nil : deck
  }

  /// Returns the cards of a conflict copy that the source's decks lack, even in an edited form. The copy is read as its
  /// original is, and again whenever that changes.
  private func ownCards(inConflictCopy file: String, of original: String, in source: DeckSource) throws -> ParsedDeck? {
    var reading = try reading(of: original, in: source)
    reading.acceptsBestGuess = true
    guard var deck = try parse(file, of: source, reading) else { return nil }
    let elsewhere = ids(inDecksOf: source)
    deck.cards = try deck.cards.filter {
      try !elsewhere.contains($0.id) && elsewhere.isDisjoint(with: history.linked(to: $0.id).ids)
    }
    deck.embeddedFiles.append(original)
    deck.doubt = nil
    return deck
  }

  func ids(inDecksOf source: DeckSource) -> Set<CardID> {
    let all =
      ids[source.identity]
      ?? Set(
        source.files.filter { !DeckFolder.isCopy($0) }.flatMap { (try? read($0, of: source))?.cards.map(\.id) ?? [] })
    ids[source.identity] = all
    return all
  }
}
