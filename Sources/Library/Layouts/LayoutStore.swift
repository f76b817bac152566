import History
import JSONCoding
import Learning
import Platform

/// A file's layout under one set of options.
struct StoredLayout {
  var path: String
  var optionsKey: String
  var layout: Layout
  var sketch: Sketch
  /// Whether the layout is a doubtful guess that the learner has yet to see.
  var awaitsLook: Bool = false
}

/// Keeps layouts in the history, as JSON.
struct LayoutStore {
  private static let version: Int = 1

  private let history: HistoryStore

  init(_ history: HistoryStore) { self.history = history }

  func layout(of path: String, optionsKey: String) throws -> StoredLayout? {
    try history.layout(of: path, optionsKey: optionsKey).flatMap(Self.layout)
  }

  func keep(_ layouts: [StoredLayout]) throws {
    try history.keep(
      layouts.map(Self.record).filter { try history.layout(of: $0.path, optionsKey: $0.optionsKey) != $0 })
  }

  func forget(_ paths: [String]) throws { try history.forgetLayouts(of: paths) }

  static func layout(_ record: LayoutRecord) throws -> StoredLayout? {
    guard let json = try? JSON(parsing: record.layout) else { return nil }
    guard json["version"]?.integer == version, let format = json["format"]?.text.flatMap(DeckFormat.init(named:)) else {
      throw Failure("was laid out by a newer kuchi; update this one, or give --reread", file: record.path)
    }
    var layout = Layout(format: format)
    for (name, value) in json["facts"]?.members ?? [] {
      if let fact = Layout.Fact(rawValue: name) { layout.facts[fact] = value.text }
    }
    layout.tables = (json["tables"]?.elements ?? []).map { json in
      func numbers(_ key: String) -> [Int] { json[key]?.elements.compactMap(\.integer) ?? [] }
      let names = json["names"]?.elements.compactMap(\.text) ?? []
      var table = Layout.Table(place: json["place"]?.text, names: names.isEmpty ? nil : names)
      table.roles = json["roles"]?.elements.map { $0.text.flatMap(ParsedDeck.Role.init) } ?? []
      (table.width, table.media, table.shownTags) = (
        json["width"]?.integer ?? 2, numbers("media"), numbers("shown_tags")
      )
      table.titles = json["titles"]?.integer ?? 0
      table.markup = json["markup"]?.text.flatMap(Layout.Markup.init) ?? .plain
      (table.key, table.choiceSeparator) = (
        json["key"]?.text.flatMap(Layout.AnswerKey.init), json["choice_separator"]?.text
      )
      return table
    }
    return StoredLayout(
      path: record.path, optionsKey: record.optionsKey, layout: layout, sketch: Sketch(stored: record.sketch),
      awaitsLook: json["awaits_look"]?.isTrue == true)
  }

  private static func record(_ stored: StoredLayout) -> LayoutRecord {
    let tables = stored.layout.tables.map { table in
      JSON([
        "place": JSON(table.place), "names": JSON(table.names ?? []),
        "roles": .array(table.roles.map { JSON($0?.rawValue) }),
        "width": .integer(table.width), "titles": .integer(table.titles),
        "media": .array(table.media.map(JSON.integer)),
        "shown_tags": .array(table.shownTags.map(JSON.integer)),
        "markup": .text(table.markup.rawValue), "key": JSON(table.key?.rawValue),
        "choice_separator": JSON(table.choiceSeparator),
      ])
    }
    let facts = stored.layout.facts.map { (key: $0.rawValue, value: JSON.text($1)) }.sorted { $0.key < $1.key }
    let json = JSON([
      "version": .integer(version), "format": .text(stored.layout.format.name), "facts": .object(facts),
      "tables": .array(tables),
      "awaits_look": .bool(stored.awaitsLook),
    ])
    return LayoutRecord(
      path: stored.path, optionsKey: stored.optionsKey, layout: json.encoded, sketch: stored.sketch.stored)
  }
}
