import Index
import Learning
import Platform
import UnicodeText

/// What a source's files gave besides cards.
struct ScanReport {
  /// The name of the source, if it is a folder.
  var folderDeck: String?
  var failures: [Failure] = []
  /// What the learner should know of how a file is read now.
  var notices: [Failure] = []
  /// The files whose cards are withheld until the learner confirms how they are read.
  var withheld: [(path: String, doubt: Doubt)] = []
  /// The files that were found under new paths.
  var moves: [(old: String, new: String)] = []
  var flawed: [(path: String, flaws: IndexedFile.Flaws)] = []

  /// Sums up several reports in a line or two, to show under the card.
  static func warnings(of reports: [ScanReport]) -> [String] {
    let failures = reports.flatMap { $0.notices + $0.failures }.map(\.description)
    let flawed = reports.flatMap(\.flawed)
    guard let first = flawed.first else { return failures }
    let skipped = flawed.reduce(0) { $0 + $1.flaws.skippedRows }
    let trouble = skipped > 0 ? "\(counted(skipped, "row")) skipped" : "The file has a problem"
    let place =
      flawed.count == 1 && skipped <= 1 && reports.allSatisfy { $0.folderDeck == nil }
      ? " (line \(first.flaws.firstLine))" : ""
    let subject =
      reports.first { !$0.flawed.isEmpty }?.folderDeck.map { $0.includes(" ") ? "'\($0)'" : $0 }
      ?? Path.name(of: first.path)
    return failures + ["\(trouble)\(place); see `kuchi check \(subject)`"]
  }
}
