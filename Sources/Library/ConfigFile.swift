import DeckFiles
import Learning
import Platform
import UnicodeText

/// The settings file: `key = value` lines, with a `[section]` for each deck. Changing a value keeps every other line.
struct ConfigFile {
  /// What kuchi notes for itself, besides settings and reading options.
  enum Note: String {
    case lastDeck = "last_deck"
    case path, removed, imported
    case inUse = "in_use"
    case bestTime = "best_time"
  }

  /// A `key = value` line, by its index in `lines`.
  private struct Entry {
    var index: Int
    var section: String?
    var key: String
  }

  let path: String
  private let stamp: String
  private var lines: [String] = []
  private var entries: [Entry] = []
  private var headings: [(index: Int, name: String)] = []
  private var values: [String?: [String: String]] = [:]
  private var isUnreadable: Bool = false
  private(set) var problems: [Failure] = []

  init(path: String) {
    let stamp = Files.stamp(of: path)
    let text = Files.status(of: path).size > 0 ? Files.text(of: path)?.text : ""
    self.init(text: text ?? "", path: path, stamp: stamp)
    isUnreadable = text == nil
    if isUnreadable {
      problems = [Failure("cannot be read as UTF-8, so the defaults apply; save it as UTF-8", file: path)]
    }
  }

  init(text: String, path: String = "", stamp: String = "") {
    self.path = path
    self.stamp = stamp
    lines = (text.after("\u{FEFF}") ?? text).lines
    if lines.last == "" { lines.removeLast() }
    parse()
  }

  var hasChangedOnDisk: Bool { Files.stamp(of: path) != stamp }

  /// The decks that have a section, in order.
  var sections: [String] {
    var seen: Set<String> = []
    return headings.map(\.name).filter { seen.insert($0).inserted }
  }

  subscript(key: some RawRepresentable<String>, section: String?) -> String? { values[section]?[key.rawValue] }

  func readingOptions(in section: String) -> ReadingOptions {
    var options = ReadingOptions()
    for key in ReadingOptions.Key.allCases { options[key] = self[key, section] }
    return options
  }

  /// Applies `change` to the file as it is now, so that two kuchis keep each other's changes.
  mutating func update(_ change: (inout ConfigFile) -> Void) throws {
    var trial = self
    change(&trial)
    guard trial.lines != lines else { return }
    // If it cannot be saved, the change still holds for this run.
    self = trial
    try Files.makeFolder(Path.folder(of: path))
    try Files.locking(folder: Path.folder(of: path)) {
      var current = ConfigFile(path: path)
      if current.isUnreadable, let problem = current.problems.first { throw problem }
      change(&current)
      try Files.replace(path, with: Array(current.lines.map { $0 + "\n" }.joined().utf8))
      self = current
    }
  }

  /// Nil removes the key.
  mutating func set(_ key: some RawRepresentable<String>, to value: String?, in section: String?) {
    guard self[key, section] != value || value == nil else { return }
    var own = entries.filter { $0.section == section && $0.key == key.rawValue }
    if let value {
      let line = "\(key.rawValue) = \(Self.quotedIfNeeded(value))".trimmed
      if let last = own.popLast() {
        lines[last.index] = line
      } else {
        add(line, to: section)
      }
    }
    for entry in own.reversed() { lines.remove(at: entry.index) }
    parse()
  }

  mutating func set(_ options: ReadingOptions, in section: String) {
    for key in ReadingOptions.Key.allCases { set(key, to: options[key], in: section) }
  }

  /// Puts a line after the last one of its section, which is started if there is none.
  private mutating func add(_ line: String, to section: String?) {
    let heading = headings.last { $0.name == section }
    if let section, heading == nil {
      if !lines.isEmpty { lines.append("") }
      lines += ["[\(section)]", line]
      return
    }
    let start = heading.map { $0.index + 1 } ?? 0
    let end = headings.first { $0.index >= start }?.index ?? lines.count
    let lastFilled = lines[start..<end].lastIndex { !$0.trimmed.isEmpty }
    lines.insert(line, at: lastFilled.map { $0 + 1 } ?? start)
  }

  private mutating func parse() {
    entries = []
    headings = []
    values = [:]
    problems = []
    for (index, raw) in lines.enumerated() {
      let line = raw.trimmed
      guard !line.isEmpty, !line.begins("#"), !line.begins(";") else { continue }
      do {
        if let heading = line.after("[") {
          try parseHeading(heading, at: index)
        } else {
          try parseEntry(line, at: index)
        }
      } catch {
        problems.append(Failure(error.message, file: path, line: index + 1))
      }
    }
  }

  /// `heading` is what follows the opening bracket. It starts a section even if it is not closed.
  private mutating func parseHeading(_ heading: String, at index: Int) throws(Failure) {
    let isClosed = heading.ends("]")
    let name = isClosed ? String(heading.dropLast()) : heading
    headings.append((index, name.trimmed))
    guard isClosed else { throw Failure("this heading is not closed; end it with ]") }
  }

  private mutating func parseEntry(_ line: String, at index: Int) throws(Failure) {
    guard let (name, written) = line.cut(at: "=") else { throw Failure("this is not a setting; write key = value") }
    let key = name.trimmed.lowercased()
    let setting = Setting(rawValue: key)
    // A line added at the end of the file lands in some deck's section, but most settings can only mean everywhere.
    let isGlobal = setting?.isPerDeck == false || key == Note.lastDeck.rawValue
    let section = isGlobal ? nil : headings.last?.name
    entries.append(Entry(index: index, section: section, key: key))

    var value = written.trimmed
    if setting != nil { value = Self.withoutComment(value) }
    value = Self.unquoted(value)
    if Note(rawValue: key) == nil, ReadingOptions.Key(rawValue: key) == nil {
      value = try Setting.named(key).validated(value)
    }
    values[section, default: [:]][key] = value
  }

  private static func withoutComment(_ value: String) -> String {
    let comment = value.indices.dropFirst(quotedLength(of: value)).first { index in
      "#;".contains(value[index]) && value[..<index].last?.isWhitespace == true
    }
    return String(value[..<(comment ?? value.endIndex)]).trimmed
  }

  /// How many characters of a value stand in quotes at its start, the quotes included.
  private static func quotedLength(of value: String) -> Int {
    guard let quote = value.first, "\"'".contains(quote) else { return 0 }
    var isEscaped = false
    for (offset, character) in value.enumerated().dropFirst() {
      if character == quote, !isEscaped { return offset + 1 }
      isEscaped = quote == "\"" && character == "\\" && !isEscaped
    }
    return 0
  }

  private static func unquoted(_ value: String) -> String {
    guard value.count > 1, let quote = value.first, "\"'".contains(quote), value.last == quote else { return value }
    return (try? JSON(parsing: value))?.text ?? String(value.dropFirst().dropLast())
  }

  private static func quotedIfNeeded(_ value: String) -> String {
    let looksQuoted = value.begins("\"") || value.begins("'")
    let looksCommented = value.includes(" #") || value.includes(" ;")
    let readsBack = value == value.printable.trimmed && !looksQuoted && !looksCommented
    return readsBack ? value : JSON.text(value).encoded
  }
}
