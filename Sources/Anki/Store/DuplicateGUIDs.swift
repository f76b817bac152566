import UnicodeText

/// Separates notes that share a guid, which Anki allows, and which a generator that hashes fields can cause. In kuchi
/// the first note keeps the guid, and each other has its id added.
package enum DuplicateGUIDs {
  package static func alias(of note: AnkiNote) -> String { "\(note.guid)#\(note.id)" }

  /// Returns a package's notes with guids that only exact copies share. A note that the store already has, in `held`,
  /// is recognised by its id or its text.
  package static func parted(_ offered: [AnkiNote], held: [StoredNote] = []) -> [AnkiNote] {
    var seen = Set<String>(minimumCapacity: offered.count)
    var shared = Set(offered.map(\.guid).filter { !seen.insert($0).inserted })
    shared.formUnion(held.compactMap { stem(of: $0.guid) }.filter(seen.contains))
    guard !shared.isEmpty else { return offered }

    var (byID, byText) = ([[String]: String](), [[String]: String]())
    for note in held {
      guard let own = [note.guid, stem(of: note.guid) ?? ""].first(where: shared.contains) else { continue }
      byID[[own, "\(note.ankiID ?? 0)"]] = note.guid
      byText[[own, note.type] + note.text.fields] = note.guid
    }
    func text(of note: AnkiNote) -> [String] { [note.guid, note.type] + note.fields }
    let twins = offered.filter { shared.contains($0.guid) }
    var taken = Set(twins.compactMap { byText[text(of: $0)] })
    let choices: [(AnkiNote) -> String?] = [{ byID[[$0.guid, "\($0.id)"]] }, \.guid, alias]
    for choice in choices {
      for note in twins where byText[text(of: note)] == nil {
        if let guid = choice(note), taken.insert(guid).inserted { byText[text(of: note)] = guid }
      }
    }
    return offered.map { note in
      guard shared.contains(note.guid) else { return note }
      var parted = note
      // A generator that numbers its notes afresh may give a new one the id that is in another's alias.
      parted.guid = byText[text(of: note)] ?? alias(of: note) + "0"
      return parted
    }
  }

  /// Returns the guid that an alias such as `guid#123` was made from, or nil if the text is no alias.
  private static func stem(of guid: String) -> String? {
    let digits = guid.utf8.reversed().prefix { (0x30...0x39).contains($0) }.count
    let rest = guid.utf8.dropLast(digits)
    return digits > 0 && rest.last == UInt8(ascii: "#") ? String(decoding: rest.dropLast(), as: UTF8.self) : nil
  }
}
