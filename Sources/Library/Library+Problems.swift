import DeckFiles
import Learning
import Platform
import UnicodeText

/// What is wrong with decks' files.
extension Library {
  package typealias FileReading = (file: String, reading: Result<DeckReading, Failure>)

  /// The problems of a deck's files, as they were last looked at.
  package func problems(in deck: FlashDeck) throws -> [Failure] {
    try guarded { try roots(of: deck).flatMap(problems) }
  }

  /// Reads the files of a path or a deck afresh, with the options that are remembered for them and then `options`.
  package func readings(of argument: String, options: ReadingOptions) throws -> [FileReading] {
    var readings: [FileReading] = []
    for var root in try roots(toCheck: argument) {
      root.options = root.options.overridden(by: options)
      for file in root.files {
        do {
          if let reading = try root.read(file, scratch: home.scratch) { readings.append((file, .success(reading))) }
        } catch let failure as Failure {
          readings.append((file, .failure(failure)))
        }
      }
    }
    return readings
  }

  /// The index keeps only counts, so a file with problems is read again for their messages.
  func problems(in root: DeckRoot) throws -> [Failure] {
    guard let report = reports[root.name] else { return [] }
    var failures = report.failures
    for (file, _) in report.flawed {
      let problems = try root.read(file, scratch: home.scratch)?.problems ?? []
      failures += problems.map { Failure($0.message, file: file, line: $0.line) }
    }
    return failures
  }

  /// The same in a line or two, for under the card.
  func warnings(about roots: [DeckRoot]) -> [String] {
    let reports = roots.compactMap { self.reports[$0.name] }
    let failures = reports.flatMap(\.failures).map(\.description)
    let flawed = reports.flatMap(\.flawed)
    guard let first = flawed.first else { return failures }
    let skipped = flawed.reduce(0) { $0 + $1.flaws.skippedRows }
    let trouble = skipped > 0 ? "\(counted(skipped, "row")) skipped" : "The file has a problem"
    let place = flawed.count == 1 && skipped <= 1 ? " (line \(first.flaws.firstLine))" : ""
    return failures + ["\(trouble)\(place); see `kuchi check \(Path.name(of: first.path))`"]
  }

  /// Names each of several tags that no card has, which would otherwise go unnoticed among the others' cards.
  package func warnings(aboutTagsOf deck: FlashDeck) throws -> [String] {
    let given = deck.tag?.pieces(",").map(\.trimmed).filter { !$0.isEmpty } ?? []
    guard given.count > 1 else { return [] }
    let unknown = try guarded { try given.filter { try selection(for: FlashDeck(deck.names, tag: $0)).count == 0 } }
    guard !unknown.isEmpty else { return [] }
    let known = try tags(in: deck).map(\.name)
    return unknown.map { tag in
      let advice = closest(to: tag, among: known).map { "did you mean '\($0)'?" }
      return "no card has the tag '\(tag)'; \(advice ?? "check its spelling")"
    }
  }

  /// A path is kept as it was typed, for the messages.
  private func roots(toCheck argument: String) throws -> [DeckRoot] {
    guard Files.exists(argument) else { return try guarded { try roots(of: FlashDeck([knownName(argument)])) } }
    let remembered = root(at: Path.resolved(argument), options: ReadingOptions()).options
    return [DeckRoot(name: argument, path: argument, options: remembered)]
  }
}
