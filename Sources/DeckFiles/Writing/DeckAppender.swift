import Learning
import Platform
import UnicodeText

/// Adds a card to a file in that file's own format, leaving every byte that is there as it is.
package enum DeckAppender {
  private static let bigEndianMark: [UInt8] = [0xFE, 0xFF]

  package static func append(_ challenge: Challenge, to path: String, options: ReadingOptions) throws {
    try Files.locking(folder: Path.folder(of: path)) {
      try Files.replace(path, with: contents(of: path, adding: challenge, options: options))
    }
  }

  package static func newFile(with challenge: Challenge, suffix: String) -> String {
    let names = ["question", "answer", "pronunciation"]
    let cells = [challenge.question.plain, challenge.answer.plain, challenge.pronunciation ?? ""]
    switch suffix {
    case "md":
      return DeckWriter.markdown([FlashCard(id: CardID(hashing: challenge), challenge: challenge)])
    case "json":
      let record = JSON.object(zip(names, cells).map { ($0, .text($1)) })
      return "[\n  \(record.encoded)\n]\n"
    default:
      let separator = suffix == "csv" ? "," : "\t"
      let declaration = HTMLText.isPlainlyIn(cells) ? "#html:false\n" : ""
      let header = DeckWriter.row(names, separator: separator)
      let row = DeckWriter.row(cells.map(Formula.guarded), separator: separator)
      return "\(declaration)\(header)\n\(row)\n"
    }
  }

  private static func contents(
    of path: String, adding challenge: Challenge, options: ReadingOptions
  ) throws -> [UInt8] {
    guard Files.status(of: path).size > 0 else {
      return Array(newFile(with: challenge, suffix: Path.suffix(of: path)).utf8)
    }
    let before = try DeckFile.read(path, options: options)
    try check(before, accepts: challenge, path: path)
    let bytes = try Files.bytes(of: path)
    let text = try DeckFile.text(of: path, encoding: options[.encoding]).text

    var insertion = AppendedCard(challenge, text: text, reading: before, suffix: Path.suffix(of: path)).insertion
    if text.includes("\r\n") { insertion.addition = insertion.addition.substituting("\n", "\r\n") }
    let head = text.slice(0..<text.utf8.count - insertion.tail.utf8.count)
    let after = try DeckFile.read(text: head + insertion.addition + insertion.tail, path: path, options: options)
    try check(after, is: before, with: challenge, path: path)

    let encoding = exactEncoding(before.encoding, of: bytes)
    let addition = try transcode(Array(insertion.addition.utf8), from: "UTF-8", to: encoding, file: path)
    let tail = try transcode(Array(insertion.tail.utf8), from: "UTF-8", to: encoding, file: path)
    return bytes.dropLast(tail.count) + addition + tail
  }

  private static func check(_ reading: DeckReading, accepts challenge: Challenge, path: String) throws {
    guard !["xlsx", "apkg", "anki-notes"].contains(reading.format) else {
      throw Failure("kuchi cannot add to this kind of file; add the card in the program that made it", file: path)
    }
    let id = CardID(hashing: challenge)
    if let same = reading.cards.first(where: { CardID(hashing: $0.challenge) == id }) {
      throw Failure("this card is there already; nothing was added", file: path, line: same.origin.line)
    }
  }

  /// The guesses that read the file must still hold, and must give back exactly this card.
  private static func check(_ after: DeckReading, is before: DeckReading, with new: Challenge, path: String) throws {
    let keepsOthers = after.cards.dropLast().map(\.id) == before.cards.map(\.id)
    if keepsOthers, let added = after.cards.last?.challenge {
      let hasSameSides = CardID(hashing: added) == CardID(hashing: new)
      if hasSameSides, added.pronunciation == new.pronunciation { return }
    }
    let cause =
      switch new.pronunciation {
      case nil: "the card would not read back as typed"
      default: "there may be no place for a pronunciation"
      }
    throw Failure("cannot add this card, since \(cause) in this file; add it in an editor", file: path)
  }

  /// With the byte order named, or iconv would put a second mark in the middle of the file.
  private static func exactEncoding(_ encoding: String, of bytes: [UInt8]) -> String {
    guard encoding.uppercased() == "UTF-16" else { return encoding }
    return bytes.starts(with: bigEndianMark) ? "UTF-16BE" : "UTF-16LE"
  }
}
