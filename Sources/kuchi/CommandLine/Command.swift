import UnicodeText

/// The one table of commands. Parsing, help, the manual and the completions all come from it.
enum Command: String, CaseIterable {
  case study, next, answer, decks, due, plan, cards, check
  case add, lookup, mine, edit, undo, remove, reset, `import`, export
  case history, stats, optimize, redate, link, unlink, sync, config, help

  /// The headings of `--help`.
  enum Group: String, CaseIterable {
    case studying = "Commands for studying"
    case cards = "Commands for cards and decks"
    case elsewhere = "Commands for Anki and other machines"
    case scripts = "Commands for scripts and repairs"
  }

  /// What a shell should offer for the operands.
  enum Completion { case nothing, decksAndFiles, files, settings, commands }

  /// What a command takes, and how it is explained.
  struct Definition {
    var operands: String = ""
    /// How many operands the command takes.
    var count: ClosedRange<Int> = 0...0
    var completes: Completion = .nothing
    var options: [Option] = []
    var summary: String
    var examples: [String] = []
  }

  static func named(_ name: String) throws -> Command {
    guard let command = Command(rawValue: name) else {
      let advice = suggestion(for: name) ?? "see `kuchi --help`"
      throw UsageError("there is no command '\(name)'; \(advice)")
    }
    return command
  }

  static func suggestion(for word: String) -> String? {
    closest(to: word, among: allCases.map(\.rawValue)).map { "did you mean `kuchi \($0)`?" }
  }

  var group: Group {
    switch self {
    case .study, .decks, .plan, .stats, .config, .help: .studying
    case .cards, .check, .add, .lookup, .mine, .edit, .undo, .remove, .reset: .cards
    case .import, .export, .link, .unlink, .sync: .elsewhere
    case .next, .answer, .due, .history, .optimize, .redate: .scripts
    }
  }

  var usage: String {
    let name = self == .study ? "[study]" : rawValue
    return "kuchi \(name) \(definition.operands)".trimmed
  }

