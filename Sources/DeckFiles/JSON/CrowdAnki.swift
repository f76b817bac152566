import Anki
import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// CrowdAnki's `deck.json`: a tree of decks with their notes, and the note types that make cards of them.
struct CrowdAnki {
  private let places: TextPlaces
  private var collector: CardCollector
  /// The note types with their renderers, by their ids in the file.
  private var types: [String: (type: NoteType, renderer: NoteRenderer)] = [:]

  static func isExport(_ root: JSON) -> Bool { root["note_models"]?.elements.first?["tmpls"] != nil }

  static func read(_ root: Node, places: TextPlaces, path: String) throws -> ParsedDeck {
    var reader = CrowdAnki(places: places, collector: CardCollector(format: .crowdAnki, path: path))
    reader.collector.packageMedia = "\(Path.folder(of: path))/\(NoteStore.mediaFolder)"
    reader.collector.deck.namesDecks = true
    try reader.read(deck: root, under: "")
    return reader.collector.deck
  }

  private mutating func read(deck: Node, under parent: String) throws {
    // Older exports give a subdeck its whole name.
    let own = deck.value["name"]?.text ?? ""
    let name = own.begins(parent + "::") ? own : DeckName.joining([parent, own])
    let folder = Path.folder(of: collector.path)
    for model in deck.value["note_models"]?.elements ?? [] {
      let type = NoteType(model)
      types[model["crowdanki_uuid"]?.text ?? ""] = (
        type, NoteRenderer(type) { MediaFiles.text(named: $0, in: "\(folder)/\(NoteStore.mediaFolder)") }
      )
    }
    for note in deck["notes"]?.children ?? [] { try add(note, to: name) }
    for child in deck["children"]?.children ?? [] { try read(deck: child, under: name) }
  }

  private mutating func add(_ placed: Node, to deck: String) throws {
    let (json, span) = (placed.value, places.span(of: placed.range))
    try collector.attempt(line: span.lines.lowerBound) { [types] collector in
      guard let (type, renderer) = types[json["note_model_uuid"]?.text ?? ""] else {
        throw CardFault("this note's type is not in the file; export it again")
      }
      var note = AnkiNote(
        guid: json["guid"]?.text ?? "", type: type.name, tags: json["tags"]?.elements.compactMap(\.text) ?? [],
        fields: json["fields"]?.elements.map(JSONDeck.cell) ?? [], deck: deck)
      note.cards = CardMaker(type).ordinals(of: NoteText(note)).sorted().map { AnkiNote.Card(ordinal: $0, deck: deck) }
      guard note.cards?.isEmpty == false else { throw CardFault("this note makes no card; fill in its front") }
      try collector.add(note, renderedBy: renderer, span: span)
    }
  }
}
