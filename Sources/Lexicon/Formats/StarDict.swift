import Content
import Platform
import UnicodeText
import Zip

/// StarDict's files: settings in `.ifo`, words in `.idx`, their text in `.dict`, and their other forms in `.syn`.
package struct StarDict {
  package static let suffixes: [String] = [".ifo", ".idx", ".idx.gz", ".dict", ".dict.dz", ".syn", ".syn.dz"]
  private static let title: String = "StarDict's dict ifo file"

  private let file: String
  /// The contents of each file, keyed by its suffix.
  private let parts: [String: [UInt8]]
  private let settings: [String: String]

  package init(parts: [String: [UInt8]], file: String) throws {
    let text = String(decoding: parts[".ifo"] ?? [], as: UTF8.self)
    guard text.includes(Self.title) else {
      throw Failure("has no .ifo file that starts with “\(Self.title)”; download it again", file: file)
    }
    (self.file, self.parts) = (file, parts)
    settings = Dictionary(text.lines.compactMap { $0.cut(at: "=") }.map { ($0.trimmed, $1.trimmed) }) { first, _ in
      first
    }
  }

  package var imprint: DictionaryInfo {
    let name = settings["bookname"]?.nonEmpty ?? Path.stem(of: file)
    return DictionaryInfo(
      name: name, language: LanguageGuess.language(inTitle: settings["lang"] ?? name) ?? "",
      credit: ["author", "website"].compactMap { settings[$0]?.nonEmpty }.joined(separator: ", "))
  }

  package func read(into sink: some EntrySink) throws {
    guard let index = try part(".idx", or: ".idx.gz"), let text = try part(".dict", or: ".dict.dz") else {
      throw Failure("needs its .idx and .dict files beside it; unpack all of the dictionary", file: file)
    }
    let width = settings["idxoffsetbits"] == "64" ? 8 : 4
    var (bodies, words): (EntryBodies, [String]) = (EntryBodies(text, file: file), [])
    try forEachRecord(in: index, numberBytes: width + 4) { word, numbers in
      if words.count % 2000 == 0 { try sink.report(progress: Double(numbers.endIndex) / Double(index.count)) }
      let offset = Self.number(numbers.prefix(width))
      words.append(bodies.words[offset] ?? word)
      guard bodies.words[offset] == nil else { return try sink.add(form: word, of: words[words.count - 1]) }
      let body = try bodies.bytes(at: offset, size: Self.number(numbers.suffix(4)))
      if !body.isEmpty { bodies.words[offset] = word }
      try sink.add(entry(of: word, in: body))
    }
    try forEachRecord(in: try part(".syn", or: ".syn.dz") ?? [], numberBytes: 4) { form, number in
      if let word = words[safe: Self.number(number)] { try sink.add(form: form, of: word) }
    }
  }

  private func part(_ plain: String, or packed: String) throws -> [UInt8]? {
    try parts[plain] ?? parts[packed].map { try Archive.gunzip($0, limit: InputLimits.dictionaryBytes, file: file) }
  }

  /// Calls `take` with each record of an `.idx` or `.syn` file. A record is a word, a NUL and `numberBytes` bytes.
  private func forEachRecord(in bytes: [UInt8], numberBytes: Int, _ take: (String, ArraySlice<UInt8>) throws -> Void)
    throws
  {
    var rest = bytes[...]
    while !rest.isEmpty {
      guard let end = rest.firstIndex(of: 0), end + numberBytes < rest.endIndex else {
        throw Failure("its index is cut short; download it again", file: file)
      }
      try take(String(decoding: rest[..<end], as: UTF8.self), rest[end + 1...end + numberBytes])
      rest = rest[(end + numberBytes + 1)...]
    }
  }

  private static func number(_ bytes: ArraySlice<UInt8>) -> Int { bytes.reduce(0) { $0 << 8 | Int($1) } }

  /// Parses an entry's fields. Each has a type letter, either before it or in the `sametypesequence` setting. A text
  /// field ends with a NUL, and any other starts with its size.
  private func entry(of word: String, in body: ArraySlice<UInt8>) -> Entry {
    var (rest, kinds) = (body, settings["sametypesequence"].map { Array($0.utf8)[...] })
    var entry = Entry(word, meanings: [])
    while !rest.isEmpty, let kind = kinds == nil ? rest.popFirst() : kinds?.popFirst() {
      guard kind >= UInt8(ascii: "a") else {
        rest = kinds?.isEmpty == true ? [] : rest.dropFirst(4 + Self.number(rest.prefix(4)))
        continue
      }
      let field = rest.prefix { $0 != 0 }
      rest = rest.dropFirst(field.count + 1)
      var text = String(decoding: field, as: UTF8.self)
      var senses: [String] = []
      switch Unicode.Scalar(kind) {
      case "t", "y": entry.reading = text
      case "m", "l", "w", "k", "n": senses = Gloss.senses(in: text.lines, of: word)
      case "h": senses = Gloss.senses(inHTML: text, of: word)
      case "g", "x":
        if let (before, after) = text.cut(at: "<tr>"), let (spoken, remainder) = after.cut(at: "</tr>") {
          (entry.reading, text) = (spoken, before + remainder)
        }
        senses = Gloss.senses(inHTML: text.substituting("\n", "<br>"), of: word)
      default: break
      }
      entry.meanings += senses.map { Entry.Meaning($0) }
    }
    return entry
  }
}
