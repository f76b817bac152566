import Learning
import UnicodeText

/// A text's cards, and the notes that they are written in.
struct ParsedFile {
  let deck: ParsedDeck
  let written: WrittenFile

  init(_ text: String, path: String, _ reading: Reading) throws {
    var reading = reading
    written = WrittenFile(text)
    reading.written = written
    deck = try DeckFile.read(text: text, path: path, reading)
  }

  var notes: [WrittenFile.Note] { written.notes }

  func fields(at place: Int, ordinal: Int, wanting wanted: [Field] = []) -> [Field] {
    notes[place].parts(ordinal).slots(written.text, wanted).map(\.field)
  }

  /// Returns the line on which a note starts, counted from 1.
  func line(of note: WrittenFile.Note) -> Int {
    written.text.utf8.prefix(note.range.lowerBound).count { $0 == 0x0A } + 1
  }
}
