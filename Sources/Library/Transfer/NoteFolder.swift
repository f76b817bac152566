import DeckFiles
import Platform
import UnicodeText

/// The folder that an Anki package was imported into: a file of notes for each deck, and the note types.
struct NoteFolder {
  let path: String
  /// A note whose cards are in several decks is here once for each.
  let notes: [AnkiNote]
  private let files: [String]
  private let types: [NoteType]

  /// A folder that does not exist yet is empty.
  init(path: String) throws {
    guard !Files.exists(path) || access(path, W_OK) == 0 else { throw Failure.system("write there", file: path) }
    let read = try Self.noteFiles(in: path).map { ($0, try NoteFile.notes(at: $0)) }.filter { !$1.isEmpty }
    (self.path, notes, files, types) = (
      path, read.flatMap(\.1), read.map { Path.name(of: $0.0) }, try NoteType.read(in: path)
    )
  }

  /// Goes by the first cell of each line, so that a fault in one folder does not stop an import into another.
  static func holds(any guids: Set<String>, in path: String) -> Bool {
    noteFiles(in: path).contains { file in
      (Files.text(of: file)?.text ?? "").pieces("\n").contains { line in
        line.cut(at: "\t").map { guids.contains($0.before) || guids.contains(String($0.before.dropFirst().dropLast())) }
          == true
      }
    }
  }

  /// Writes the folder's files, with a package's notes merged in, to `staged`. `decks` are all those of the package.
  func stage(
    merging incoming: [AnkiNote], types newTypes: [NoteType], decks: Set<String>, in staged: String,
    summary: inout ImportSummary
  ) throws {
    let existing = notes.map { rearranged($0, for: newTypes) }
    let before = Dictionary(grouping: existing, by: \.guid)
    let merged = incoming.map { note in
      guard let copies = before[note.guid] else {
        summary.newNotes += 1
        return note
      }
      let old = copies.first(where: \.isEdited) ?? copies[0]
      // A note that came back through kuchi's own export has lost its type and fields, and is no update.
      let isKept =
        old.isEdited || note.modified < old.modified || (note.type == NoteType.kuchi.name && old.type != note.type)
      if old.importedDigest != note.importedDigest {
        summary.keptNotes += old.isEdited ? 1 : 0
        summary.updatedNotes += isKept ? 0 : 1
      }
      var result = isKept ? old : note
      // A package of one subdeck lacks the note's cards in other decks.
      let cards = isKept && old.type != note.type ? [] : note.cards ?? []
      let elsewhere = copies.flatMap { $0.cards ?? [] }.filter { card in
        !cards.contains { $0.ordinal == card.ordinal } && (isKept || !decks.contains(card.deck))
      }
      result.cards = cards + elsewhere
      return result
    }
    let guids = Set(existing.isEmpty ? [] : incoming.map(\.guid))
    var byDeck: [String: [AnkiNote]] = [:]
    for note in existing.filter({ !guids.contains($0.guid) }) + merged {
      let cards = note.cards ?? []
      for (index, card) in cards.enumerated() where !cards[..<index].contains(where: { $0.deck == card.deck }) {
        var copy = note
        if cards.count > 1 { copy.cards = cards.filter { $0.deck == card.deck } }
        byDeck[card.deck, default: []].append(copy)
      }
    }
    try Files.makeFolder(staged)
    // A file whose notes have all moved is emptied.
    for file in files { try Files.replace("\(staged)/\(file)", with: []) }
    for (deck, notes) in byDeck {
      try Files.replace(
        "\(staged)/\(NoteFile.name(forDeck: deck, suffix: "txt"))",
        with: Array(NoteFile.text(of: notes, deck: deck).utf8))
    }
    let all = types.filter { old in !newTypes.contains { $0.name == old.name } } + newTypes
    try Files.replace(
      "\(staged)/\(NoteType.fileName)", with: Array("[\n\(all.map(\.json.encoded).joined(separator: ",\n"))\n]\n".utf8))
  }

  /// A note with its fields in the order that its type has now. A field that is only renamed keeps its place.
  private func rearranged(_ note: AnkiNote, for newTypes: [NoteType]) -> AnkiNote {
    guard let old = types.first(where: { $0.name == note.type }),
      let new = newTypes.first(where: { $0.name == note.type }),
      old.fields != new.fields
    else { return note }
    var result = note
    result.fields = new.fields.enumerated().map { place, name in
      let isRenamed = old.fields[safe: place].map { !new.fields.contains($0) } == true
      return (old.fields.firstIndex(of: name) ?? (isRenamed ? place : nil)).flatMap { note.fields[safe: $0] } ?? ""
    }
    if !note.isEdited { result.importedDigest = result.digest }
    return result
  }

  private static func noteFiles(in path: String) -> [String] {
    DeckFolder.files(in: path).filter { Path.suffix(of: $0) == "txt" }
  }
}