  var definition: Definition {
    let layout = Option.layout
    return switch self {
    case .study:
      Definition(
        operands: "[DECK...]",
        count: 0 ... .max,
        completes: .decksAndFiles,
        options: [.cram, .limit, .tag, .search, .query] + layout + [.reread, .traceRedraws],
        summary: "Study a file, a folder or a deck; by default the whole day",
        examples: [
          "kuchi words.csv", "kuchi Hiragana Katakana", "kuchi exam.xlsx --cram",
          "kuchi list.txt --question 2 --answer 1",
        ])
    case .next:
      Definition(
        operands: "[DECK...]",
        count: 0 ... .max,
        completes: .decksAndFiles,
        options: [.tag, .search, .query, .limit, .json],
        summary: "List the cards that would be asked now, in order",
        examples: ["kuchi next --limit 1 --json", "kuchi next Spanish"])
    case .answer:
      Definition(
        operands: "ID GRADE",
        count: 2...2,
        summary: "Answer a card: 1 didn't, 2 hard, 3 remembered, 4 easy",
        examples: ["kuchi answer $(kuchi next --limit 1 | cut -f1) 3"])
    case .decks:
      Definition(
        options: [.json, .names],
        summary: "List the decks with their counts",
        examples: ["kuchi decks --json"])
    case .due:
      Definition(
        operands: "[DECK...]",
        count: 0 ... .max,
        completes: .decksAndFiles,
        summary: "Print the number of cards due, for a prompt",
        examples: ["kuchi due", "kuchi due Spanish"])
    case .plan:
      Definition(
        operands: "DECK",
        count: 1...1,
        completes: .decksAndFiles,
        options: [.json],
        summary: "Show the days until a deck's exam, and the recall to expect",
        examples: ["kuchi config --deck Biology exam_date 2027-06-14", "kuchi plan Biology"])
    case .cards:
      Definition(
        operands: "[DECK...]",
        count: 0 ... .max,
        completes: .decksAndFiles,
        options: [.tag, .search, .query, .sort, .json] + layout + [.reread],
        summary: "List cards in file order",
        examples: [
          "kuchi cards --search water", "kuchi cards --query 'is:due tag:verbs' --sort -lapses",
          "kuchi cards words.csv --json",
        ])
    case .check:
      Definition(
        operands: "FILE",
        count: 1...1,
        completes: .decksAndFiles,
        options: [.json] + layout + [.reread],
        summary: "Show how a file is read, and its problems",
        examples: ["kuchi check words.csv", "kuchi check old.csv --encoding WINDOWS-1252"])
    case .add:
      Definition(
        operands: "DECK QUESTION [ANSWER]",
        count: 2...3,
        completes: .decksAndFiles,
        options: [.pronunciation, .tag, .set, .type, .picture, .fill, .language] + layout,
        summary: "Append a card, or with - those on standard input",
        examples: [
          "kuchi add Travel 駅 station --pronunciation えき", "kuchi add Grammar -- -ing gerund",
          "kuchi add Travel kippu --fill", "kuchi add Birds 'Which one?' robin --picture robin.jpg",
          "kuchi add Biology 'ATP is made in {{c1::mitochondria}}' --tag cells", "kuchi add Travel - <words.tsv",
        ])
    case .lookup:
      Definition(
        operands: "WORD",
        count: 1...4,
        options: [.language, .json],
        summary: "Show a word's entries, whatever form it is in",
        examples: ["kuchi lookup 食べました", "kuchi lookup ging --language de"])
    case .mine:
      Definition(
        operands: "FILE",
        count: 1...1,
        completes: .files,
        options: [.deck, .language, .encoding, .json],
        summary: "Make cards of a book's or subtitles' unknown words",
        examples: ["kuchi mine episode.srt", "kuchi mine novel.epub --deck German", "kuchi mine vocab.db --json"])
    case .edit:
      Definition(
        operands: "[DECK...] --query QUERY CHANGE...",
        count: 0 ... .max,
        completes: .decksAndFiles,
        options: [.query] + Option.changes + [.dryRun] + layout,
        summary: "Change every card that a query finds, as one step",
        examples: [
          "kuchi edit --query is:suspended --restore", "kuchi edit Spanish --query is:due --due 1-14",
          "kuchi edit words.csv --query perro --set answer=dog",
        ])
    case .undo:
      Definition(
        options: [.skip], summary: "Take back the last change; repeat it to go further", examples: ["kuchi undo"])
    case .remove:
      Definition(
        operands: "DECK",
        count: 1...1,
        completes: .decksAndFiles,
        summary: "Take a deck off the list, keeping its file; or delete a dictionary",
        examples: ["kuchi remove Travel"])
    case .reset:
      Definition(
        operands: "DECK",
        count: 1...1,
        completes: .decksAndFiles,
        options: layout,
        summary: "Start a deck afresh",
        examples: ["kuchi reset Hiragana"])
    case .import:
      Definition(
        operands: "FILE...",
        count: 1 ... .max,
        completes: .files,
        options: [.allMedia, .language] + layout,
        summary: "Copy decks with their history, or a dictionary, into the library",
        examples: ["kuchi import collection.colpkg", "kuchi import jitendex.zip"])
    case .export:
      Definition(
        operands: "[DECK...] --output FILE",
        count: 0 ... .max,
        completes: .decksAndFiles,
        options: [.output, .tag, .search, .query, .allMedia] + layout,
        summary: "Write cards as .apkg, .md, .csv or .tsv",
        examples: ["kuchi export --output everything.apkg", "kuchi export Travel --output travel.csv"])
    case .history:
      Definition(
        operands: "[DECK...]",
        count: 0 ... .max,
        completes: .decksAndFiles,
        options: [.query, .json],
        summary: "List every review that has not been undone, oldest first",
        examples: ["kuchi history --json"])
    case .stats:
      Definition(
        options: [.json],
        summary: "Print the streak, retention and forecast",
        examples: ["kuchi stats"])
    case .optimize:
      Definition(
        options: [.json],
        summary: "Fit the scheduler now, as kuchi does by itself",
        examples: ["kuchi optimize"])
    case .redate:
      Definition(
        summary: "Move answers that a wrong clock dated in the future to today",
        examples: ["kuchi redate"])
    case .link:
      Definition(
        operands: "[PROFILE]",
        count: 0...1,
        completes: .files,
        options: [.json],
        summary: "Share your progress with Anki, and so with your phone",
        examples: ["kuchi link", "kuchi link 'User 1'", "kuchi link --json"])
    case .unlink:
      Definition(summary: "End the link to Anki, keeping the cards and their history", examples: ["kuchi unlink"])
    case .sync:
      Definition(
        operands: "[FOLDER]",
        count: 0...1,
        completes: .files,
        summary: "Sync now with your other machines, and with Anki",
        examples: ["kuchi sync ~/Sync/kuchi", "kuchi config sync_folder ~/Sync/kuchi"])
    case .config:
      Definition(
        operands: "[KEY [VALUE]]",
        count: 0...2,
        completes: .settings,
        options: [.deck],
        summary: "List, read or set settings",
        examples: ["kuchi config round_size 30", "kuchi config --deck Hiragana new_per_day 10"])
    case .help:
      Definition(
        operands: "[COMMAND]",
        count: 0...1,
        completes: .commands,
        summary: "Explain a command",
        examples: ["kuchi help export"])
    }
  }
}
