import Content
import Learning
import Markup
import Platform
import UnicodeText

/// Gathers the changes to one file's notes. It writes nothing: `finish` reads the result back, and gives its bytes.
package final class FileEditor {
  private let source: SourceFile
  private let reading: Reading
  private let before: ParsedFile
  private var plan: EditPlan = EditPlan()
  private lazy var notesByCard: [CardID: [Int]] = {
    var places = [CardID: [Int]](minimumCapacity: cards.count)
    for (place, note) in before.notes.enumerated() {
      for card in note.cards { places[cards[card].id, default: []].append(place) }
    }
    return places
  }()

  /// Opens a file for editing. A missing or empty file starts as `template`. With an `excerpt`, the editor sees only
  /// those lines.
  package init(path: String, _ reading: Reading = Reading(), template: String = "", excerpt: [Range<Int>]? = nil) throws
  {
    guard Files.status(of: path).size == 0 || DeckFile.isText(path) else {
      throw Failure(
        "kuchi cannot change this kind of file; change it in the program that made it, or export it as .csv", file: path
      )
    }
    source = try SourceFile(path: path, encoding: reading.options[.encoding], template: template, excerpt: excerpt)
    var reading = reading
    if source.original?.isEmpty != false { reading.layout = nil }
    before = try ParsedFile(source.text, path: path, reading)
    try before.deck.doubt?.refuseCards(of: path)
    guard before.deck.format != .ankiNotes else {
      throw Failure(
        "holds an import's notes as text, which kuchi only reads; `kuchi import` its folder to change them", file: path)
    }
    guard before.notes.count > 0 || before.deck.cards.isEmpty else {
      throw Failure("kuchi cannot safely change this file; use the program that made it, or your editor", file: path)
    }
    if !before.deck.cards.isEmpty { reading.layout = before.deck.layout }
    self.reading = reading
  }

  /// What a new file starts with, by its name. `note` is the first that it will take.
  package static func template(for path: String, note: [Field] = []) -> String {
    guard !DeckFile.isMarkdown(path) else { return "" }
    guard Path.suffix(of: path) != "json" else { return "[\n]\n" }
    let declaration = HTMLText.looksLikeHTML([note.filter { $0.markup == .plain }.map(\.text)]) ? "#html:false\n" : ""
    return declaration
      + ["question", "answer", "pronunciation"].joined(separator: Path.suffix(of: path) == "csv" ? "," : "\t") + "\n"
  }

  package var path: String { source.path }
  package var format: DeckFormat { before.deck.format }
  package var cards: [FlashCard] { before.deck.cards }
  /// Whether a cell that names a deck gives its whole name.
  package var namesDecks: Bool { before.deck.namesDecks }
  package var takesMasks: Bool { (writerForAdding as? BlockWriter)?.takesMasks == true }
  package var hasDeckColumn: Bool { before.deck.columns.contains { $0.role == .deck } }

  /// All the cards of the note that a card is written in.
  package func siblings(of card: FlashCard) throws -> [FlashCard] {
    before.notes[try places(of: card)[0]].cards.map { cards[$0] }
  }

  /// Returns the fields of the card's note, plus an empty one for each of `wanted` that the note could be given.
  /// Question and answer are as this card asks them.
  package func fields(of card: FlashCard, wanting wanted: [Field] = []) throws -> [Field] {
    let place = try places(of: card)[0]
    return oriented(card, at: place, fields(at: place, of: card, wanting: wanted))
  }

  /// Returns every field that the card's note has or could be given.
  package func editableFields(of card: FlashCard) throws -> [Field] {
    try fields(of: card, wanting: fields(of: card).wanted)
  }

  /// Returns a draft of the card's note, or of a new note if `card` is nil.
  package func draft(of card: FlashCard?) throws -> Draft {
    guard let card else {
      let wanted = writerForAdding.fields(wanting: []).wanted
      let fields = writerForAdding.fields(wanting: wanted).filter { ![.deck, .ignored].contains($0.role) }
      return Draft(card: nil, fields: fields, preview: writerForAdding.challenges)
    }
    let fields = try editableFields(of: card)
    guard !fields.isEmpty else { throw Self.unusualShape(of: card, in: path) }
    return Draft(card: card, fields: fields, preview: try writer(of: card).challenges)
  }

  /// Changes the fields of the card's note, wherever it is written. `values` is called for each copy of the note, with
  /// that copy's fields.
  package func set(_ card: FlashCard, wanting wanted: [Field] = [], to values: ([Field]) throws -> [Field]) throws {
    for place in try places(of: card) where !plan.deleted.contains(place) {
      let given = oriented(
        card, at: place, try values(oriented(card, at: place, fields(at: place, of: card, wanting: wanted))))
      let old = fields(at: place, of: card, wanting: given)
      let changed = try changedFields(by: given, in: old, isTyped: true, line: card.origin.line)
      guard !changed.isEmpty else { continue }
      if !card.challenge.details.choices.isEmpty, old[.answer].count == 1, changed[.answer].count > 1,
        changed[.answer].contains(where: \.isLowercase)
      {
        throw Failure(
          "this bank names its answers like '\(old[.answer])'; give the new one so", file: path, line: card.origin.line)
      }
      var note = plan.rewritten[place] ?? EditPlan.Note(ordinal: card.id.base.guid.ordinal)
      note.given += given
      note.values += changed
      plan.rewritten[place] = note
    }
  }

  package func delete(_ card: FlashCard) throws {
    for place in try places(of: card) {
      guard before.notes[place].parts(0).writer.standsAlone(source.text.slice(before.notes[place].range)) else {
        throw Failure("this card shares its line with other words; use your editor", file: path, line: card.origin.line)
      }
      plan.deleted.insert(place)
    }
  }

  /// Adds a new note. With `isTyped`, code and formulas in plain text are not escaped, and mean what they do in the
  /// file.
  package func add(_ fields: [Field], isTyped: Bool = true) throws {
    let (writer, given) = (writerForAdding, fields.filter { !$0.text.isEmpty })
    let values = try changedFields(by: given, in: writer.fields(wanting: given), isTyped: isTyped, line: nil)
    guard !given.contains(where: \.isMasks) || takesMasks,
      let text = writer.note(of: values, after: before.notes.last.map { source.text.slice($0.range) })
    else {
      throw Failure("this kind of file has no place for such a card; add it to another deck", file: path)
    }
    plan.added.append(EditPlan.Note(text: text, given: given, values: values))
  }

  /// The note as the file has it, with the changes so far.
  package func written(_ card: FlashCard) throws -> String { text(at: try places(of: card)[0]) }

  /// Adds a note that is in this file's syntax already.
  package func add(written text: String) { plan.added.append(EditPlan.Note(text: text)) }

  /// Gives a file another `#deck:` line.
  package func rename(deck name: String) throws {
    guard let start = ("\n" + source.text).offset(of: "\n#deck:") else { throw Failure("names no deck", file: path) }
    plan.heading = SourceFile.Edit(range: start..<before.written.end(ofLineAt: start), replacement: "#deck:\(name)")
  }

  package func finish() throws -> EditOutcome {
    var edits = [plan.heading].compactMap { $0 }
    for place in plan.deleted { plan.rewritten[place] = nil }
    for place in plan.rewritten.keys.sorted() {
      let text = text(at: place)
      plan.rewritten[place]?.text = text
      edits.append(SourceFile.Edit(range: before.notes[place].range, replacement: text))
      edits += before.notes[place].parts(0).writer.takeHeaderEdits()
    }
    let kinds = Dictionary(grouping: plan.deleted.sorted()) {
      cards[before.notes[$0].cards[0]].origin.format == .markdownTable
    }
    for places in kinds.values {
      let removals = before.notes[places[0]].parts(0).writer.removals(
        of: places.map { before.notes[$0].range }, in: source.text)
      edits += removals.map { SourceFile.Edit(range: $0, replacement: "") }
    }
    if !plan.added.isEmpty {
      let header = before.written.writer == nil && !DeckFile.isMarkdown(path) ? ["question\tanswer"] : []
      edits += writerForAdding.takeHeaderEdits()
      edits.append(
        writerForAdding.insertion(of: header + plan.added.map(\.text), after: before.notes.last?.range, in: source.text)
      )
    }
    let (text, change) = try source.applying(edits)
    guard !edits.isEmpty else { return EditOutcome(change: change, after: before.deck) }
    return try ReadBack(before: before, plan: plan, after: ParsedFile(text, path: path, reading)).outcome(of: change)
  }

  package static func unusualShape(of card: FlashCard?, in path: String) -> Failure {
    Failure("kuchi cannot tell this card's parts apart; use your editor", file: path, line: card?.origin.line)
  }

  func writer(of card: FlashCard) throws -> any NoteWriting {
    before.notes[try places(of: card)[0]].parts(card.id.base.guid.ordinal).writer
  }

  /// The tags that a card has from above it in the file, and not from its own note.
  func sharedTags(of card: FlashCard) throws -> [String] {
    let own = TagList(before.fields(at: try places(of: card)[0], ordinal: card.id.base.guid.ordinal)[.tags]).tags
    return card.tags.filter { !own.contains($0) }
  }

  /// The writer for new notes. If the parser gave none, the file's name decides: hashcards for Markdown, or else tabs.
  var writerForAdding: any NoteWriting {
    before.written.writer
      ?? (DeckFile.isMarkdown(path) ? MarkdownDeck.hashcardsWriter : RowWriter(pairsDividedBy: "\t"))
  }

  private func places(of card: FlashCard) throws -> [Int] {
    guard let places = notesByCard[card.id.base] else {
      throw Failure(
        "has changed meanwhile, and no longer has this card; look again", file: path, line: card.origin.line)
    }
    return places
  }

  private func fields(at place: Int, of card: FlashCard, wanting wanted: [Field]) -> [Field] {
    let values = plan.rewritten[place]?.values ?? []
    return before.fields(at: place, ordinal: card.id.base.guid.ordinal, wanting: values + wanted).overridden(by: values)
  }

  private func text(at place: Int) -> String {
    let note = before.notes[place]
    guard let planned = plan.rewritten[place] else { return source.text.slice(note.range) }
    let slots = note.parts(planned.ordinal).slots(source.text, planned.values)
    let new = slots.map(\.field).overridden(by: planned.values)
    let pieces = zip(slots, new).filter { !$0.field.text.utf8.elementsEqual($1.text.utf8) }.map {
      ($0.range, $0.write($1.text))
    }
    var (text, position) = ("", note.range.lowerBound)
    for (range, piece) in pieces.sorted(by: { $0.0.lowerBound < $1.0.lowerBound }) {
      text += source.text.slice(position..<max(position, range.lowerBound)) + piece
      position = min(range.upperBound, note.range.upperBound)
    }
    return text + source.text.slice(position..<note.range.upperBound)
  }

  /// Swaps question and answer if `card` is the second card of a note that is asked both ways. Swapping twice gives the
  /// original fields.
  private func oriented(_ card: FlashCard, at place: Int, _ fields: [Field]) -> [Field] {
    let own = before.notes[place].cards
    guard own.count == 2, cards[own[1]].id == card.id.base,
      cards[own[1]].challenge.isReversible
    else { return fields }
    return fields.map { field in
      guard let role: ParsedDeck.Role = [.question: .answer, .answer: .question][field.role] else { return field }
      return Field(
        role, name: field.name == Field(field.role).name ? nil : field.name, field.text, markup: field.markup)
    }
  }

  /// Returns the fields that `values` change, each with its new text in its own markup.
  private func changedFields(by values: [Field], in fields: [Field], isTyped: Bool, line: Int?) throws -> [Field] {
    try values.compactMap { value in
      guard var field = fields.place(of: value).map({ fields[$0] }) else {
        if value.text.isEmpty { return nil }
        throw Failure(Self.lackOfRoom(for: value, in: format), file: path, line: line)
      }
      let text = try value.text(in: field.markup, isTyped: isTyped).trimmed
      guard text.utf8.count <= InputLimits.cardBytes else { throw Failure("the card is too large; split it") }
      guard !text.utf8.elementsEqual(field.text.utf8) else { return nil }
      field.text = text
      return field
    }
  }

  private static func lackOfRoom(for field: Field, in format: DeckFormat) -> String {
    let what = field.role == .tags ? "tags" : field.isKnownByName ? "'\(field.name)'" : "a \(field.role.rawValue)"
    let other = (field.role == .tags ? "flag the card, or " : "") + "move it to another deck"
    return switch format {
    case .csv, .tsv: "a table without a header row has no place for \(what); give it one, \(other)"
    case .list: "a typed list has no place for \(what); \(other)"
    default: "this kind of card has no place for \(what); \(other)"
    }
  }
}
