import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Cards in YAML, in the shapes that JSON has.
enum YAMLDeck: TextFormat {
  static let formats: [DeckFormat] = [.yaml]
  static let suffixes: Set<String> = ["yaml", "yml"]

  /// Top-level keys that show a file to be a program's settings, and no deck.
  private static let settingsKeys: [String] = [
    "apiVersion:", "services:", "jobs:", "openapi:", "dependencies:", "site_name:", "repos:",
  ]

  /// Claims any file named as YAML. Another file must have records, since `perro: dog` is a typed list too.
  static func claim(on text: DeckText) -> Claim? {
    if suffixes.contains(text.suffix) { return .certain }
    guard text.mayBeNotes, !text.isCalledMarkdown else { return nil }
    let records = zip(text.sample, text.sample.dropFirst()).count { first, next in
      guard let key = first.trimmed.after("- ")?.cut(at: ": ")?.before, let other = next.cut(at: ":")?.before else {
        return false
      }
      return other.begins("  ") && [key, other.trimmed].allSatisfy { $0.allSatisfy { $0.isLetter || $0 == "_" } }
    }
    return records > 0 && records * 10 > text.sample.count ? .likely : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    guard text.text.utf8.count <= InputLimits.jsonBytes else {
      throw Failure("is over the limit of \(byteSize(InputLimits.jsonBytes)) for YAML; split it", file: text.path)
    }
    let isSettings = text.sample.contains { line in
      settingsKeys.contains { line.trimmed == $0 && line.begins($0) || line.begins("apiVersion: ") }
    }
    if isSettings, text.chosenFormat == nil, text.reading.layout == nil, text.isNamed {
      throw Failure(
        "is a program's settings in YAML, and no deck; if it is one after all, give --format yaml", file: text.path)
    }
    let (yaml, root): (String, Node)
    yaml = JSONDeck.withoutCodeFence(text.text)
    do { root = try YAMLTree.root(of: yaml, file: text.path) } catch {
      if suffixes.contains(text.suffix) || text.chosenFormat != nil || text.reading.layout != nil { throw error }
      return nil
    }
    var collector = CardCollector(format: .yaml, path: text.path, reading: text.reading)
    try JSONDeck.read(RecordList.all(in: root), in: yaml, places: TextPlaces(yaml, path: text.path), into: &collector)
    return collector.deck
  }
}
