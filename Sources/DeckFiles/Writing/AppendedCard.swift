import Learning
import Platform
import UnicodeText

/// A card that is to follow the last one in a file, and how it is written there.
struct AppendedCard {
  /// The text to insert, and the end of the file that it goes before.
  struct Insertion {
    var addition: String
    var tail: String = ""
  }

  let challenge: Challenge
  /// The file as it is.
  let text: String
  let suffix: String
  let columns: [DeckReading.Column]
  private let reading: DeckReading

  init(_ challenge: Challenge, text: String, reading: DeckReading, suffix: String) {
    self.challenge = challenge
    self.text = text
    self.suffix = suffix
    self.reading = reading
    columns = Self.columns(of: reading)
  }

  var question: String { challenge.question.plain }
  var answer: String { challenge.answer.plain }

  /// One for each column.
  var cells: [String] {
    columns.map { column in
      switch column.role {
      case .question: question
      case .answer: answer
      case .pronunciation: challenge.pronunciation ?? ""
      default: ""
      }
    }
  }

  var insertion: Insertion {
    switch reading.format {
    case "json": jsonInsertion
    case "markdown-table": markdownRowInsertion
    case "hascard": atEnd(hascardBlock)
    case "obsidian": atEnd("\n" + obsidianCard)
    case "hashcards" where hasTwoLineCards: atEnd("\n" + twoLineCard)
    case "hashcards", "markdown": atEnd("\n" + DeckAppender.newFile(with: challenge, suffix: "md"))
    default: atEnd(separatedLine ?? DeckAppender.newFile(with: challenge, suffix: suffix))
    }
  }

  /// A file that has only a header has no cells to tell the roles by, so its names and order must do.
  private static func columns(of reading: DeckReading) -> [DeckReading.Column] {
    guard !reading.columns.contains(where: { $0.role == .answer }) else { return reading.columns }
    let rolesByPlace: [DeckReading.Role] = [.question, .answer]
    return reading.columns.enumerated().map { index, column in
      let named = column.name.flatMap(ColumnNames.meaning(of:))?.role
      return DeckReading.Column(name: column.name, role: named ?? rolesByPlace[safe: index] ?? .ignored)
    }
  }

  /// Ends the file's last line first, if it is not ended.
  private func atEnd(_ lines: String) -> Insertion {
    let endsLine = text.ends("\n") || text.ends("\r")
    return Insertion(addition: endsLine ? lines : "\n" + lines)
  }

  /// Prose may follow a table, so the row goes straight after the last card.
  private var markdownRowInsertion: Insertion {
    let escaped = cells.map { MarkdownText.escaped($0).substituting("\n", "<br>") }
    let row = "| \(escaped.joined(separator: " | ")) |\n"
    guard let lastCard = reading.cards.last else { return atEnd(row) }
    let tail = text.pieces("\n").dropFirst(lastCard.origin.line).joined(separator: "\n")
    return tail.isEmpty ? atEnd(row) : Insertion(addition: row, tail: tail)
  }

  private var hascardBlock: String {
    let rule = text.trimmed.ends("---") ? "" : "\n---\n"
    return "\(rule)# \(DeckWriter.markdown(question))\n\(DeckWriter.markdown(answer))\n"
  }

  private var obsidianCard: String {
    let divider = (question + answer).includes("\n") ? "\n?\n" : "::"
    return DeckWriter.markdown(question) + divider + DeckWriter.markdown(answer) + "\n"
  }

  private var hasTwoLineCards: Bool {
    let lines = text.lines
    return TwoLineCards.asHashcards(lines, suffix: suffix) != lines
  }

  private var twoLineCard: String {
    let isLabelled = text.lines.contains { TwoLineCards.labelled($0) != nil }
    guard isLabelled else { return "\(question)\n\(answer)\n" }
    return "Question: \(DeckWriter.markdown(question))\nAnswer: \(DeckWriter.markdown(answer))\n"
  }

  /// Nil if the file has no columns yet.
  private var separatedLine: String? {
    guard let separator = reading.separator, !columns.isEmpty else { return nil }
    let line = reading.format == "list" ? listItem(separator: separator) : tableRow(separator: separator)
    return line + "\n"
  }

  /// Spaced as the other items are, and with the next number or the same bullet.
  private func listItem(separator: String) -> String {
    let spaced = [" \(separator) ", "\(separator) "].first(where: text.includes) ?? separator
    let item = cells.filter { !$0.isEmpty }.joined(separator: spaced)
    let lastLine = text.lines.map(\.trimmed).last { !$0.isEmpty }
    guard let lastLine, TypedList.withoutBullet(lastLine) != nil else { return item }
    if let number = Int(lastLine.prefix(while: \.isNumber)) { return "\(number &+ 1). \(item)" }
    return "\(lastLine.prefix(1)) \(item)"
  }

  private func tableRow(separator: String) -> String {
    let isHTML = AnkiHeader(text.lines).isHTML == true
    let written = cells.map { Formula.guarded(isHTML ? HTMLText.escaped($0) : $0) }
    return DeckWriter.row(written, separator: separator)
  }
}
