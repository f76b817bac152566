import Content
import DeckFiles
import Learning
import Platform
import UnicodeText

/// What is wrong with decks' files. The index keeps only counts, so this reads the files for the messages.
package struct ProblemQueries {
  /// What reading a path or a deck afresh finds. Paths start as they were typed.
  package struct Check {
    package var files: [(file: String, parsed: Result<ParsedDeck, Failure>)] = []
    /// The files of a folder that are no decks.
    package var passedOver: [String] = []
    /// A warning for each backup or conflict copy that has a card which is nowhere else.
    package var copies: [Failure] = []
  }

  private let catalog: ReadOnlyCatalog
  private let refresher: Refresher
  private let resolver: DeckResolver

  init(catalog: ReadOnlyCatalog, refresher: Refresher, resolver: DeckResolver) {
    (self.catalog, self.refresher, self.resolver) = (catalog, refresher, resolver)
  }

  /// The problems of the files that had any at the last refresh.
  package func all(in deck: FlashDeck) throws -> [Failure] { try catalog.current.sources(of: deck).flatMap(all) }

  /// Reads a path or a deck afresh, with its remembered reading options overridden by `options`.
  package func check(_ argument: String, options: ReadingOptions) throws -> Check {
    var (check, reader) = (Check(), refresher.reader())
    let real = Files.exists(argument) ? Path.resolved(argument) : nil
    func shown(_ file: String) -> String {
      file == real
        ? argument
        : real.flatMap { Path.relative(file, to: $0) }.map { (argument.ends("/") ? argument : argument + "/") + $0 }
          ?? file
    }
    let named = real.map {
      [DeckSource(name: argument, path: $0, options: resolver.source(for: $0, options: ReadingOptions()).options)]
    }
    for var source in try named ?? sources(ofDeck: argument) {
      source.options = source.options.overridden(by: options)
      for file in source.files {
        do {
          if let parsed = try reader.read(file, of: source) {
            check.files.append((shown(file), .success(parsed)))
          } else {
            check.passedOver.append(shown(file))
          }
        } catch var failure as Failure {
          failure.file = failure.file.map(shown)
          check.files.append((shown(file), .failure(failure)))
        }
        guard source.isFolder, DeckFolder.isCopy(file), let cards = reader.cards(inCopy: file, of: source)?.cards,
          case let elsewhere = reader.ids(inDecksOf: source),
          case let own = cards.filter({ !elsewhere.contains($0.id) }), let first = own.first
        else { continue }
        let message =
          "is a backup or a conflict copy, with \(counted(own.count, "card")) found nowhere else; copy over what you want to keep"
        check.copies.append(Failure(message, file: shown(file), line: first.origin.line))
      }
    }
    return check
  }

  func all(in source: DeckSource) throws -> [Failure] {
    guard let report = refresher.report(on: source) else { return [] }
    var (failures, reader) = (report.notices + report.failures, refresher.reader())
    failures += try refresher.withIndex { try $0.leftOut(of: source.key) }.map {
      Failure($0.message, file: source.identity)
    }
    for (file, _) in report.flawed {
      let problems = try reader.read(file, of: source)?.problems ?? []
      failures += problems.map { Failure($0.message, file: file, line: $0.line) }
    }
    return failures
  }

  /// Counts the cards that will look poor here, in a source that has been scanned.
  func poorCards(in source: DeckSource) throws -> PoorCards {
    let parts = catalog.current.parts(named: source.name).filter {
      $0.source.name == source.name && $0.part.mayLookPoor
    }
    var (poor, reader) = (PoorCards(), refresher.reader())
    for file in Set(parts.map(\.part.path)) {
      for card in try reader.read(file, of: source)?.cards ?? [] { poor.add(card: MediaFiles.shortcomings(of: card)) }
    }
    return poor
  }

  private func sources(ofDeck typed: String) throws -> [DeckSource] {
    // Finding the name may scan files, so the snapshot is taken afterwards.
    let name = try resolver.knownName(typed)
    return catalog.current.sources(of: FlashDeck([name]))
  }
}
