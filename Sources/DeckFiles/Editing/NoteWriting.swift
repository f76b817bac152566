import Content
import Learning
import UnicodeText

/// How one kind of note is added to a file and removed from it. Whatever is written is checked by parsing it again.
protocol NoteWriting {
  /// The fields of a new note, and those of `wanted` that it has room for besides.
  func fields(wanting wanted: [Field]) -> [Field]
  /// Returns the text of a new note, styled like `last`, the file's last note. Nil if the format cannot hold such a
  /// note.
  func note(of fields: [Field], after last: String?) -> String?
  /// Returns the edit that adds `notes`. `last` is the range of the file's last note.
  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit
  /// Whether a note has its lines to itself. If not, deleting it would delete the learner's other words too.
  func standsAlone(_ note: String) -> Bool
  /// Returns the ranges to remove in order to delete `notes`, which are sorted.
  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>]
  /// Returns the edits that the header needs for newly written fields. Each edit is returned only once.
  func takeHeaderEdits() -> [SourceFile.Edit]
  /// The cards that a note would give.
  func challenges(from fields: [Field]) throws -> [Challenge]
}

extension NoteWriting {
  func standsAlone(_ note: String) -> Bool { true }
  func takeHeaderEdits() -> [SourceFile.Edit] { [] }
  func challenges(from fields: [Field]) throws -> [Challenge] { try fields.challenges() }

  /// By default, new notes go at the end of the file, on lines of their own.
  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit {
    .atEnd(of: text, notes.map { $0 + "\n" }.joined())
  }

  /// By default, a note is removed together with its line end.
  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>] {
    notes.map { $0.lowerBound..<min(text.utf8.count, $0.upperBound + 1) }
  }
}

extension SourceFile.Edit {
  /// Returns an edit that appends `lines`, after a line end if the file lacks its last one.
  static func atEnd(of text: String, _ lines: String) -> Self {
    Self(range: text.utf8.count..<text.utf8.count, replacement: text.isEmpty || text.ends("\n") ? lines : "\n" + lines)
  }
}
