import Content
import Learning
import UnicodeText

/// How one kind of note is added and removed. Its parser has the last word: whatever is written is read back.
protocol NoteWriting {
  /// The fields of a new note, and those of `wanted` that it has room for besides.
  func fields(wanting wanted: [Field]) -> [Field]
  /// A note in the manner of the file's last, from some of those fields. Nil if there is no place for such a note.
  func note(of fields: [Field], after last: String?) -> String?
  /// `last` is where the file's last note stands.
  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit
  /// False if the learner's own words stand on its lines, and would go with it.
  func standsAlone(_ note: String) -> Bool
  /// What goes with some notes that are deleted. The ranges are in order.
  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>]
  /// What the header needs for the fields that have been written, once.
  func takeHeaderEdits() -> [SourceFile.Edit]
  /// The cards that a note would give.
  func challenges(from fields: [Field]) throws -> [Challenge]
}

extension NoteWriting {
  func standsAlone(_ note: String) -> Bool { true }
  func takeHeaderEdits() -> [SourceFile.Edit] { [] }
  func challenges(from fields: [Field]) throws -> [Challenge] { try fields.challenges() }

  /// On lines of their own, at the end of the file.
  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit {
    .atEnd(of: text, notes.map { $0 + "\n" }.joined())
  }

  /// Whole lines.
  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>] {
    notes.map { $0.lowerBound..<min(text.utf8.count, $0.upperBound + 1) }
  }
}

extension SourceFile.Edit {
  /// Ends the file's last line first, if it is not ended.
  static func atEnd(of text: String, _ lines: String) -> Self {
    Self(range: text.utf8.count..<text.utf8.count, replacement: text.isEmpty || text.ends("\n") ? lines : "\n" + lines)
  }
}
