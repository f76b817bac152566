import JSONCoding

/// A long option, of whichever commands list it.
enum Option: String, CaseIterable {
  case cram, limit, tag, search, query, sort, json, names, output, pronunciation, deck, question, answer, reading,
    separator,
    header
  case noHeader = "no-header"
  case encoding, format, reread
  case firstChoice = "first-choice"
  case traceRedraws = "trace-redraws"
  case setAside = "set-aside"
  case bury, restore, reset, due, flag, delete, set, skip, type, picture, fill, language
  case addTag = "add-tag"
  case removeTag = "remove-tag"
  case moveTo = "move-to"
  case allMedia = "all-media"
  case dryRun = "dry-run"
  case generate, help, version

  /// The options that stand in for a command, so that the rest of the line is not checked.
  static let everywhere: [Option] = [.help, .version, .generate]
  static let changes: [Option] = [
    .setAside, .bury, .restore, .reset, .due, .flag, .addTag, .removeTag, .moveTo, .delete, .set,
  ]
  /// The options that correct how a file is read.
  static let layout: [Option] = [
    .question, .answer, .reading, .separator, .header, .noHeader, .encoding, .format, .firstChoice,
  ]
  static let letters: [String: Option] = ["-h": .help, "-V": .version, "-o": .output]

  /// What it takes, if anything, and what it does.
  var definition: (value: String?, summary: String) {
    switch self {
    case .cram: (nil, "Ask every card, weakest first, and leave the schedule alone")
    case .limit: ("N", "At most so many cards; studying quits after N answers")
    case .tag: ("TAG", "Only cards with this tag, or for add its tag; several as a,b")
    case .search: ("TEXT", "Only cards that contain this text")
    case .query: ("QUERY", "Only the cards that this search finds, in Anki's syntax")
    case .sort: ("KEY", "By due, lapses, difficulty, recall or question; -KEY reverses")
    case .setAside: (nil, "Stop asking them")
    case .bury: (nil, "Put them off until tomorrow")
    case .restore: (nil, "Ask them again")
    case .reset: (nil, "Make them new")
    case .due: ("DAYS", "Make them due in so many days; 1-14 spreads them")
    case .flag: ("N", "Give them a flag from 1 to 7, or 0 for none")
    case .addTag: ("TAG", "Give them a tag")
    case .removeTag: ("TAG", "Take a tag, and its children, off them")
    case .moveTo: ("DECK", "Move them, making the deck if needed")
    case .delete: (nil, "Delete them, with the other cards of the same entries")
    case .set: ("FIELD=TEXT", "Set question, answer, pronunciation, hint or a named field")
    case .type: ("NAME", "Make it a note of one of Anki's types, in a deck from Anki")
    case .picture: ("FILE", "A picture for the front, which is copied to the deck")
    case .fill: (nil, "Take the reading and the meaning from a dictionary")
    case .language: ("L", "The language of the words, such as ja or de")
    case .dryRun: (nil, "Say what would change, and change nothing")
    case .skip: (nil, "Forget the last change instead, to reach those before it")
    case .allMedia: (nil, "Take pictures and sounds from outside the deck's own folder too")
    case .json: (nil, "Print JSON")
    case .names: (nil, "Print only the names")
    case .output: ("FILE", "The file to write; its extension picks the format")
    case .pronunciation: ("TEXT", "How the question is said")
    case .deck: ("DECK", "For mine, where the cards go; for config, whose settings")
    case .question: ("COLUMN", "The column of questions, by name or number")
    case .answer: ("COLUMN", "The column of answers")
    case .reading: ("COLUMN", "The column of pronunciations, or none")
    case .separator: ("TEXT", "What divides the columns: itself, or tab, comma, dash and so on")
    case .header: (nil, "The first row names the columns")
    case .noHeader: (nil, "The first row is a card")
    case .encoding: ("NAME", "The encoding of the file, as iconv names it")
    case .format: ("NAME", "The syntax of the file, such as csv, yaml, logseq, headings or quizlet")
    case .firstChoice: ("N", "What a question bank's numbered answers count from: 0, 1 or none")
    case .reread: (nil, "Guess again how the file is laid out")
    case .traceRedraws: ("FILE", "Log what each frame redraws, and why")
    case .generate: ("WHAT", "Print the manual or completions: man, bash, zsh or fish")
    case .help: (nil, "Show help")
    case .version: (nil, "Show the version")
    }
  }

  var flag: String { "--\(rawValue)" }
  var takesValue: Bool { definition.value != nil }
  var takesEmptyValue: Bool { [.pronunciation, .search, .query].contains(self) }

  var usage: String {
    guard let value = definition.value else { return flag }
    return "\(flag) \(value)"
  }
}
