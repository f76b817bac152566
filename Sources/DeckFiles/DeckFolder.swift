import Learning
import Platform
import UnicodeText

/// A folder as a tree of decks.
package enum DeckFolder {
  /// Files that are decks if anything is, so that a fault in one is reported rather than taken for "no cards".
  private static let deckSuffixes: Set<String> = ["csv", "tsv", "xlsx", "xls", "ods", "txt", "json", "md"]
  private static let otherSuffixes: Set<String> = [
    "png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "pdf", "zip", "apkg", "colpkg", "db", "sqlite", "html", "css",
    "js", "py", "sh", "swift", "rs", "c", "h", "toml", "yaml", "yml", "ini", "cfg", "conf", "lock", "log", "bak", "tmp",
  ]
  private static let otherNames: Set<String> = [
    "license", "licence", "makefile", "package", "package-lock", "tsconfig", "requirements", "config", "settings",
  ]

  /// The files that might be decks, in the order of their names, with numbers by value.
  package static func files(in folder: String) -> [String] {
    var visited: Set<String> = []
    func walk(_ folder: String, depth: Int) -> [String] {
      guard depth < Limits.nesting, visited.insert(Path.resolved(folder)).inserted else { return [] }
      let isImport = NoteType.areKept(in: folder)
      let names = Files.names(in: folder).filter { name in
        !name.begins(".") && name != "node_modules"
          && !(isImport && [NoteType.fileName, NoteFile.mediaFolder].contains(name))
      }
      return names.map { (naturalKey($0), $0) }.sorted { $0 < $1 }.flatMap { _, name -> [String] in
        let path = "\(folder)/\(name)"
        let status = Files.status(of: path)
        if status.is_folder { return walk(path, depth: depth + 1) }
        return status.is_regular && mayHoldCards(name) ? [path] : []
      }
    }
    return walk(folder, depth: 0)
  }

  static func mayHoldCards(_ name: String) -> Bool {
    !otherSuffixes.contains(Path.suffix(of: name)) && !otherNames.contains(Path.stem(of: name).lowercased())
      && !name.begins("~$") && !name.ends("~") && Media(name: name).kind != .sound && !SyncFileName.matches(name)
  }

  /// A file of a folder as a deck, or nil if it holds no cards. Nobody pointed at this file, so it must be convincing.
  package static func read(member path: String, options: ReadingOptions) throws -> DeckReading? {
    let suffix = Path.suffix(of: path)
    let result = Result { try DeckFile.read(path, options: options) }
    guard let reading = try deckSuffixes.contains(suffix) ? result.get() : try? result.get() else { return nil }
    if ["csv", "tsv", "xlsx"].contains(suffix) { return reading }
    guard !reading.cards.isEmpty else { return nil }
    if Path.stem(of: path).lowercased() == "readme", !["hashcards", "anki-notes"].contains(reading.format) {
      return nil
    }
    guard let separator = reading.separator, ["csv", "list"].contains(reading.format) else { return reading }
    let sentences = reading.cards.count {
      $0.challenge.question.text.words.count > 2 && $0.challenge.answer.text.words.count > 2
    }
    let isProse =
      [",", ":", " "].contains(separator) && (reading.cards.count < 2 || sentences * 2 > reading.cards.count)
    return isProse || reading.cards.count < 3 * reading.problems.count + reading.titleLines.count ? nil : reading
  }

  /// The levels of a file's deck name below its folder's.
  package static func levels(of path: String, in folder: String) -> [String] {
    Path.components(of: Path.relative(path, to: folder) ?? "").dropLast() + [Path.stem(of: path)]
  }

  /// Sorts "unit 2" before "unit 10".
  package static func naturalKey(_ name: String) -> String {
    var (key, digits) = ("", "")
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
}

/// The names of the files that sync writes, which may share a folder with decks.
package enum SyncFileName {
  package static func name(forHash hash: String) -> String { "\(hash).jsonl" }

  package static func matches(_ name: String) -> Bool {
    name.utf8.count == 38 && name.ends(".jsonl") && name.prefix(32).allSatisfy(\.isHexDigit)
  }
}
