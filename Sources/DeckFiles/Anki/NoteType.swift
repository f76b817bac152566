import Learning
import Platform
import UnicodeText

/// An Anki note: fields of raw HTML, from which its type's templates make cards.
package struct AnkiNote: Equatable {
  package struct Card: Equatable {
    package var ordinal: Int
    package var deck: String
    /// The colour of its flag.
    package var flag: String?

    package init(ordinal: Int, deck: String, flag: String? = nil) {
      (self.ordinal, self.deck, self.flag) = (ordinal, deck, flag)
    }
  }

  package var guid: String
  package var type: String
  package var tags: [String]
  package var fields: [String]
  /// The cards present; nil where the source does not say, and the templates decide.
  package var cards: [Card]?
  package var deck: String
  /// The digest of the fields and tags as they were imported, which shows whether they have been edited since.
  package var importedDigest: String = ""
  /// When Anki last changed it, in seconds.
  package var modified: Int = 0

  package var isEdited: Bool { digest != importedDigest }

  package init(guid: String, type: String, tags: [String], fields: [String], cards: [Card]? = nil, deck: String = "") {
    (self.guid, self.type, self.tags, self.fields, self.cards, self.deck) = (guid, type, tags, fields, cards, deck)
  }

  /// The media that its fields name, whether or not a template shows them.
  package var mediaNames: [String] {
    fields.filter { $0.includes("src") || $0.includes("[sound:") }.flatMap {
      (try? HTMLText.render($0, hiddenSelectors: nil))?.media ?? []
    }.map(\.name)
  }

  /// Blind to what saving a text file changes: line ends, outer spaces and trailing empty cells.
  package var digest: String {
    let text = (tags + fields).map(\.collapsed).filter { !$0.isEmpty }.joined(separator: "\u{1F}")
    return Digest.hex(text).slice(0..<8)
  }
}

package struct NoteType: Equatable, Sendable {
  package struct Template: Equatable, Sendable {
    package var name: String
    package var question: String
    package var answer: String
  }

  /// The file, in an imported folder, that holds its note types.
  package static let fileName: String = "note-types.json"
  static let pronunciationClass: String = "kuchi-pronunciation"

  package var id: Int
  package var name: String
  package var isCloze: Bool = false
  package var fields: [String]
  package var templates: [Template]
  package var css: String = ""

  static let cloze: NoteType = NoteType(
    id: 0, name: "Cloze", isCloze: true, fields: ["Text", "Extra"],
    templates: [Template(name: "Cloze", question: "{{cloze:Text}}", answer: "{{cloze:Text}}<br>{{Extra}}")])

  /// What kuchi's own cards are exported as. The second card exists only if it has been studied.
  package static let kuchi: NoteType = {
    let reading = "{{#Pronunciation}}<div class=\(pronunciationClass)>{{Pronunciation}}</div>{{/Pronunciation}}"
    return NoteType(
      id: 1_700_000_000_001, name: "kuchi", fields: ["Question", "Answer", "Pronunciation", "Hint", "Reversed"],
      templates: [
        Template(
          name: "Question first", question: "{{Question}}<br>{{hint:Hint}}",
          answer: "{{FrontSide}}<hr id=answer>\(reading){{Answer}}"),
        Template(
          name: "Answer first", question: "{{#Reversed}}{{Answer}}{{/Reversed}}",
          answer: "{{FrontSide}}<hr id=answer>{{Question}}\(reading)"),
      ], css: ".card { font-size: 24px; text-align: center }")
  }()

  /// In the shape that schema 11 gives it, which is also how the library keeps it.
  package var json: JSON {
    let fields = fields.enumerated().map { ordinal, name in
      JSON([
        "name": .text(name), "ord": .integer(ordinal), "sticky": .bool(false), "rtl": .bool(false),
        "font": .text("Arial"), "size": .integer(20),
      ])
    }
    let templates = templates.enumerated().map { ordinal, template in
      JSON([
        "name": .text(template.name), "ord": .integer(ordinal), "qfmt": .text(template.question),
        "afmt": .text(template.answer),
      ])
    }
    return JSON([
      "id": .integer(id), "name": .text(name), "type": .integer(isCloze ? 1 : 0), "mod": .integer(0),
      "usn": .integer(0),
      "sortf": .integer(0), "did": .null, "css": .text(css), "flds": .array(fields), "tmpls": .array(templates),
    ])
  }

  /// Whether a package was imported into this folder.
  package static func areKept(in folder: String) -> Bool { Files.exists("\(folder)/\(fileName)") }

  /// The note types of an imported folder; none if it is not one.
  package static func read(in folder: String) throws -> [NoteType] {
    let path = "\(folder)/\(fileName)"
    guard Files.exists(path) else { return [] }
    return try JSON(parsing: String(decoding: Files.bytes(of: path), as: UTF8.self), file: path).elements.map(
      NoteType.init)
  }
}

extension NoteType {
  init(_ json: JSON) {
    func inOrder(_ key: String) -> [JSON] {
      (json[key]?.elements ?? []).sorted { $0["ord"]?.integer ?? 0 < $1["ord"]?.integer ?? 0 }
    }
    self.init(
      id: json["id"]?.integer ?? 0, name: json["name"]?.text ?? "", isCloze: json["type"]?.integer == 1,
      fields: inOrder("flds").map { $0["name"]?.text ?? "" },
      templates: inOrder("tmpls").map {
        Template(name: $0["name"]?.text ?? "", question: $0["qfmt"]?.text ?? "", answer: $0["afmt"]?.text ?? "")
      },
      css: json["css"]?.text ?? "")
  }
}
