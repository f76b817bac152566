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
      let (tail, addition) = try change(adding: challenge, to: text, reading: before, path: path)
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
  private static func change(adding challenge: Challenge, to text: String, reading: DeckReading, path: String) throws
    -> (tail: String, addition: String)
  {
    let (question, answer) = (challenge.question.plain, challenge.answer.plain)
    let values: [DeckReading.Role: String] = [
      .question: question, .answer: answer, .pronunciation: challenge.pronunciation ?? "",
    ]
    // A file that has only a header has no cells to tell the roles by.
    let columns =
      reading.columns.contains { $0.role == .answer }
      ? reading.columns
      : reading.columns.enumerated().map { index, column in
        DeckReading.Column(
          name: column.name,
          role: column.name.flatMap(ColumnNames.meaning)?.role ?? [.question, .answer][safe: index] ?? .ignored)
      }
    let cells = columns.map { values[$0.role] ?? "" }
    let lineEnd = text.utf8.last == 0x0A || text.utf8.last == 0x0D ? "" : "\n"
    func afterLastRow() -> String {
      let lines = text.pieces("\n")
      return lines.dropFirst(reading.cards.last?.origin.line ?? lines.count).joined(separator: "\n")
    }
    switch reading.format {
    case "json":
      var named = zip(columns, cells).compactMap { column, cell in
        cell.isEmpty ? nil : column.name.map { ($0, JSON.text(cell)) }
      }
      if columns.isEmpty { named = [("question", .text(question)), ("answer", .text(answer))] }
      if let pronunciation = challenge.pronunciation, !named.isEmpty,
        !columns.contains(where: { $0.role == .pronunciation })
      {
        named.append(("pronunciation", .text(pronunciation)))
      }
      let record = named.isEmpty ? JSON(cells) : .object(named)
      let body = text.trimmed
      if body.ends("}"), (try? JSON(parsing: body)) == nil || Path.suffix(of: path) == "jsonl" {
        return ("", lineEnd + record.encoded + "\n")
      }
      // The record goes after the last one, which the closing brackets of the list, and of any wrapper, follow.
      let isMap =
        named.isEmpty && body.ends("}") && !body.dropLast().reversed().drop(while: \.isWhitespace).starts(with: "]")
      let closer = text.utf8.lastIndex(of: isMap ? 0x7D : 0x5D) ?? text.endIndex
      let end = text[..<closer].lastIndex { !$0.isWhitespace }.map { text.index(after: $0) } ?? closer
      return (
        String(text[end...]),
        (columns.isEmpty ? "\n  " : ",\n  ")
          + (isMap ? "\(JSON.text(question).encoded): \(JSON.text(answer).encoded)" : record.encoded)
      )
    case "markdown-table":
      let tail = afterLastRow()
      return (
        tail,
        (tail.isEmpty ? lineEnd : "") + "| "
          + cells.map { MarkdownText.escaped($0).substituting("\n", "<br>") }.joined(separator: " | ") + " |\n"
      )
    case "hascard":
      return (
        "",
        lineEnd + (text.trimmed.ends("---") ? "" : "\n---\n")
          + "# \(DeckWriter.markdown(question))\n\(DeckWriter.markdown(answer))\n"
      )
    case "obsidian":
      let divider = (question + answer).includes("\n") ? "\n?\n" : "::"
      return ("", lineEnd + "\n" + DeckWriter.markdown(question) + divider + DeckWriter.markdown(answer) + "\n")
    case "hashcards", "markdown": return ("", lineEnd + "\n" + newFile(with: challenge, suffix: "md"))
    default:
      guard let separator = reading.separator, !cells.isEmpty else {
        return ("", lineEnd + newFile(with: challenge, suffix: Path.suffix(of: path)))
      }
      if reading.format == "list" {
        let spaced = [" \(separator) ", "\(separator) "].first(where: text.includes) ?? separator
        let last = text.lines.last { !$0.trimmed.isEmpty } ?? ""
        let bullet =
          TypedList.withoutBullet(last) == nil
          ? "" : Int(last.prefix(while: \.isNumber)).map { "\($0 &+ 1). " } ?? "\(last.trimmed.prefix(1)) "
        return ("", lineEnd + bullet + cells.filter { !$0.isEmpty }.joined(separator: spaced) + "\n")
      }
      let isHTML = AnkiHeader(text.lines).isHTML ?? HTMLText.isPlainlyIn(text.lines)
      return (
        "",
        lineEnd
          + DeckWriter.row(cells.map { Formula.guarded(isHTML ? HTMLText.escaped($0) : $0) }, separator: separator)
          + "\n"
      )
    }
  }
}
