import Content
import DeckFiles
import Learning
import Lexicon
import Mining
import Platform
import UnicodeText

/// Opening, importing and exporting by a path that is typed or pasted in the app.
struct Transfers: Transferring {
  private static let mostEntries: Int = 2000

  private let home: Home
  private let work: LongWork
  private let refresher: Refresher
  private let resolver: DeckResolver
  private let importer: Importer
  private let exporter: Exporter
  private let dictionaries: Dictionaries

  init(
    home: Home, work: LongWork, refresher: Refresher, resolver: DeckResolver, importer: Importer, exporter: Exporter,
    dictionaries: Dictionaries
  ) {
    (self.home, self.work, self.refresher, self.resolver) = (home, work, refresher, resolver)
    (self.importer, self.exporter, self.dictionaries) = (importer, exporter, dictionaries)
  }

  func entries(startingWith typed: String, of kinds: FileKinds) -> [String] {
    let path = Home.cleaned(typed)
    let start = path.ends("/") || path.isEmpty ? "" : Path.name(of: path)
    let folder = path.slice(0..<path.utf8.count - start.utf8.count)
    let real = home.expanding(folder.nonEmpty ?? "./")
    let names = Files.names(in: real).filter {
      $0.caseFolded.begins(start.caseFolded) && (!$0.begins(".") || start.begins("."))
    }
    let entries = names.prefix(Self.mostEntries).compactMap { name -> String? in
      if Files.status(of: real + name).isFolder { return name + "/" }
      return Self.kinds(of: name).isDisjoint(with: kinds) ? nil : name
    }
    let sorted = entries.map { (key: DeckFolder.naturalKey($0), name: folder + $0) }.sorted { $0.key < $1.key }.map(
      \.name)
    return start.isEmpty ? sorted + [folder + "../"] : sorted
  }

  func exists(_ typed: String) -> Bool { Files.exists(path(typed)) }

  func open(_ typed: String, at now: Moment) throws -> (deck: String, report: String?) {
    guard exists(typed) else { throw Failure("no such file; check the path", file: path(typed)) }
    guard try !DeckFile.isPackage(path(typed)) else { return try importDeck(typed, at: now) }
    try refresher.begin(at: now)
    let name = try work.cancellable("Reading") { try resolver.open(Path.resolved(path(typed))) }
    return (resolver.title(of: name), nil)
  }

  func importDeck(_ typed: String, at now: Moment) throws -> (deck: String, report: String?) {
    var outcome: Result<ImportSummary, Failure> = .failure(Failure("nothing was imported"))
    try work.reporting("Importing") { progress in
      try importer.importDecks(
        at: [path(typed)], options: ReadingOptions(), now: now, progress: progress, report: { outcome = $1 })
    }
    let summary = try outcome.get()
    let reviews = summary.isPackage ? " and \(counted(summary.reviews, "review"))" : ""
    let problems = summary.problems.isEmpty ? "" : " \(counted(summary.problems.count, "problem")); see `kuchi check`."
    return (resolver.title(of: summary.name), "Imported \(counted(summary.cards, "card"))\(reviews).\(problems)")
  }

  func export(_ deck: FlashDeck, to typed: String, at now: Moment) throws -> String {
    guard Exporter.suffixes.contains(Path.suffix(of: path(typed))) else {
      throw Failure("end the name in .apkg, .md, .csv or .tsv")
    }
    try refresher.refresh(deck, at: now)
    let summary = try work.cancellable("Exporting") { try exporter.export(deck, to: path(typed), at: now) }
    return
      (["Exported \(counted(summary.cards, "card")) to \(Path.resolved(path(typed)))."]
      + summary.warnings.prefix(2).map(\.description)).joined(separator: "\n")
  }

  func importDictionary(_ typed: String) throws -> String? {
    try work.reporting("Indexing") { try dictionaries.add(path(typed), language: nil, progress: $0) }
  }

  private static func kinds(of name: String) -> FileKinds {
    let suffix = Path.suffix(of: name)
    let isDeck = (DeckFolder.mayHoldCards(name) && !DeckFolder.isCopy(name)) || ["apkg", "colpkg"].contains(suffix)
    let kinds: [(FileKinds, Bool)] = [
      (.decks, isDeck), (.texts, MinedFile.suffixes.contains(suffix)),
      (.pictures, Media.pictureSuffixes.contains(suffix)),
      (.dictionaries, DictionaryFile.hasDictionarySuffix(name)),
    ]
    return FileKinds(kinds.filter(\.1).map(\.0))
  }

  private func path(_ typed: String) -> String { home.path(typed: typed) }
}
