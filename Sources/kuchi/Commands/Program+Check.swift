import Content
import DeckFiles
import JSONCoding
import Learning
import Library
import Markup
import Platform
import UnicodeText

/// The command that shows how a deck is read, and what is wrong with it.
extension Program {
  func check(_ call: Invocation) throws -> Int32 {
    let argument = call.operands[0]
    let library = try openLibrary(for: call, writesOnlyIndex: true)
    let check = try library.problems.check(argument, options: call.readingOptions)
    let results = check.files.map { file, parsed in
      (
        file: console.shown(file),
        parsed: parsed.mapError { Failure($0.message, file: $0.file.map(console.shown), line: $0.line) }
      )
    }
    // A lone file that cannot be read is an error. Among several, it is one more problem.
    let lone = results.count == 1 ? try results[0].parsed.get() : nil
    let decks = results.compactMap { try? $0.parsed.get() }
    var problems = results.flatMap { Self.problems(in: $0.parsed, of: $0.file) }
    if problems.isEmpty, decks.allSatisfy(\.cards.isEmpty) {
      problems = [
        Failure(
          DeckResolver.absence(isFolder: Files.status(of: argument).isFolder), file: console.shown(argument), line: 1)
      ]
    }
    var poor = PoorCards()
    for deck in decks { for card in deck.cards { poor.add(card: MediaFiles.shortcomings(of: card)) } }
    if call.has(.json) {
      try console.print(Self.report(on: decks, lone: lone, poor: poor, problems: problems).encoded)
      for copy in check.copies { console.warn(copy.description) }
    } else {
      for case (let file, .success(let parsed)) in results { try describe(parsed, of: file) }
      let others = check.passedOver
      if !others.isEmpty {
        try console.print(
          "\(counted(others.count, "file")) passed over, as not plainly a deck. Name one to have it read:")
        try console.print(lines: others.prefix(20).map { "  " + $0.printable } + (others.count > 20 ? ["  …"] : []))
      }
      try console.print(lines: check.copies.map(\.description.printable))
      try describe(poor)
      try console.print(problems.isEmpty ? "No problems." : "\(counted(problems.count, "problem")):")
      try console.print(lines: problems.map(\.description.printable))
    }
    return problems.isEmpty ? 0 : 1
  }

  func describe(_ poor: PoorCards) throws {
    guard poor.count > 0 else { return }
    try console.print("\(counted(poor.count, "card")) will look poor here:")
    try console.print(lines: poor.reasons.map { "  \($0.cards) \($0.reason)" })
  }

  private static func problems(in result: Result<ParsedDeck, Failure>, of file: String) -> [Failure] {
    switch result {
    case .failure(let failure): return [failure]
    case .success(let parsed):
      let problems = (parsed.problems + mediaProblems(in: parsed) + unknownCommands(in: parsed)).sorted {
        $0.line < $1.line
      }
      return problems.map { Failure($0.message, file: file, line: $0.line) }
    }
  }

  /// Returns each LaTeX command that kuchi does not know, at the line where it is first used.
  private static func unknownCommands(in parsed: ParsedDeck) -> [ParsedDeck.Problem] {
    var seen: Set<String> = []
    var problems: [ParsedDeck.Problem] = []
    for card in parsed.cards where card.challenge.hasDetails {
      for case .unknownCommand(let name) in card.challenge.details.shortcomings where seen.insert(name).inserted {
        let message =
          "the LaTeX command \(name.prefix(60)) is not known, and is shown as typed; define it with \\newcommand"
        problems.append(ParsedDeck.Problem(line: card.origin.line, message, skipsRow: false))
      }
    }
    return problems
  }

  /// A card can do without its extras' media, so those only count it as poor.
  private static func mediaProblems(in parsed: ParsedDeck) -> [ParsedDeck.Problem] {
    // A package's media is inside it.
    guard parsed.format != .apkg else { return [] }
    var seen: Set<Media> = []
    var problems: [ParsedDeck.Problem] = []
    for card in parsed.cards {
      for media in card.challenge.question.media + card.challenge.answer.media
      where seen.insert(Media(name: media.name, folder: media.folder)).inserted && !media.name.includes("://") {
        guard case .failure(let fault) = MediaFiles.pathIfCopyable(media, within: .everywhere) else { continue }
        problems.append(ParsedDeck.Problem(line: card.origin.line, fault.message, skipsRow: false))
      }
    }
    return problems
  }

  private static func report(on decks: [ParsedDeck], lone: ParsedDeck?, poor: PoorCards, problems: [Failure]) -> JSON {
    let columns = (lone?.columns ?? []).map { JSON(["name": JSON($0.name), "role": .text($0.role.rawValue)]) }
    let problems = problems.map { problem in
      JSON(["line": .integer(problem.line ?? 1), "message": .text(problem.message), "file": JSON(problem.file)])
    }
    return JSON([
      "format": .text(lone?.format.name ?? "folder"),
      "encoding": .text(lone?.encoding ?? "UTF-8"),
      "separator": JSON(lone?.separator),
      "columns": .array(columns),
      "cards": .integer(decks.reduce(0) { $0 + $1.cards.count }),
      "duplicates": .integer(decks.reduce(0) { $0 + $1.duplicates }),
      "problems": .array(problems),
      "poor": .integer(poor.count),
      "poor_reasons": .array(poor.reasons.map { JSON(["reason": .text($0.reason), "cards": .integer($0.cards)]) }),
    ])
  }

  private func describe(_ parsed: ParsedDeck, of file: String) throws {
    try console.printTable(Self.facts(about: parsed, of: file))
    try console.print("")
    try console.printTable(parsed.cards.prefix(5).map { Self.previewRow(of: $0.challenge) })
    try console.print("")
  }

  /// A label and a text for each thing that there is to say.
  private static func facts(about parsed: ParsedDeck, of file: String) -> [[String]] {
    var format = "\(parsed.format.name), \(parsed.encoding)"
    if let separator = parsed.separator {
      format += separator == "\t" ? ", separated by tabs" : ", separated by '\(separator)'"
    }
    let columns = parsed.columns.enumerated().map { index, column in
      let name = column.name.map { "'\($0)' " } ?? ""
      return "\(index + 1) \(name)\(column.role)"
    }
    let titles = parsed.passedOverLines.prefix(20).map { String($0) }.joined(separator: ", ")
    var cards = String(parsed.cards.count)
    if parsed.duplicates > 0 { cards += ", after merging \(counted(parsed.duplicates, "duplicate"))" }
    let rows = [
      ["File", file],
      ["Format", format],
      ["Columns", columns.joined(separator: ", ")],
      ["Passed over", titles.isEmpty ? "" : "line \(titles), not read as cards"],
      ["Cards", cards],
      ["Guess", parsed.doubt == .unsure ? "doubtful; see whether the cards below are right" : ""],
    ]
    return rows.filter { !$0[1].isEmpty }
  }

  private static func previewRow(of challenge: Challenge) -> [String] {
    func shortened(_ text: String) -> String {
      let line = text.collapsed
      return line.count > 36 ? line.prefix(35) + "…" : line
    }
    let pronunciation = challenge.pronunciation.map { "(\($0))" } ?? ""
    return ["", shortened(challenge.question.plain), shortened(pronunciation), "→", shortened(challenge.answer.plain)]
  }
}
