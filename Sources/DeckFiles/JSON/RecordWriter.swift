import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Writes the records of a JSON or YAML deck: objects, lists, or the entries of a map. A changed text goes in quotes.
struct RecordWriter: NoteWriting {
  private let format: DeckFormat
  private let text: String
  private let layout: Layout.Table
  private let last: Node?
  private let isMap: Bool
  /// Whether to write non-ASCII characters as `\u` escapes, because the file does so.
  private let escapesAll: Bool

  init(format: DeckFormat, text: String, layout: Layout.Table? = nil, last: Node? = nil, isMap: Bool = false) {
    var usual = Layout.Table(place: nil, names: ["question", "answer"])
    usual.roles = [.question, .answer]
    (self.format, self.text, self.layout, self.last, self.isMap) = (format, text, layout ?? usual, last, isMap)
    escapesAll = text.isASCII && text.includes("\\u")
  }

  func fields(wanting wanted: [Field]) -> [Field] { columns(wanting: wanted).map(\.field) }
  func challenges(from fields: [Field]) throws -> [Challenge] { try layout.challenges(from: fields) }

  /// Returns the slots of a record's fields. `cells` holds the record's values by column.
  func slots(of record: Node, cells: [Int: Node], wanting wanted: [Field]) -> [Slot] {
    columns(wanting: wanted).compactMap { field, column in
      guard let node = column.flatMap({ cells[$0] }) else {
        return absentSlot(for: field, key: key(of: field, at: column), in: record)
      }
      guard node.isPlaced else { return nil }
      return Slot(field: layout.filled(field, with: Formula.restored(JSONDeck.cell(node.value))), range: node.range) {
        new in
        guard case .array = node.value else {
          return (node.range.isEmpty ? " " : "")
            + (field.role == .answer && layout.key != nil && Int(new) != nil ? new : encoded(new))
        }
        let items = field.role == .tags ? TagList(new).items : new.pieces("; ").filter { !$0.isEmpty }
        return "[" + items.map(encoded).joined(separator: text.slice(node.range).includes("\",\"") ? "," : ", ") + "]"
      }
    }
  }

  func note(of fields: [Field], after written: String?) -> String? {
    var members = columns(wanting: fields).compactMap { field, column in
      fields.place(of: field).map {
        (key: key(of: field, at: column), role: field.role, value: encoded(fields[$0].text))
      }
    }
    let question = members.firstIndex { $0.role == .question }
    guard let question, members.count > 1 else { return nil }
    let lead = format == .yaml ? last.map(\.range.lowerBound).map { text.slice($0 - column(of: $0)..<$0) } ?? "- " : ""
    guard layout.names != nil else {
      let pair = members.map(\.value).joined(
        separator: isMap || written?.begins("{") == true || written?.includes(": ") == true && format == .yaml
          ? ": " : ",")
      return lead
        + (isMap || (format == .yaml && pair.includes("\": "))
          ? pair : written?.begins("{") == true ? "{\(pair)}" : "[\(pair)]")
    }
    let name = isMap ? members.remove(at: question).value + ":" : ""
    guard format == .yaml else {
      return (isMap ? name + " {" : "{") + members.map { encoded($0.key) + ":" + $0.value }.joined(separator: ",") + "}"
    }
    let margin = "\n" + String(repeating: " ", count: lead.count + (isMap ? 2 : 0))
    return lead + ((isMap ? [name] : []) + members.map { "\($0.key): \($0.value)" }).joined(separator: margin)
  }

  /// Inserts straight after the last record, before the closing brackets of the list and of any wrapper.
  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit {
    if format == .yaml, let end = last?.upperBound {
      return SourceFile.Edit(range: end..<end, replacement: notes.map { "\n" + $0 }.joined())
    }
    guard format != .jsonLines, format != .yaml else { return .atEnd(of: text, notes.map { $0 + "\n" }.joined()) }
    let bytes = Array(text.utf8)
    let closer = bytes.lastIndex(of: UInt8(ascii: "]")) ?? bytes.count
    let end = last?.upperBound ?? bytes[..<closer].lastIndex { $0 > 0x20 }.map { $0 + 1 } ?? closer
    let entries = notes.map { (last.map { spacing(before: $0.lowerBound) } ?? "\n  ") + $0 }.joined(separator: ",")
    return SourceFile.Edit(range: end..<end, replacement: last == nil ? entries : "," + entries)
  }

  /// Returns the ranges to delete. Each run of records takes the comma after it, or at the end of a list the one
  /// before.
  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>] {
    guard format != .yaml else { return notes.map { $0.lowerBound..<min(text.utf8.count, $0.upperBound + 1) } }
    let bytes = Array(text.utf8)
    func visible(from start: Int) -> Int { bytes[start...].firstIndex { $0 > 0x20 } ?? bytes.count }
    func next(after end: Int) -> Int? {
      guard format != .jsonLines else { return visible(from: end) }
      return bytes[safe: visible(from: end)] == UInt8(ascii: ",") ? visible(from: visible(from: end) + 1) : nil
    }
    var runs: [Range<Int>] = []
    for note in notes {
      let joins = runs.last.flatMap { next(after: $0.upperBound) } == note.lowerBound
      runs.append((joins ? runs.removeLast().lowerBound : note.lowerBound)..<note.upperBound)
    }
    return runs.map { run in
      if let next = next(after: run.upperBound) { return run.lowerBound..<next }
      let before = bytes[..<run.lowerBound].lastIndex { $0 > 0x20 } ?? 0
      return before + (bytes[before] == UInt8(ascii: ",") ? 0 : 1)..<run.upperBound
    }
  }

  private func columns(wanting wanted: [Field]) -> [(field: Field, column: Int?)] {
    layout.fields(adding: layout.names == nil ? [] : wanted)
  }

  private func key(of field: Field, at column: Int?) -> String {
    column.flatMap { layout.names?[safe: $0] } ?? (field.isKnownByName ? field.name : field.role.rawValue)
  }

  /// Returns an empty slot for a field that the record lacks. The field goes after the last member, with the same
  /// spacing.
  private func absentSlot(for field: Field, key: String, in record: Node) -> Slot? {
    guard let member = record.children.filter(\.isPlaced).max(by: { $0.range.upperBound < $1.range.upperBound }),
      let name = member.key?.range,
      name != member.range
    else { return nil }
    let isBlock = format == .yaml && !text.slice(record.range).ends("}")
    let lead =
      isBlock
      ? "\n" + String(repeating: " ", count: column(of: name.lowerBound)) + key + ": "
      : "," + spacing(before: name.lowerBound) + encoded(key) + text.slice(name.upperBound..<member.range.lowerBound)
    return Slot(field: field, range: member.range.upperBound..<member.range.upperBound) {
      $0.isEmpty ? "" : lead + encoded($0)
    }
  }

  private func spacing(before offset: Int) -> String {
    text.slice(text.withBytes { ($0[..<offset].lastIndex { $0 > 0x20 } ?? -1) + 1 }..<offset)
  }

  private func column(of offset: Int) -> Int {
    offset - text.withBytes { ($0[..<offset].lastIndex(of: 0x0A) ?? -1) + 1 }
  }

  private func encoded(_ text: String) -> String {
    escapesAll ? JSON.text(text).encodedAsASCII : JSON.text(text).encoded
  }
}
