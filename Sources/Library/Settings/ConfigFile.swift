import Keymap
import Learning
import Platform
import UnicodeText

/// The settings file: `key = value` lines, with a `[section]` for each deck. Changing a value keeps every other line.
struct ConfigFile {
  private struct Line: Equatable {
    var text: String
    /// For a `key = value` line: the key, and the section that it counts for.
    var key: String?
    var section: String?
  }

  /// A heading and the lines under it. The first block has no heading.
  private struct Block: Equatable {
    var name: String?
    var lines: [Line] = []
  }

  private var blocks: [Block] = [Block()]
  /// For each section, the blocks that hold its lines.
  private var blocksBySection: [String?: [Int]] = [nil: [0]]
  private var values: [String?: [String: String]] = [:]
  private(set) var problems: [Failure] = []

  init(text: String, path: String = "") {
    var lines = (text.after("\u{FEFF}") ?? text).lines
    if lines.last == "" { lines.removeLast() }
    for (index, line) in lines.enumerated() {
      do { try parse(line) } catch { problems.append(Failure(error.message, file: path, line: index + 1)) }
    }
    dropClashingKeys(path: path)
  }

  var text: String { blocks.flatMap(\.lines).map { $0.text + "\n" }.joined() }

  /// The keys that actions are given, by the actions' names.
  var actionKeys: [String: String] {
    Dictionary(
      uniqueKeysWithValues: (values[nil] ?? [:]).compactMap { key, value in
        key.after(KeyTable.prefix).map { ($0, value) }
      })
  }

  /// The decks that have a section, in order.
  var sections: [String] { blocks.compactMap(\.name).uniqued() }

  func value(of key: String, in section: String?) -> String? { values[section]?[key] }

  func keys(in section: String?) -> [String] { (values[section] ?? [:]).keys.sorted() }

  func hasSameLines(as other: ConfigFile) -> Bool { blocks == other.blocks }

  /// Returns the values in a section whose keys are cases of `Key`.
  func values<Key: RawRepresentable<String> & Hashable>(in section: String?) -> [Key: String] {
    var found: [Key: String] = [:]
    for (name, value) in values[section] ?? [:] {
      if let key = Key(rawValue: name) { found[key] = value }
    }
    return found
  }

  /// Sets a key, or removes it if `value` is nil. Of several lines with the key, the last is changed and the others go.
  mutating func set(key: String, to value: String?, in section: String?) {
    guard self.value(of: key, in: section) != value || value == nil else { return }
    var pending = value.map { value in
      Line(text: "\(key) = \(ConfigValue.quotedIfNeeded(value))".trimmed, key: key, section: section)
    }
    for block in blocksBySection[section, default: []].reversed() {
      for (index, line) in blocks[block].lines.enumerated().reversed()
      where line.key == key && line.section == section {
        if let new = pending.take() { blocks[block].lines[index] = new } else { blocks[block].lines.remove(at: index) }
      }
    }
    if let pending { add(pending) }
    values[section, default: [:]][key] = value
  }

  /// Takes out a heading that has only blank lines under it.
  mutating func removeIfEmpty(_ section: String) {
    let own = blocksBySection[section, default: []]
    guard own.allSatisfy({ blocks[$0].lines.dropFirst().allSatisfy(\.text.trimmed.isEmpty) }) else { return }
    for block in own { blocks[block] = Block() }
    blocksBySection[section] = nil
  }

  /// Puts a line after the last one of its section, which is started if there is none.
  private mutating func add(_ line: Line) {
    if let name = line.section, blocksBySection[name] == nil {
      if blocks.flatMap(\.lines).last?.text.isEmpty == false { blocks[blocks.count - 1].lines.append(Line(text: "")) }
      startSection(name, heading: "[\(name)]")
    }
    let block = line.section.flatMap { blocksBySection[$0]?.last } ?? 0
    let lastFilled = blocks[block].lines.lastIndex { !$0.text.trimmed.isEmpty }
    blocks[block].lines.insert(line, at: lastFilled.map { $0 + 1 } ?? 0)
  }

  /// Ignores the later line of any two key bindings that clash. Bindings are judged together, so that two actions can
  /// swap their keys.
  private mutating func dropClashingKeys(path: String) {
    while let clash = KeyTable(actionKeys).clash {
      let names = clash.actions.map { KeyTable.prefix + $0.rawValue }.filter { values[nil]?[$0] != nil }
      let lines = blocks.flatMap(\.lines)
      guard let place = lines.lastIndex(where: { names.contains($0.key ?? "") }) else { return }
      values[nil]?[lines[place].key ?? ""] = nil
      problems.append(Failure(clash.description, file: path, line: place + 1))
    }
  }

  private mutating func startSection(_ name: String, heading: String) {
    blocksBySection[name, default: []].append(blocks.count)
    blocks.append(Block(name: name, lines: [Line(text: heading)]))
  }

  private mutating func parse(_ text: String) throws(Failure) {
    let trimmed = text.trimmed
    if let heading = trimmed.after("[") {
      // A heading starts a section even if its bracket is not closed.
      startSection((heading.ends("]") ? String(heading.dropLast()) : heading).trimmed, heading: text)
      guard heading.ends("]") else { throw Failure("this heading is not closed; end it with ]") }
      return
    }
    var line = Line(text: text)
    let block = blocks.count - 1
    defer { blocks[block].lines.append(line) }
    guard !trimmed.isEmpty, !trimmed.begins("#"), !trimmed.begins(";") else { return }
    guard let (name, written) = trimmed.cut(at: "=") else { throw Failure("this is not a setting; write key = value") }
    let key = name.trimmed.lowercased()
    let setting = Setting(rawValue: key)
    // A line added at the end of the file lands in some deck's section, but most settings can only mean everywhere.
    let isGlobal = setting?.isPerDeck == false || key == StateKey.lastDeck.rawValue || key.begins(KeyTable.prefix)
    line.key = key
    line.section = isGlobal ? nil : blocks[block].name
    if isGlobal, blocksBySection[nil]?.last != block { blocksBySection[nil]?.append(block) }

    var value = ConfigValue.unquoted(
      setting == nil && !key.begins(KeyTable.prefix) ? written.trimmed : ConfigValue.withoutComment(written.trimmed))
    if let name = key.after(KeyTable.prefix) {
      value = try KeyTable.validated(value, for: KeyTable.action(named: name))
    } else if StateKey(rawValue: key) == nil, ReadingOptions.Key(rawValue: key) == nil {
      value = try Setting.named(key).validated(value)
    }
    values[line.section, default: [:]][key] = value
  }
}
