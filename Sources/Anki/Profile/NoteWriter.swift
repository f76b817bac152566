import JSONCoding
import Learning
import Markup
import Platform
import SQLite
import UnicodeText

/// Changes and adds a profile's notes, with the cards that Anki would make for them.
package struct NoteWriter {
  private static let leechTag: String = "leech"

  private let collection: OpenCollection
  private var tagTable: TagTable?
  private var graves: Set<Int>?
  private var makers: [Int: CardMaker] = [:]
  private var lastCardID: Int = 0

  package init(_ collection: OpenCollection) { self.collection = collection }

  private var second: Int { collection.now.milliseconds / 1000 }

  /// Returns the `mod` for a changed note. Anki's sync keeps the whole of the later note, so with a phone a change is
  /// dated as early as it can be: whatever was typed there wins, and the next exchange merges this change into that.
  package func time(ofChangeAfter modified: Int) -> Int {
    collection.reservedSecond(from: max(modified + 1, collection.hasPhone ? 0 : second))
  }

  /// Writes a note's text over what Anki has of it.
  package mutating func save(_ note: StoredNote, over current: AnkiNote, of type: NoteType) throws {
    let values = try columns(of: note.text.fields, type: type) + [.text(tagText(note.text.tags, own: current.tags))]
    try collection.write(
      "UPDATE notes SET flds = ?, sfld = ?, csum = ?, tags = ?, mod = ?, usn = -1 WHERE id = ?",
      values + [.integer(time(ofChangeAfter: current.modified)), .integer(current.id)])
    if note.text.fields != current.fields || note.cards.contains(where: \.isUnsent) {
      try addCards(of: note, id: current.id, type: type)
    }
  }

  /// Adds a note with its cards, and returns its id, which is its `ankiID` if that is free.
  package mutating func add(_ note: StoredNote, of type: NoteType) throws -> Int {
    let id = try collection.freeID(from: note.ankiID ?? collection.now.milliseconds, in: "notes")
    let head: [Value] = [
      .integer(id), .text(note.guid), .integer(type.id), .integer(second), .text(try tagText(note.text.tags, own: [])),
    ]
    try collection.write(
      "INSERT INTO notes VALUES (?, ?, ?, ?, -1, ?, ?, ?, ?, 0, '')", head + columns(of: note.text.fields, type: type))
    try addCards(of: note, id: id, type: type)
    return id
  }

  /// Adds or removes a note's tag for leeches. Returns the note's new text, or nil if nothing had to change.
  package mutating func set(isLeech: Bool, of note: AnkiNote) throws -> NoteText? {
    let others = note.tags.filter { $0.caseFolded != Self.leechTag }
    guard isLeech == (others.count == note.tags.count) else { return nil }
    let tags = try tagText(others + (isLeech ? [Self.leechTag] : []), own: note.tags)
    try collection.write(
      "UPDATE notes SET tags = ?, mod = ?, usn = -1 WHERE id = ?",
      [.text(tags), .integer(time(ofChangeAfter: note.modified)), .integer(note.id)])
    return NoteText(fields: note.fields, tags: tags.words)
  }

  /// Returns a field as Anki sorts and checksums it: without markup, but with the names of its media.
  package static func plain(_ field: String) -> String {
    var text = field
    for (start, end) in [("<!--", "-->"), ("<style", "</style>"), ("<script", "</script>")] {
      text = text.replacingEnclosed(from: start, to: end) { _, _ in "" }
    }
    text = text.replacingEnclosed(from: "<", to: ">") { _, tag in
      let isMedia = ["img", "audio", "video", "object", "source"].contains(tag.words.first?.lowercased())
      guard isMedia, let value = (tag.cut(at: "src=") ?? tag.cut(at: "data="))?.after else { return "" }
      let quote = ["\"", "'"].first(where: value.begins)
      return " \(quote.map { value.pieces($0)[1] } ?? value.pieces(" ")[0]) "
    }
    let pieces = text.pieces("&")
    let entities = pieces.dropFirst().compactMap { piece in
      piece.cut(at: ";").flatMap { $0.before.allSatisfy { $0.isLetter || $0.isNumber || $0 == "#" } ? $0 : nil }
    }
    // A single bare ampersand leaves every entity undecoded.
    guard !entities.isEmpty, entities.count == pieces.count - 1 else { return text }
    let decoded = entities.map { name, rest in
      ((try? HTMLText.render("&\(name);").text.text)?.nonEmpty ?? " ") + rest
    }
    return (pieces[0] + decoded.joined()).substituting("\u{A0}", " ")
  }

  /// Returns the values of the columns `flds`, `sfld` and `csum`.
  private func columns(of given: [String], type: NoteType) throws -> [Value] {
    let normalizes = try collection.tables.isOn("normalize_note_text", byDefault: true)
    let fields = type.fields.indices.map { place in
      let text = (given[safe: place] ?? "").keeping {
        ($0.value >= 0x20 && $0.value != 0x7F) || $0 == "\n" || $0 == "\t"
      }
      return normalizes ? text.nfc : text
    }
    let sum = Int(sha1(Self.plain(fields.first ?? "")).prefix(8), radix: 16)
    return [
      .text(fields.joined(separator: "\u{1F}")), .text(Self.plain(fields[safe: type.sortField] ?? "")), Value(sum),
    ]
  }

  private mutating func tagText(_ tags: [String], own: [String]) throws -> String {
    var table = try tagTable.take() ?? TagTable(collection)
    defer { tagTable = table }
    return try table.text(of: tags, own: own)
  }

  /// Adds the cards that a note lacks. Each goes to its template's deck if there is one, or else to its deck in kuchi.
  private mutating func addCards(of note: StoredNote, id: Int, type: NoteType) throws {
    let (present, decks) = try (collection.cards(ofNote: id), collection.decks)
    let maker = makers[type.id] ?? CardMaker(type)
    makers[type.id] = maker
    var wanted = maker.ordinals(of: note.text).subtracting(present.map(\.ordinal))
    if present.isEmpty, wanted.isEmpty { wanted = [0] }
    guard !wanted.isEmpty else { return }
    var drawn: Int?
    for ordinal in wanted.sorted() {
      let own = note.cards.first { $0.ordinal == ordinal && !$0.isGone }
      let homes = [type.deck(ofCard: ordinal), (own ?? note.cards.first).flatMap { decks.id(of: $0.deck) }]
      let deck = (homes.compactMap { $0 } + present.map(\.home)).first(where: decks.isHome) ?? 1
      var position = present.lazy.compactMap(\.position).first
      if position == nil {
        let next = try drawn ?? collection.takePosition()
        let isRandom = decks.preset(of: deck).insertsAtRandom
        (drawn, position) = (next, isRandom ? 1 + AnkiRandom(seed: next).number(below: max(next, 1000) - 1) : next)
      }
      let made = min(collection.now.milliseconds, max(note.edited * 1000, id))
      let card = ProfileCard(
        id: try cardID(had: own?.ankiID, madeAt: made), note: id, ordinal: ordinal, deck: deck, position: position ?? 0,
        modified: made / 1000)
      try collection.save(card, over: nil)
    }
  }

  /// Returns an id for a new row. A card that has to be added again gets the id that it `had`, so a sync cannot double
  /// it. Any other avoids the ids of deleted cards, whose logs it would inherit.
  private mutating func cardID(had: Int?, madeAt time: Int) throws -> Int {
    let database = collection.database
    let dead = try graves ?? Set(database.all("SELECT oid FROM graves WHERE type = 0") { $0.integer(0) })
    graves = dead
    if let had, !dead.contains(had), try collection.card(had) == nil { return had }
    let sql = "SELECT 1 FROM cards WHERE id = ?1 UNION ALL SELECT 1 FROM revlog WHERE cid = ?1 LIMIT 1"
    lastCardID = max(time, lastCardID + 1)
    while try dead.contains(lastCardID) || database.integer(sql, .integer(lastCardID)) != nil { lastCardID += 1 }
    return lastCardID
  }
}
