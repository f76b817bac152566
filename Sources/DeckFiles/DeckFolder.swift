import Anki
import Content
import Learning
import Platform
import UnicodeText

/// A folder as a tree of decks.
package enum DeckFolder {
  /// The suffixes of likely decks. A fault in such a file is reported rather than taken for "no cards".
  private static let deckSuffixes: Set<String> = ["csv", "tsv", "xlsx", "xls", "ods", "txt", "json", "md", "org"]
  private static let tableSuffixes: Set<String> = ["csv", "tsv", "xlsx", "ods"]
  private static let textSuffixes: Set<String> = [
    "", "txt", "text", "tab", "org", "json", "jsonl", "ndjson", "yaml", "yml",
  ]
  private static let otherSuffixes: Set<String> = [
    "png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "pdf", "zip", "apkg", "colpkg", "db", "sqlite", "html", "css",
    "js", "py", "sh", "swift", "rs", "c", "h", "toml", "ini", "cfg", "conf", "lock", "log",
    // The library may be inside a folder of notes. Closing any of these would drop the locks that SQLite holds on it.
    "sqlite-shm", "sqlite-wal", "sqlite-journal",
  ]
  private static let copySuffixes: Set<String> = ["bak", "tmp", "orig", "old", "backup", "save", "autosave", "swp"]
  private static let certainConflictMarks: [String] = [".sync-conflict-", "conflicted copy", "(sfconflict"]
  /// Sync programs use these marks too, but so may a person who writes about conflicts.
  private static let conflictMarks: [String] =
    certainConflictMarks + ["(conflict", "_conflict-", "-conflict-", ".conflict"]
  private static let copyMarks: [String] =
    certainConflictMarks + [".bak.", ".backup.", ".orig.", "(autosaved)", "(autorecovered)"]
  private static let copyFolders: [String] = ["/logseq/bak/", "/logseq/version-files/"]
  /// What kuchi keeps in its data folder, which may lie inside a folder that is opened as a deck.
  package static let libraryNames: Set<String> = [
    "history.sqlite", "history.sqlite-wal", "history.sqlite-shm", "index.sqlite", "index.sqlite-wal",
    "index.sqlite-shm",
    "decks", "backups", "config", "config-before-state", "removed-decks", "undo", "anki-link", "anki-backups",
    "editing", "dictionaries", "dictionary-indexes", "pasted",
  ]
  private static let otherNames: Set<String> = [
    "changelog", "cmakelists", "contributing", "authors", "notice", "license", "licence", "makefile", "package",
    "package-lock", "tsconfig", "requirements", "config", "settings",
  ]

  /// The files that might be decks, in the order of their names, with numbers by value.
  package static func files(in folder: String) -> [String] {
    // Links can lead in a circle.
    var visited: Set<String> = []
    func walk(_ folder: String, depth: Int) -> [String] {
      guard depth < InputLimits.nesting, visited.insert(Path.resolved(folder)).inserted else { return [] }
      return sortedNames(in: folder).flatMap { name -> [String] in
        let path = "\(folder)/\(name)"
        let status = Files.status(of: path)
        if status.isFolder { return walk(path, depth: depth + 1) }
        return status.isRegular && (mayHoldCards(name) || name == NoteStore.fileName) ? [path] : []
      }
    }
    return walk(folder, depth: 0)
  }

  package static func mayHoldCards(_ name: String) -> Bool {
    !isNonDeckFileType(name)
      && (tableSuffixes.contains(Path.suffix(of: name)) || !otherNames.contains(Path.stem(of: name).lowercased()))
  }

  /// Whether a file's type rules it out as a deck: a picture, a sound, code, an Office lock file or a sync file.
  package static func isNonDeckFileType(_ name: String) -> Bool {
    otherSuffixes.contains(Path.suffix(of: name)) || name.begins("~$") || Media(name: name).kind == .sound
      || SyncFileName.matches(name)
  }

  /// Returns the path of the original, if this file is a sync program's conflict copy. Nil for any other file.
  package static func original(ofConflictCopy path: String) -> String? {
    let name = Path.name(of: path)
    let lower = String(decoding: name.utf8.map { (0x41...0x5A).contains($0) ? $0 + 0x20 : $0 }, as: UTF8.self)
    guard var start = conflictMarks.compactMap({ lower.offset(of: $0) }).min() else { return nil }
    // Dropbox writes `words (Ada's conflicted copy 2027-01-04).tsv`.
    if lower.slice(from: start).begins("conflicted"),
      let bracket = lower.utf8.prefix(start).lastIndex(of: UInt8(ascii: "("))
    {
      start = lower.utf8.distance(from: lower.startIndex, to: bracket)
    }
    let (stem, suffix) = (name.slice(0..<start).trimmed, name.slice(from: Path.stem(of: name).utf8.count))
    // rclone puts its mark after the suffix.
    return stem.isEmpty ? nil : "\(Path.folder(of: path))/\(stem)\(suffix.includes("conflict") ? "" : suffix)"
  }

  /// Whether a file is a backup, an autosave or a conflict copy, as editors and sync programs name and keep them.
  package static func isCopy(_ path: String) -> Bool {
    let name = Path.name(of: path).lowercased()
    return name.ends("~") || (name.begins("#") && name.ends("#")) || copySuffixes.contains(Path.suffix(of: name))
      || copyMarks.contains(where: name.includes) || copyFolders.contains(where: path.includes)
      || (name.includes("conflict") && original(ofConflictCopy: path).map(Files.exists) == true)
  }

  /// Reads a file found in a folder, or returns nil if it holds no cards. Nobody named this file, so it must clearly
  /// look like a deck.
  package static func read(member path: String, _ reading: Reading = Reading()) throws -> ParsedDeck? {
    guard !NoteStore.isStore(path) else { return try DeckFile.read(path) }
    var reading = reading
    reading.isNamed = false
    let suffix = Path.suffix(of: path)
    let parsed: ParsedDeck
    do {
      parsed = try DeckFile.read(path, reading)
    } catch {
      if deckSuffixes.contains(suffix) || reading.layout != nil { throw error }
      return nil
    }
    guard reading.layout == nil, !reading.acceptsBestGuess else { return parsed }
    // A ledger or a log has dates where the questions would be.
    let sample = parsed.cards.dropFirst().prefix(20).map(\.challenge)
    if !sample.isEmpty, sample.allSatisfy({ Day(date: $0.question.text) != nil && Double($0.answer.text) != nil }) {
      return nil
    }
    let isTable = tableSuffixes.contains(suffix) || reading.options[.format] != nil
    return isTable || isConvincing(parsed, path: path) ? parsed : nil
  }

  /// The levels of a file's deck name below its folder's.
  package static func levels(of path: String, in folder: String) -> [String] {
    let relative = Path.relative(path, to: folder) ?? ""
    return Path.components(of: relative).dropLast() + [Path.stem(of: path)]
  }

  /// Sorts "unit 2" before "unit 10", by putting its length before each number.
  package static func naturalKey(_ name: String) -> String {
    var key = ""
    var digits = ""
    // The NUL ends a number that ends the name.
    for scalar in name.caseFolded.unicodeScalars + ["\0"] {
      if scalar.isDigit {
        digits.unicodeScalars.append(scalar)
        continue
      }
      if !digits.isEmpty { key += padded(digits.count, to: 3) + digits }
      key.unicodeScalars.append(scalar)
      digits = ""
    }
    return key
  }

  /// Returns a folder's entries in natural order, without hidden ones, `node_modules`, and an import's types and media.
  private static func sortedNames(in folder: String) -> [String] {
    var skipped = ["node_modules"]
    if Files.exists(NoteStore.path(in: folder)) || TextImport(folder: folder).exists {
      skipped += [TextImport.typesFile, NoteStore.mediaFolder]
    }
    if Files.exists("\(folder)/history.sqlite") { skipped += libraryNames }
    return Files.names(in: folder)
      .filter { !$0.begins(".") && !skipped.contains($0) }
      .map { (key: naturalKey($0), name: $0) }
      .sorted { $0 < $1 }
      .map(\.name)
  }

  private static func isConvincing(_ parsed: ParsedDeck, path: String) -> Bool {
    // A file whose marked cards all have faults is kept, so that the faults are reported.
    guard !parsed.cards.isEmpty else {
      return !parsed.problems.isEmpty
        && ([.logseq, .orgDrill, .orgFC, .obsidianToAnki].contains(parsed.format)
          || parsed.format == .hashcards && DeckFile.isMarkdown(path))
    }
    // Any program's source has colons and equals signs.
    guard textSuffixes.contains(Path.suffix(of: path)) || DeckFile.isMarkdown(path) else {
      return [.hashcards, .labelledPairs, .ankiText, .ankiNotes].contains(parsed.format)
        || ColumnNames.nameSidesOrLanguages(parsed.columns.compactMap(\.name))
    }
    let isReadme = Path.stem(of: path).lowercased() == "readme"
    if isReadme, ![.hashcards, .labelledPairs, .barePairs, .ankiNotes, .details, .choices].contains(parsed.format) {
      return false
    }
    // Any program's settings are a map too, and its data a list of records.
    if [.yaml, .jsonList, .jsonMap, .jsonLines].contains(parsed.format) {
      let names = parsed.columns.compactMap(\.name)
      guard parsed.format != .yaml else {
        return ColumnNames.nameSidesOrLanguages(names) || parsed.layout.tables.first?.key != nil
      }
      guard names.isEmpty else { return ColumnNames.areHeader(names) }
      let answers = parsed.cards.map(\.challenge.answer.text)
      return parsed.problems.isEmpty && !answers.contains { $0.includes("://") || $0 == "true" || $0 == "false" }
    }
    guard let separator = parsed.separator, [.csv, .list].contains(parsed.format) else { return true }
    // Links, and a note's fields, have colons.
    if parsed.cards.allSatisfy({ $0.challenge.answer.text.includes("://") }) { return false }
    if separator == ":", parsed.cards.allSatisfy({ $0.challenge.question.text.ends(":") }) { return false }
    if [",", ":", " "].contains(separator), looksLikeProse(parsed.cards) { return false }
    return parsed.cards.count >= 3 * parsed.problems.count + parsed.passedOverLines.count
  }

  /// Prose that is cut at its punctuation gives a lone card, or cards with several words on both sides.
  private static func looksLikeProse(_ cards: [FlashCard]) -> Bool {
    let sentences = cards.count { card in
      card.challenge.question.text.words.count > 2 && card.challenge.answer.text.words.count > 2
    }
    return cards.count < 2 || sentences * 2 > cards.count
  }
}
