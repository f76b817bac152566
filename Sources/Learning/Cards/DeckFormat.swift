import UnicodeText

/// The syntax that a file, or one card in it, is written in. The index stores these numbers.
package enum DeckFormat: UInt8, CaseIterable, Sendable {
  /// Text in which no separator was found.
  case text
  case csv, tsv
  /// A list as a person types it, with a dash or the like between the sides.
  case list
  /// Anki's text export, and the files of notes that imports once wrote.
  case ankiText, ankiNotes
  /// A list of records, a map from question to answer, and a record on each line.
  case jsonList, jsonMap, jsonLines
  /// Markdown in which no kind of card was found.
  case markdown
  case hashcards, obsidian, hascard, markdownTable
  /// A side to a line: after `Question:` and `Answer:`, or with only a blank line between cards.
  case labelledPairs, barePairs
  case xlsx, apkg
  case ods, yaml, crowdAnki, quizlet
  /// Cards among someone's notes.
  case logseq, orgDrill, orgFC, obsidianToAnki, details, headings, slides
  /// Questions with their choices on the lines below, as in Aiken.
  case choices
  /// A note in a note store. The note's key in the store takes the place of a line number.
  case stored

  /// The names that `--format` accepts.
  package static var names: [String] {
    Set(allCases.map(\.name) + ["org"]).sorted()
  }

  package init?(named name: String) {
    let wanted = name.lowercased()
    let aliases: [String: DeckFormat] = ["org": .orgDrill, "aiken": .choices, "yml": .yaml, "md": .markdown]
    guard let format = aliases[wanted] ?? Self.allCases.first(where: { $0.name == wanted.substituting("_", "-") })
    else { return nil }
    self = format
  }

  /// The format's name, as `kuchi check` prints it and a stored layout records it.
  package var name: String {
    switch self {
    case .text: "text"
    case .csv: "csv"
    case .tsv: "tsv"
    case .list: "list"
    case .ankiText: "anki-text"
    case .ankiNotes, .stored: "anki-notes"
    case .jsonList, .jsonMap, .jsonLines: "json"
    case .markdown: "markdown"
    case .hashcards: "hashcards"
    case .labelledPairs: "labelled-pairs"
    case .barePairs: "pairs"
    case .choices: "choices"
    case .obsidian: "obsidian"
    case .hascard: "hascard"
    case .markdownTable: "markdown-table"
    case .xlsx: "xlsx"
    case .apkg: "apkg"
    case .ods: "ods"
    case .yaml: "yaml"
    case .crowdAnki: "crowdanki"
    case .quizlet: "quizlet"
    case .logseq: "logseq"
    case .orgDrill: "org-drill"
    case .orgFC: "org-fc"
    case .obsidianToAnki: "obsidian-to-anki"
    case .details: "details"
    case .headings: "headings"
    case .slides: "slides"
    }
  }

  /// Whether a text editor can open a file of this format.
  package var isText: Bool { ![.xlsx, .ods, .apkg, .stored].contains(self) }
}
