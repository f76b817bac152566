import SQLite
import UnicodeText

/// A collection's list of tags, which decides how each is spelt.
struct TagTable {
  private let collection: OpenCollection
  /// The spelling of each tag and of each of its parents, by its case-folded form.
  private var spellings: [String: String] = [:]
  private var listed: Set<String> = []
  /// The folded text before the first doubtful character of each listed tag that has one.
  private var doubtfulStarts: [String] = []
  /// Whether the list is in the order that kuchi would give it. If not, adding to the list would damage it.
  private let isInOrder: Bool

  init(_ collection: OpenCollection) throws {
    self.collection = collection
    let tags = try collection.database.all("SELECT tag FROM tags") { $0.text(0) }
    let sure = tags.filter { Self.doubtfulStart(of: $0) == nil }
    isInOrder = zip(sure, sure.dropFirst()).allSatisfy { $0.comparedIgnoringCase(with: $1) < 0 }
    for tag in tags { note(tag) }
    for tag in tags { spellings[tag.caseFolded] = tag }
  }

  /// Registers the new tags, and returns a note's `tags` column. The tags that the note has already, `own`, keep their
  /// spelling.
  mutating func text(of tags: [String], own: [String]) throws -> String {
    var spelt: [String] = []
    for given in tags {
      guard let tag = own.contains(given) ? given : try register(given) else { continue }
      if !spelt.contains(where: { $0.comparedIgnoringCase(with: tag) == 0 }) { spelt.append(tag) }
    }
    return spelt.isEmpty
      ? "" : " " + spelt.sorted { $0.comparedIgnoringCase(with: $1) < 0 }.joined(separator: " ") + " "
  }

  /// Returns a tag as the collection spells it, and adds it to the list if that is safe. A tag that is not listed can
  /// still be searched for, and Check Database lists it.
  private mutating func register(_ typed: String) throws -> String? {
    guard let clean = typed.nfc.keeping(where: { $0.value > 0x20 && $0.value != 0x7F }).nonEmpty else { return nil }
    let levels = clean.pieces("::").map { $0.nonEmpty ?? "blank" }
    let known = (1...levels.count).reversed().lazy.compactMap { [spellings] depth in
      spellings[levels[..<depth].joined(separator: "::").caseFolded].map { [$0] + levels[depth...] }
    }
    let tag = (known.first ?? levels).joined(separator: "::")
    let folded = tag.caseFolded
    guard !listed.contains(folded) else { return tag }
    if isInOrder, Self.doubtfulStart(of: tag) == nil, !doubtfulStarts.contains(where: folded.begins) {
      try collection.write("INSERT INTO tags VALUES (?, -1, 0, NULL)", [.text(tag)])
    }
    note(tag)
    return tag
  }

  private mutating func note(_ tag: String) {
    listed.insert(tag.caseFolded)
    if let start = Self.doubtfulStart(of: tag) { doubtfulStarts.append(start) }
    var name = ""
    for level in tag.pieces("::") {
      name += (name.isEmpty ? "" : "::") + level
      if spellings[name.caseFolded] == nil { spellings[name.caseFolded] = name }
    }
  }

  /// Returns the folded text before a tag's first doubtful character, or nil if it has none. A character is doubtful if
  /// Anki folds its case in its own way: it becomes three, or is newer than Anki's tables.
  private static func doubtfulStart(of tag: String) -> String? {
    guard !tag.isASCII else { return nil }
    let scalars = tag.unicodeScalars
    let doubtful = scalars.firstIndex { scalar in
      let folded = String(scalar).caseFolded.unicodeScalars
      return folded.count > 2 || (folded.first != scalar && scalar.properties.age?.major ?? .max > 11)
    }
    return doubtful.map { String(scalars[..<$0]).caseFolded }
  }
}
