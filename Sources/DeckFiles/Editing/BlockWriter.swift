import Content
import Learning
import UnicodeText

/// Writes the notes that stand on lines of their own in someone's pages.
struct BlockWriter: NoteWriting {
  /// How an app marks what a cloze hides.
  struct Gaps {
    var mark: (MarkdownCloze.Gap) -> String
    var find: (String) -> MarkdownCloze

    /// Rewrites Anki's cloze marks, which the editor makes, as the app's own.
    func own(_ text: String) -> String { MarkdownCloze(text, delimiters: .braces).rewriting(mark) }

    func slot(_ range: Range<Int>, in text: String) -> Slot {
      var slot = Slot(.question, range, in: text)
      slot.write = own
      return slot
    }
  }

  /// What stands between two notes.
  enum Gap: String {
    case none = ""
    case blank = "\n"
    case rule = "\n---\n\n"
    case tightRule = "\n---\n"
  }

  var gap: Gap = .blank
  var markup: Field.Markup = .markdown
  /// The roles of the fields that a note may have besides its question and answer.
  var room: [ParsedDeck.Role] = []
  /// The syntax of clozes, or nil if the format has none.
  var gaps: Gaps?
  var takesMasks: Bool = false
  /// Returns a note's text, or nil if the format cannot hold these fields. A cloze comes with no answer field.
  var compose: (_ fields: [Field], _ last: String?) -> String?
  /// Tells whether a note has its lines to itself. Nil for a format in which it always has.
  var isAlone: ((_ note: String) -> Bool)?

  func fields(wanting wanted: [Field]) -> [Field] {
    let more = wanted.filter { room.contains($0.role) }.map {
      Field($0.role, name: $0.role == .extra ? $0.name : nil, markup: $0.role == .tags ? .plain : markup)
    }
    let masks = takesMasks && wanted.contains(where: \.isMasks) ? [Field.masks] : []
    return [Field(.question, markup: markup), Field(.answer, markup: markup)] + more + masks
  }

  func standsAlone(_ note: String) -> Bool { isAlone?(note) ?? true }

  func note(of fields: [Field], after last: String?) -> String? {
    guard fields.contains(where: \.isCloze) || fields[.answer].isEmpty, !fields.contains(where: \.isMasks) else {
      return compose(fields, last)
    }
    guard let gaps, fields.allSatisfy({ [.question, .tags].contains($0.role) }) else { return nil }
    return compose(fields.map { $0.role == .question ? Field(.question, gaps.own($0.text)) : $0 }, last)
  }

  func insertion(of notes: [String], after last: Range<Int>?, in text: String) -> SourceFile.Edit {
    let isParted = gap == .blank ? text.ends("\n\n") : text.trimmed.ends("---")
    return .atEnd(
      of: text, (text.isEmpty || isParted ? "" : gap.rawValue) + notes.joined(separator: "\n" + gap.rawValue) + "\n")
  }

  /// Returns the ranges to delete. Each run of notes takes with it the blank lines and rules that part it from the
  /// next.
  func removals(of notes: [Range<Int>], in text: String) -> [Range<Int>] {
    let bytes = Array(text.utf8)
    func end(ofLineAt start: Int) -> Int { bytes[start...].firstIndex(of: 0x0A).map { $0 + 1 } ?? bytes.count }
    func isFiller(_ line: Range<Int>) -> Bool { ["", "---"].contains(text.slice(line).trimmed) }
    func fillerEnd(from start: Int) -> Int {
      var position = start
      while position < bytes.count, isFiller(position..<end(ofLineAt: position)) { position = end(ofLineAt: position) }
      return position
    }
    var runs: [Range<Int>] = []
    for note in notes {
      var last = end(ofLineAt: note.upperBound)
      let next = bytes[last...].firstIndex { $0 != 0x0A } ?? last
      if bytes[next...].starts(with: "<!--SR:".utf8) { last = end(ofLineAt: next) }
      let joins = runs.last.map { fillerEnd(from: $0.upperBound) >= note.lowerBound } == true
      runs.append((joins ? runs.removeLast().lowerBound : note.lowerBound)..<last)
    }
    return runs.map { run in
      var start = run.lowerBound
      while start > 0, case let previous = (bytes[..<(start - 1)].lastIndex(of: 0x0A) ?? -1) + 1,
        isFiller(previous..<start)
      { start = previous }
      let (above, below) = (
        text.slice(start..<run.lowerBound), text.slice(run.upperBound..<fillerEnd(from: run.upperBound))
      )
      let isLast = run.upperBound + below.utf8.count == bytes.count
      // A rule straight under a line may close the front matter.
      if isLast, !below.includes("-"), !above.begins("-") { return start..<run.upperBound }
      if start == 0 || above == below || (gap.rawValue.includes("-") && !above.isEmpty) {
        return run.lowerBound..<run.upperBound + below.utf8.count
      }
      return run.lowerBound..<run.upperBound + (!above.isEmpty && below.begins("\n") ? 1 : 0)
    }
  }

  func challenges(from fields: [Field]) throws -> [Challenge] {
    if let masks = fields.first(where: \.isMasks), let question = fields.first(where: { $0.role == .question }) {
      return try MaskLines.cards(of: question.side, under: MaskLines.sheet(in: masks.text)).map(\.challenge)
    }
    guard fields[.answer].isEmpty, !fields.contains(where: \.isCloze), let cloze = gaps?.find(fields[.question]),
      !cloze.gaps.isEmpty
    else { return try fields.challenges() }
    return try cloze.challenges()
  }
}
