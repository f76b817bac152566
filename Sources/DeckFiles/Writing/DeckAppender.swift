import Learning
import Platform
import UnicodeText

/// Adds a card to a file in that file's own format, leaving every byte that is there as it is.
package enum DeckAppender {
  package static func append(_ challenge: Challenge, to path: String, options: ReadingOptions) throws {
    try Files.locking(folder: Path.folder(of: path)) {
      guard Files.status(of: path).size > 0 else {
        return try Files.replace(path, with: Array(newFile(with: challenge, suffix: Path.suffix(of: path)).utf8))
      }
      let before = try DeckFile.read(path, options: options)
      guard !["xlsx", "apkg", "anki-notes"].contains(before.format) else {
        throw Failure("kuchi cannot add to this kind of file; add the card in the program that made it", file: path)
      }
      if let same = before.cards.first(where: { CardID(hashing: $0.challenge) == CardID(hashing: challenge) }) {
        throw Failure("this card is there already; nothing was added", file: path, line: same.origin.line)
      }
      let (old, text) = (try Files.bytes(of: path), try DeckFile.text(of: path, encoding: options[.encoding]).text)
      let (tail, addition) = change(adding: challenge, to: text, reading: before, path: path)
      let written = text.includes("\r\n") ? addition.substituting("\n", "\r\n") : addition

      // The guesses that read the file must still hold, and must give back exactly this card.
      let after = try DeckFile.read(
        text: text.slice(0..<text.utf8.count - tail.utf8.count) + written + tail, path: path, options: options)
      guard after.cards.dropLast().map(\.id) == before.cards.map(\.id), let added = after.cards.last?.challenge,
        CardID(hashing: added) == CardID(hashing: challenge), added.pronunciation == challenge.pronunciation
      else {
        let cause =
          challenge.pronunciation == nil
          ? "the card would not read back as typed" : "there may be no place for a pronunciation"
        throw Failure("cannot add this card, since \(cause) in this file; add it in an editor", file: path)
      }
      let encoding =
        before.encoding.uppercased() == "UTF-16"
        ? (old.starts(with: [0xFE, 0xFF]) ? "UTF-16BE" : "UTF-16LE") : before.encoding
      let bytes = try [written, tail].map { try transcode(Array($0.utf8), from: "UTF-8", to: encoding, file: path) }
      try Files.replace(path, with: old.dropLast(bytes[1].count) + bytes[0] + bytes[1])
    }
  }

  package static func newFile(with challenge: Challenge, suffix: String) -> String {
    if suffix == "md" { return DeckWriter.markdown([FlashCard(id: CardID(hashing: challenge), challenge: challenge)]) }
    let cells = [challenge.question.plain, challenge.answer.plain, challenge.pronunciation ?? ""]
    let rows = [["question", "answer", "pronunciation"], cells.map(Formula.guarded)]
    if suffix == "json" { return "[\n  \(JSON.object(zip(rows[0], cells).map { ($0, .text($1)) }).encoded)\n]\n" }
    let declaration = HTMLText.isPlainlyIn(cells) ? "#html:false\n" : ""
    return declaration + rows.map { DeckWriter.row($0, separator: suffix == "csv" ? "," : "\t") + "\n" }.joined()
  }

  /// The text to insert, and the end of the file that it goes before.
  private typealias Insertion = (tail: String, addition: String)

  private static func change(adding challenge: Challenge, to text: String, reading: DeckReading, path: String)
    -> Insertion
  {
    let (question, answer) = (challenge.question.plain, challenge.answer.plain)
    let values: [DeckReading.Role: String] = [
      .question: question, .answer: answer, .pronunciation: challenge.pronunciation ?? "",
    ]
    let columns = columns(of: reading)
    let cells = columns.map { values[$0.role] ?? "" }
    let lineEnd = text.utf8.last == 0x0A || text.utf8.last == 0x0D ? "" : "\n"
    switch reading.format {
    case "json": return jsonInsertion(challenge, columns: columns, cells: cells, into: text, path: path)
    case "markdown-table":
      let tail = text.pieces("\n").dropFirst(reading.cards.last?.origin.line ?? .max).joined(separator: "\n")
      let escaped = cells.map { MarkdownText.escaped($0).substituting("\n", "<br>") }
      return (tail, (tail.isEmpty ? lineEnd : "") + "| \(escaped.joined(separator: " | ")) |\n")
    case "hascard":
      let rule = text.trimmed.ends("---") ? "" : "\n---\n"
      return ("", "\(lineEnd)\(rule)# \(DeckWriter.markdown(question))\n\(DeckWriter.markdown(answer))\n")
    case "obsidian":
      let divider = (question + answer).includes("\n") ? "\n?\n" : "::"
      return ("", "\(lineEnd)\n\(DeckWriter.markdown(question))\(divider)\(DeckWriter.markdown(answer))\n")
    case "hashcards" where TwoLineCards.asHashcards(text.lines, suffix: Path.suffix(of: path)) != text.lines:
      let isLabelled = text.lines.contains { TwoLineCards.labelled($0) != nil }
      return (
        "",
        lineEnd
          + (isLabelled
            ? "\nQuestion: \(DeckWriter.markdown(question))\nAnswer: \(DeckWriter.markdown(answer))\n"
            : "\n\(question)\n\(answer)\n")
      )
    case "hashcards", "markdown": return ("", lineEnd + "\n" + newFile(with: challenge, suffix: "md"))
    default:
      guard let separator = reading.separator, !cells.isEmpty else {
        return ("", lineEnd + newFile(with: challenge, suffix: Path.suffix(of: path)))
      }
      let write = reading.format == "list" ? listItem : tableRow
      return ("", lineEnd + write(cells, separator, text) + "\n")
    }
  }

  /// A file that has only a header has no cells to tell the roles by, so its names and order must do.
  private static func columns(of reading: DeckReading) -> [DeckReading.Column] {
    guard !reading.columns.contains(where: { $0.role == .answer }) else { return reading.columns }
    return reading.columns.enumerated().map { index, column in
      let named = column.name.flatMap(ColumnNames.meaning(of:))?.role
      return DeckReading.Column(name: column.name, role: named ?? [.question, .answer][safe: index] ?? .ignored)
    }
  }

  private static func listItem(_ cells: [String], separator: String, following text: String) -> String {
    let spaced = [" \(separator) ", "\(separator) "].first(where: text.includes) ?? separator
    let item = cells.filter { !$0.isEmpty }.joined(separator: spaced)
    guard let last = text.lines.map(\.trimmed).last(where: { !$0.isEmpty }), TypedList.withoutBullet(last) != nil else {
      return item
    }
    return Int(last.prefix(while: \.isNumber)).map { "\($0 &+ 1). \(item)" } ?? "\(last.prefix(1)) \(item)"
  }

  private static func tableRow(_ cells: [String], separator: String, following text: String) -> String {
    let isHTML = AnkiHeader(text.lines).isHTML == true
    return DeckWriter.row(cells.map { Formula.guarded(isHTML ? HTMLText.escaped($0) : $0) }, separator: separator)
  }

  private static func jsonInsertion(
    _ challenge: Challenge, columns: [DeckReading.Column], cells: [String], into text: String, path: String
  ) -> Insertion {
    let (question, answer) = (JSON.text(challenge.question.plain), JSON.text(challenge.answer.plain))
    var named = zip(columns, cells).compactMap { column, cell in
      cell.isEmpty ? nil : column.name.map { ($0, JSON.text(cell)) }
    }
    if columns.isEmpty { named = [("question", question), ("answer", answer)] }
    if let pronunciation = challenge.pronunciation, !named.isEmpty,
      !columns.contains(where: { $0.role == .pronunciation })
    {
      named.append(("pronunciation", .text(pronunciation)))
    }
    let (record, body) = ((named.isEmpty ? JSON(cells) : .object(named)).encoded, text.trimmed)
    let isOneALine = body.ends("}") && (Path.suffix(of: path) == "jsonl" || (try? JSON(parsing: body)) == nil)
    if isOneALine { return ("", (text.ends("\n") ? "" : "\n") + record + "\n") }
    // The record goes after the last one, which the closing brackets of the list, and of any wrapper, follow.
    let isMap = named.isEmpty && body.ends("}") && !String(body.dropLast()).trimmed.ends("]")
    let closer = text.utf8.lastIndex(of: UInt8(ascii: isMap ? "}" : "]")) ?? text.endIndex
    let end = text[..<closer].lastIndex { !$0.isWhitespace }.map { text.index(after: $0) } ?? closer
    let entry = isMap ? "\(question.encoded): \(answer.encoded)" : record
    return (String(text[end...]), (columns.isEmpty ? "\n  " : ",\n  ") + entry)
  }
}
