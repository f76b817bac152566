import Learning
import Platform
import UnicodeText

/// Where a field stands in a file's text, or would stand, and how it is written there.
struct Slot {
  var field: Field
  var range: Range<Int>
  /// Turns the field's new text into the replacement for `range`. A note's slots are written in their order.
  var write: (String) -> String = { $0 }
}

extension Slot {
  /// Makes a slot for text that stands in the file unescaped, leaving out the white space at either end.
  init(
    _ role: ParsedDeck.Role, name: String? = nil, _ range: Range<Int>, in text: String, markup: Field.Markup = .markdown
  ) {
    let inner = text.trimming(range)
    self.init(field: Field(role, name: name, text.slice(inner), markup: markup), range: inner)
  }

  /// Makes a slot for tags, which `write` puts in the format's own syntax.
  init(tags: [String], at range: Range<Int>, write: @escaping ([String]) -> String) {
    self.init(field: Field(.tags, tags.joined(separator: " ")), range: range) { write($0.words) }
  }
}

/// A note's fields in the file's text, with an empty slot for each of `wanted` that it lacks and could be given.
typealias Slots = (_ text: String, _ wanted: [Field]) -> [Slot]

/// What a parser tells of a file that is being edited: where each note stands, and each of its fields.
final class WrittenFile {
  /// A row, a record or a paragraph.
  struct Note {
    let range: Range<Int>
    /// The indices of the note's cards among the file's cards.
    let cards: [Int]
    /// Returns the note's writer and slots for a card's ordinal, which decides which fields of an Anki note are the
    /// sides.
    let parts: (_ ordinal: Int) -> (writer: any NoteWriting, slots: Slots)
  }

  let text: String
  /// The notes in the order of the file. A duplicate is a note of its own.
  private(set) var notes: [Note] = []
  /// The writer for new notes, which go after the last one.
  var writer: (any NoteWriting)?
  private var cards: [Int] = []

  init(_ text: String) { self.text = text }

  /// Forgets everything recorded, so that another format's parser can try.
  func clear() { (notes, writer, cards) = ([], nil, []) }

  func take(card: Int) { if !cards.contains(card) { cards.append(card) } }

  /// Records a note made of the cards taken since the previous note, if there are any.
  func close(_ range: Range<Int>, parts: @escaping (Int) -> (writer: any NoteWriting, slots: Slots)) {
    if !cards.isEmpty { notes.append(Note(range: range, cards: exchange(&cards, with: []), parts: parts)) }
  }

  func close(_ range: Range<Int>, writer: any NoteWriting, slots: @escaping Slots) {
    self.writer = writer
    close(range) { _ in (writer, slots) }
  }

  func end(ofLineAt start: Int) -> Int { text.offset(of: "\n", from: start) ?? text.utf8.count }
}

extension String {
  /// Returns a byte range without the white space at either end.
  func trimming(_ range: Range<Int>) -> Range<Int> {
    let whole = slice(range)
    let kept = whole.trimmed
    let start = range.lowerBound + (kept.isEmpty ? (whole.begins(" ") ? 1 : 0) : whole.offset(of: kept) ?? 0)
    return start..<start + kept.utf8.count
  }
}
