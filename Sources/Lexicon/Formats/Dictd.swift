import Content
import Platform
import UnicodeText

/// Reads dictd's pair of files: an index with a word, an offset and a length on each line, and the text it points into.
package enum Dictd {
  private static let digits: [UInt8] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

  /// Adds the dictionary's entries to `sink`, and returns its credit: the short name and URL that it gives for itself.
  package static func read(index: String, text: [UInt8], file: String, into sink: some EntrySink) throws -> String {
    let lines = index.pieces("\n")
    var (bodies, credit): (EntryBodies, [String]) = (EntryBodies(text, file: file), [])
    for (number, line) in lines.enumerated() where !line.isEmpty {
      if number % 2000 == 0 { try sink.report(progress: Double(number) / Double(lines.count)) }
      let cells = line.pieces("\t")
      guard cells.count >= 3, let offset = self.number(cells[1]), let size = self.number(cells[2].trimmed) else {
        throw Failure("this is no line of a dictd index; install it again", file: file, line: number + 1)
      }
      if let word = bodies.words[offset] {
        try sink.add(form: cells[0], of: word)
        continue
      }
      let body = String(decoding: try bodies.bytes(at: offset, size: size), as: UTF8.self).lines
      if let fact = ["00database", "00-database-"].lazy.compactMap(cells[0].after).first {
        if ["short", "url"].contains(fact) { credit += body.map(\.trimmed).filter { !$0.isEmpty && !$0.begins("00") } }
        continue
      }
      let word = headword(in: body[0], filedAs: cells[0])
      bodies.words[offset] = word
      let meanings = Gloss.senses(in: body, of: word).map { Entry.Meaning($0) }
      try sink.add(Entry(word, reading: Gloss.pronunciation(in: body[0]), meanings: meanings))
    }
    return credit.filter { $0 != "unknown" }.joined(separator: ", ")
  }

  /// Returns the headword as the entry's first line spells it, since the index has it in lower case and without
  /// punctuation. Falls back to `key` if the two have different letters.
  private static func headword(in line: String, filedAs key: String) -> String {
    let written = [" /", " <", " \\", " ["].reduce(line) { $0.cut(at: $1)?.before ?? $0 }.trimmed
    func letters(_ text: String) -> String { Entry.key(of: text).keeping { $0.script != nil } }
    return letters(written) == letters(key) ? written : key.trimmed
  }

  private static func number(_ text: String) -> Int? {
    guard (1...8).contains(text.utf8.count) else { return nil }
    return text.utf8.reduce(Int?(0)) { total, byte in
      total.flatMap { sum in digits.firstIndex(of: byte).map { sum * 64 + $0 } }
    }
  }
}

/// The text that a dictionary's index points into. The total bytes read are capped, since overlapping entries could
/// otherwise make a small file take unlimited time.
struct EntryBodies {
  private let text: [UInt8]
  private let file: String
  private var allowance: Int
  /// The word of each entry that has been read, by its offset.
  var words: [Int: String] = [:]

  init(_ text: [UInt8], file: String) { (self.text, self.file, allowance) = (text, file, 2 * text.count) }

  mutating func bytes(at offset: Int, size: Int) throws -> ArraySlice<UInt8> {
    let kept = min(size, InputLimits.entryBytes)
    allowance -= kept
    guard offset >= 0, size <= text.count - min(offset, text.count), offset <= text.count, allowance >= 0 else {
      throw Failure("does not fit its text, which may be cut short; download it again", file: file)
    }
    return text[offset..<offset + kept]
  }
}
