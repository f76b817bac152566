import JSONCoding
import SQLite
import UnicodeText

/// The note types of schema 18, whose settings are protocol buffers, read as the JSON of schema 11.
enum NoteTypeTables {
  private enum Kind { case text, number, flag }

  /// Each field of a message, with its key in JSON.
  private typealias Layout = [(number: Int, key: String, kind: Kind)]

  private static let type: Layout = [
    (1, "type", .number), (2, "sortf", .number), (3, "css", .text), (5, "latexPre", .text), (6, "latexPost", .text),
    (7, "latexsvg", .flag), (9, "originalStockKind", .number),
  ]
  private static let field: Layout = [
    (1, "sticky", .flag), (2, "rtl", .flag), (3, "font", .text), (4, "size", .number), (5, "description", .text),
    (6, "plainText", .flag), (7, "collapsed", .flag), (8, "excludeFromSearch", .flag), (11, "preventDeletion", .flag),
  ]
  private static let template: Layout = [
    (1, "qfmt", .text), (2, "afmt", .text), (3, "bqfmt", .text), (4, "bafmt", .text), (6, "bfont", .text),
    (7, "bsize", .number),
  ]

  static func types(in database: Database) throws -> [NoteType] {
    try database.all("SELECT id, name, config FROM notetypes") { row in
      let id = Value.integer(row.integer(0))
      let fields = try database.all("SELECT name, config, ord FROM fields WHERE ntid = ?", id) {
        part($0, layout: field, optional: [9: "id", 10: "tag"])
      }
      let templates = try database.all("SELECT name, config, ord FROM templates WHERE ntid = ?", id) {
        part($0, layout: template, optional: [5: "did", 8: "id"])
      }
      let own = JSON([
        "id": .integer(row.integer(0)), "name": .text(row.text(1)), "flds": .array(fields), "tmpls": .array(templates),
      ])
      return NoteType(.object(own.members + members(of: Protobuf(row.bytes(2)), layout: type)))
    }
  }

  /// Returns a field or a template as JSON. `optional` lists the numeric members for which 0 differs from absent.
  private static func part(_ row: Row, layout: Layout, optional: KeyValuePairs<Int, String>) -> JSON {
    let config = Protobuf(row.bytes(1))
    let own = JSON(["name": .text(row.text(0)), "ord": .integer(row.integer(2))])
    let numbers: [JSON.Member] = optional.map { ($1, JSON(config.number($0))) }
    return .object(own.members + members(of: config, layout: layout) + numbers)
  }

  private static func members(of message: Protobuf, layout: Layout) -> [JSON.Member] {
    layout.map { number, key, kind in
      switch kind {
      case .text: (key, .text(message.text(number)))
      case .number: (key, .integer(message.number(number) ?? 0))
      case .flag: (key, .bool(message.number(number) ?? 0 != 0))
      }
    }
  }
}
