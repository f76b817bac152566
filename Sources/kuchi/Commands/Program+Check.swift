import DeckFiles
import Learning
import Library
import Platform
import UnicodeText

extension Program {
  func check(_ call: Invocation) throws -> Int32 {
    let argument = call.operands[0]
    let results = try openLibrary().readings(of: argument, options: call.readingOptions)
    if results.count == 1 { _ = try results[0].reading.get() }
    var (readings, problems): ([(file: String, reading: DeckReading)], [Failure]) = ([], [])
    for (file, result) in results {
      switch result {
      case .failure(let failure): problems.append(failure)
      case .success(let reading):
        readings.append((file, reading))
        let own = (reading.problems + Self.missingMedia(in: reading)).sorted { $0.line < $1.line }
        problems += own.map { Failure($0.message, file: file, line: $0.line) }
      }
    }
    let count = readings.reduce(0) { $0 + $1.reading.cards.count }
    if count == 0, problems.isEmpty {
      problems = [Failure("no cards were found; if there are some, try --separator", file: argument, line: 1)]
    }
    if call.has(.json) {
      let only = results.count == 1 ? readings.first?.reading : nil
      let columns = only?.columns.map { JSON(["name": JSON($0.name), "role": .text($0.role.rawValue)]) }
      let report = JSON([
        "format": .text(only?.format ?? "folder"), "encoding": .text(only?.encoding ?? "UTF-8"),
        "separator": JSON(only?.separator),
        "columns": .array(columns ?? []), "cards": .integer(count),
        "duplicates": .integer(readings.reduce(0) { $0 + $1.reading.duplicates }),
        "problems": .array(
          problems.map { JSON(["line": .integer($0.line ?? 1), "message": .text($0.message), "file": JSON($0.file)]) }),
      ])
      try console.print(report.encoded)
    } else {
      for (file, reading) in readings { try describe(reading, of: file) }
      try console.print(problems.isEmpty ? "No problems." : "\(counted(problems.count, "problem")):")
      for problem in problems { try console.print(problem.description.printable) }
    }
    return problems.isEmpty ? 0 : 1
  }

  private func describe(_ reading: DeckReading, of file: String) throws {
    let separator = reading.separator.map { ", separated by " + ($0 == "\t" ? "tabs" : "'\($0)'") } ?? ""
    let columns = reading.columns.enumerated().map { "\($0 + 1) \($1.name.map { "'\($0)' " } ?? "")\($1.role)" }
    let titles = reading.titleLines.prefix(20).map { String($0) }.joined(separator: ", ")
    let rows = [
      ["File", file], ["Format", "\(reading.format), \(reading.encoding)\(separator)"],
      ["Columns", columns.joined(separator: ", ")],
      ["Titles", titles.isEmpty ? "" : "line \(titles), not read as cards"],
      [
        "Cards",
        "\(reading.cards.count)"
          + (reading.duplicates > 0 ? ", after merging \(counted(reading.duplicates, "duplicate"))" : ""),
      ],
    ]
    try console.printTable(rows.filter { !$0[1].isEmpty })
    try console.print("")
    try console.printTable(
      reading.cards.prefix(5).map { card in
        let sides = [
          card.challenge.question.plain, card.challenge.pronunciation.map { "(\($0))" } ?? "",
          card.challenge.answer.plain,
        ]
        .map(\.collapsed).map { $0.count > 36 ? $0.prefix(35) + "…" : $0 }
        return ["", sides[0], sides[1], "→", sides[2]]
      })
    try console.print("")
  }

  private static func missingMedia(in reading: DeckReading) -> [DeckReading.Problem] {
    // A package's media is inside it.
    guard reading.format != "apkg" else { return [] }
    var seen: Set<Media> = []
    return reading.cards.flatMap { card in
      card.challenge.media.filter {
        seen.insert($0).inserted && !$0.name.includes("://") && MediaFiles.locate($0) == nil
      }
      .map {
        DeckReading.Problem(
          line: card.origin.line, "the media file '\($0.name)' is missing; put it beside the deck", skipsRow: false)
      }
    }
  }
}
