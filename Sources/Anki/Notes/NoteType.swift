import Content
import JSONCoding
import Learning
import Markup
import Platform
import UnicodeText

/// A kind of Anki note: the names of its fields, and the templates that make cards from them.
package struct NoteType: Equatable, Sendable {
  /// The source of the two sides of one card.
  package struct Template: Equatable, Sendable {
    package var name: String
    package var question: String
    package var answer: String
  }

  package var id: Int
  package var name: String
  package var isCloze: Bool = false
  package var fields: [String]
  package var templates: [Template]
  package var css: String = ""
  /// The type as Anki had it, in the shape of `json`, so that what only Anki uses goes back there unchanged.
  var original: JSON = .null

  package static let cloze: NoteType = NoteType(
    id: 0, name: "Cloze", isCloze: true, fields: ["Text", "Extra"],
    templates: [Template(name: "Cloze", question: "{{cloze:Text}}", answer: "{{cloze:Text}}<br>{{Extra}}")])

  /// What kuchi's own cards are exported as. The second card exists only if it has been studied.
  package static let kuchi: NoteType = own(id: 1_700_000_000_001, name: "kuchi", extras: [])
  package static let kuchiWithExtras: NoteType = own(
    id: 1_700_000_000_002, name: "kuchi with extras", extras: ["Extras"])

  package static func isOwn(_ name: String) -> Bool { name == kuchi.name || name == kuchiWithExtras.name }

  package static func == (a: NoteType, b: NoteType) -> Bool {
    (a.id, a.name, a.isCloze, a.fields, a.templates, a.css) == (b.id, b.name, b.isCloze, b.fields, b.templates, b.css)
  }

  /// Returns the indices of the first field on a card's front, and of the first that only its back has. The back of a
  /// cloze shows only extras, in any order, so there the earliest in the type counts.
  package func sideFields(ofCard ordinal: Int) -> (question: Int?, answer: Int?) {
    func shown(in source: String) -> [Int] {
      let tags = source.pieces("{{").dropFirst().compactMap { $0.cut(at: "}}")?.before }
      return tags.filter { !$0.includes("type:") && !$0.includes("hint:") }.compactMap {
        $0.pieces(":").last.flatMap { fields.firstIndex(of: $0.trimmed) }
      }
    }
    guard let template = templates[safe: isCloze ? 0 : ordinal] else { return (nil, nil) }
    let front = shown(in: template.question)
    let back = shown(in: template.answer).filter { !front.contains($0) }
    return (front.first, isCloze ? back.min() : back.first)
  }

  /// Anki's id of the deck that a template puts its cards in, if it has one.
  package func deck(ofCard ordinal: Int) -> Int? {
    isCloze ? nil : Self.inOrder("tmpls", of: original)[safe: ordinal]?["did"]?.integer
  }

  /// The indices of the fields that a search skips, unless it names them.
  package var unsearchedFields: [Int] {
    Self.inOrder("flds", of: original).enumerated().filter { $1["excludeFromSearch"]?.isTrue == true }.map(\.offset)
  }

  /// Returns the index that each field, or each template, has in a later form of the type, or nil if it has gone. They
  /// are matched by Anki's id, or else by name, or else taken to have been renamed in place.
  func places(ofFields isFields: Bool, in later: NoteType) -> [Int?] {
    func parts(of type: NoteType) -> [(name: String, id: Int?)] {
      let originals = Self.inOrder(isFields ? "flds" : "tmpls", of: type.original)
      return (isFields ? type.fields : type.templates.map(\.name)).enumerated().map {
        ($1, originals[safe: $0]?["id"]?.integer)
      }
    }
    let (old, new) = (parts(of: self), parts(of: later))
    let found = old.map { part in
      new.firstIndex { $0.id != nil && $0.id == part.id } ?? new.firstIndex { $0.name == part.name }
    }
    return found.enumerated().map { place, known in
      let isOther = id == later.id && old[place].id != nil && new[safe: place]?.id != nil
      return known ?? (new.indices.contains(place) && !found.contains(place) && !isOther ? place : nil)
    }
  }

  /// Returns the number by which Anki's editor knows a field, whatever its name.
  func tag(ofField place: Int) -> Int? { Self.inOrder("flds", of: original)[safe: place]?["tag"]?.integer }

  var latexPreamble: String { original["latexPre"]?.text ?? "" }
  package var sortField: Int { original["sortf"]?.integer ?? 0 }

  /// The type as schema 11's JSON, which is also how the library keeps it.
  package var json: JSON { json(keepingDecks: true) }

  /// Returns the type as schema 11's JSON. An export drops the templates' decks, which mean nothing in another
  /// collection.
  func json(keepingDecks: Bool) -> JSON {
    let originalFields = Self.inOrder("flds", of: original)
    let fields = fields.enumerated().map { ordinal, name in
      let usual = JSON(["sticky": .bool(false), "rtl": .bool(false), "font": .text("Arial"), "size": .integer(20)])
      return Self.merging([
        JSON(["name": .text(name), "ord": .integer(ordinal)]), originalFields[safe: ordinal], usual,
      ])
    }
    let originalTemplates = Self.inOrder("tmpls", of: original)
    let templates = templates.enumerated().map { ordinal, template in
      let own = JSON([
        "name": .text(template.name), "ord": .integer(ordinal), "qfmt": .text(template.question),
        "afmt": .text(template.answer), "did": JSON(keepingDecks ? deck(ofCard: ordinal) : nil),
      ])
      return Self.merging([own, originalTemplates[safe: ordinal]])
    }
    let own = JSON([
      "id": .integer(id), "name": .text(name), "type": .integer(isCloze ? 1 : 0), "mod": .integer(0),
      "usn": .integer(0), "sortf": .integer(sortField), "did": .null, "css": .text(css),
      "flds": .array(fields), "tmpls": .array(templates),
    ])
    return Self.merging([own, original])
  }

  private static func own(id: Int, name: String, extras: [String]) -> NoteType {
    let spoken = "{{#Pronunciation}}<div class=\(HTMLText.pronunciationClass)>{{Pronunciation}}</div>{{/Pronunciation}}"
    let below = extras.map { "{{\($0)}}" }.joined()
    let labels =
      " .kuchi-extra { font-size: 18px; margin-top: 1em } .kuchi-extra::before { content: attr(title) ' '; opacity: .6 }"
    return NoteType(
      id: id, name: name, fields: ["Question", "Answer", "Pronunciation", "Hint", "Reversed"] + extras,
      templates: [
        Template(
          name: "Question first", question: "{{Question}}<br>{{hint:Hint}}",
          answer: "{{FrontSide}}<hr id=answer>\(spoken){{Answer}}\(below)"),
        Template(
          name: "Answer first", question: "{{#Reversed}}{{Answer}}{{/Reversed}}",
          answer: "{{FrontSide}}<hr id=answer>{{Question}}\(spoken)\(below)"),
      ], css: ".card { font-size: 24px; text-align: center }" + (extras.isEmpty ? "" : labels))
  }

  /// Merges objects. Each key gets its value from the first object that has it.
  private static func merging(_ objects: [JSON?]) -> JSON {
    var seen: Set<String> = []
    return .object(objects.flatMap { $0?.members ?? [] }.filter { seen.insert($0.key).inserted })
  }

  private static func inOrder(_ key: String, of json: JSON) -> [JSON] {
    (json[key]?.elements ?? []).sorted { ($0["ord"]?.integer ?? 0) < ($1["ord"]?.integer ?? 0) }
  }
}

extension NoteType {
  package init(_ json: JSON) {
    id = json["id"]?.integer ?? 0
    name = json["name"]?.text ?? ""
    isCloze = json["type"]?.integer == 1
    fields = Self.inOrder("flds", of: json).map { $0["name"]?.text ?? "" }
    templates = Self.inOrder("tmpls", of: json).map {
      Template(name: $0["name"]?.text ?? "", question: $0["qfmt"]?.text ?? "", answer: $0["afmt"]?.text ?? "")
    }
    css = json["css"]?.text ?? ""
    // Anki works out again which fields each card needs, and the add-ons' lists are of no use to it.
    original = .object(json.members.filter { !["req", "tags", "vers"].contains($0.key) })
  }
}
