import Anki
import Content
import Learning
import Platform
import UnicodeText
import Zip

/// Reads a file of any kind as a deck, going by its content.
package enum DeckFile {
  /// Raised whenever the same bytes could give other cards, so that files are read again. Raise the index's
  /// version with it: cards whose text changes are linked to their history by the index that is being replaced.
  package static let parserVersion: Int = 9

  private static let markdownSuffixes: Set<String> = ["md", "markdown", "mdown", "mkd"]
  private static let oldOfficeMagic: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0]
  private static let saveAsAdvice: String = "kuchi cannot read this kind of spreadsheet; save it as .xlsx or CSV"

  /// `scratch` is a folder for the temporary file that an Anki package needs.
  package static func read(_ path: String, _ reading: Reading = Reading(), scratch: String = "/tmp") throws
    -> ParsedDeck
  {
    let status = Files.status(of: path)
    guard status.exists else { throw Failure("no such file; check the path", file: path) }
    guard status.isRegular else { throw Failure("is not a plain file; save it to one first", file: path) }
    if NoteStore.isStore(path) { return try StoredDeck.read(NoteStore(path: path)) }
    if try isPackage(path) { return try PackageDeck.read(path, scratch: scratch) }
    guard status.size <= InputLimits.fileBytes else {
      throw Failure("is over the limit of \(byteSize(InputLimits.fileBytes)); split it", file: path)
    }
    let magic = try Files.bytes(of: path, atMost: 4)
    if magic == oldOfficeMagic { throw Failure(saveAsAdvice + ", without a password", file: path) }
    if magic.elementsEqual("%PDF".utf8) {
      throw Failure("is PDF, which kuchi does not read; copy its cards into a text file", file: path)
    }
    if magic == Archive.zipMagic {
      return try reading.parse { try readSheets(path, $0) }
    }
    let (text, encoding) = try Files.text(of: path, encoding: reading.options[.encoding])
    var parsed = try read(text: text, path: path, reading)
    parsed.encoding = encoding
    return parsed
  }

  package static func isMarkdown(_ path: String) -> Bool { markdownSuffixes.contains(Path.suffix(of: path)) }

  /// Whether a file may be read as text. False for a spreadsheet, a package, a note store, and a file that is too
  /// large.
  package static func isText(_ path: String) -> Bool {
    let magic = try? Files.bytes(of: path, atMost: 4)
    return !NoteStore.isStore(path) && magic != Archive.zipMagic && magic != oldOfficeMagic
      && Files.status(of: path).size <= InputLimits.fileBytes
  }

  static func normalized(_ text: String) -> String {
    (text.after("\u{FEFF}") ?? text).withUnixLineEnds.substituting("\0", "")
  }

  /// Whether a file is an Anki package, whatever it is called.
  package static func isPackage(_ path: String) throws -> Bool {
    guard Files.status(of: path).isRegular else { return false }
    if ["apkg", "colpkg"].contains(Path.suffix(of: path)) { return true }
    guard try Files.bytes(of: path, atMost: 4) == Archive.zipMagic else { return false }
    return try Archive.names(in: path).contains { $0.begins("collection.anki2") }
  }

  package static func read(text: String, path: String, _ reading: Reading = Reading()) throws -> ParsedDeck {
    // The odd NUL is padding from an export, and is dropped.
    let opening = text.utf8.prefix(1000)
    guard opening.count(where: { $0 == 0 }) * 4 <= opening.count else {
      throw Failure(
        "is full of NUL bytes, so it is not text; if it is UTF-16, add --encoding UTF-16LE", file: path, line: 1)
    }
    var parsed = try reading.parse { try FormatChoice.read(DeckText(normalized(text), path: path, reading: $0)) }
    parsed.problems.sort { $0.line < $1.line }
    parsed.passedOverLines = Set(parsed.passedOverLines).sorted()
    return parsed
  }

  /// Reads the bytes that a text file is about to hold, before they are written.
  package static func read(bytes: [UInt8], path: String, _ reading: Reading) throws -> ParsedDeck {
    let encoding =
      reading.options[.encoding] ?? ByteOrderMark.starting(bytes)?.encoding ?? "UTF-8"
    let text = String(decoding: try transcode(bytes, from: encoding, to: "UTF-8", file: path), as: UTF8.self)
    return try read(text: text, path: path, reading)
  }

  private static func readSheets(_ path: String, _ reading: Reading) throws -> ParsedDeck {
    if let parsed = try Workbook(path: path)?.read(reading) ?? OpenDocument.read(path, reading) { return parsed }
    let isSpreadsheet = ["numbers", "xlsb"].contains(Path.suffix(of: path))
    throw Failure(isSpreadsheet ? saveAsAdvice : "is a zip file but no deck; save it as .xlsx or CSV", file: path)
  }

}
