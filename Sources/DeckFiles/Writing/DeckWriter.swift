import Content
import JSONCoding
import Learning
import Markup
import UnicodeText

/// Writes cards as text that reads back as the same cards.
package enum DeckWriter {
  /// Returns the cards as a table with a header. Its cells are HTML only if a card has media, and an `#html:` line
  /// declares the markup where that is needed.
  package static func table(_ cards: [FlashCard], separator: String) -> String {
    let isHTML = cards.contains { !$0.challenge.media.isEmpty }
    func cell(_ text: String?) -> String { isHTML ? HTMLText.escaped(text ?? "") : text ?? "" }
    func side(_ text: StyledText) -> String { isHTML ? HTMLText.html(text) : text.plain }
    var columns: [(name: String, isNeeded: Bool, cell: (FlashCard) -> String)] = [
      ("question", true, { side($0.challenge.question) }),
      ("answer", true, { side($0.challenge.answer) }),
      ("choices", false, { cell($0.challenge.details.choices.map(\.text.collapsed).joined(separator: "\n")) }),
      ("pronunciation", false, { cell($0.challenge.pronunciation) }),
      ("hint", false, { cell($0.challenge.details.hint) }),
      ("tags", false, { $0.tags.joined(separator: " ") }),
      ("guid", false, { ownID(of: $0)?.guid.guid ?? "" }),
      ("ord", false, { ownID(of: $0).flatMap { $0.guid.ordinal > 0 ? String($0.guid.ordinal) : nil } ?? "" }),
    ]
    var seen: Set<String> = []
    let extras = cards.flatMap(\.challenge.extras).filter { seen.insert($0.key).inserted }.sorted {
      $0.place < $1.place
    }
    for extra in extras.prefix(InputLimits.columns - columns.count) {
      let cell = { (card: FlashCard) in
        card.challenge.extras.filter { $0.key == extra.key }.map { side($0.text) }.joined(
          separator: isHTML ? "<br>" : "\n")
      }
      columns.append((extra.name ?? "", true, cell))
    }
    let used = columns.filter { column in column.isNeeded || cards.contains { !column.cell($0).isEmpty } }
    let rows =
      [used.map { Formula.defused($0.name) }] + cards.map { card in used.map { Formula.defused($0.cell(card)) } }
    let declaration = isHTML || HTMLText.looksLikeHTML(rows) ? "#html:\(isHTML)\n" : ""
    return declaration + rows.map { row($0, separator: separator) + "\n" }.joined()
  }

  /// Returns the cards in hashcards' format, with a labelled line for each detail that the format has no place for.
  package static func markdown(_ cards: [FlashCard]) -> String {
    let masked = Dictionary(grouping: cards.filter(\.challenge.isOcclusion), by: \.id.guid.guid)
    return cards.compactMap { card in
      let challenge = card.challenge
      if let own = masked[card.id.guid.guid], challenge.isOcclusion {
        let tags = card.tags.isEmpty ? "" : "Tags: \(card.tags.joined(separator: " "))\n"
        return own[0].id != card.id
          ? nil
          : "C: \(MarkdownText.written(challenge.question))\n\(MaskLines.text(of: MaskSheet(cards: own)))\n" + tags
      }
      let details = challenge.details
      let sides = [challenge.question, challenge.answer].map { (text: $0, written: MarkdownText.written($0)) }
      // Other programs see a fence only at the start of a line.
      var lines = zip(["Q:", "A:"], sides).map { $0 + ($1.written.begins("```") ? "\n" : " ") + $1.written }
      for (label, text) in [("Pronunciation", challenge.pronunciation), ("Hint", details.hint)] {
        if let text { lines.append("\(label): " + MarkdownText.escaped(text).substituting("\n", "<br>")) }
      }
      for extra in challenge.extras {
        let name = extra.name?.substituting("]", ")").collapsed ?? ""
        lines.append("Extra [\(name)]: " + MarkdownText.written(extra.text, onOneLine: true))
      }
      if !card.tags.isEmpty { lines.append("Tags: " + card.tags.joined(separator: " ")) }
      // Colours and a list's numbers are written as text, which can change the id that the card reads back with.
      let read = sides.map { $0.text.runs.isEmpty ? $0.text : (try? MarkdownText.render($0.written).text) ?? $0.text }
      if let id = ownID(of: card, readBackAs: Challenge(question: read[0], answer: read[1])) {
        lines.append("<!-- id: \(JSON.text(id.description).encoded.substituting(">", "\\u003e")) -->")
      }
      return lines.joined(separator: "\n") + "\n"
    }.joined(separator: "\n")
  }

  static func row(_ cells: [String], separator: String) -> String {
    cells.enumerated().map { cell($1, isFirst: $0 == 0, separator: separator) }.joined(separator: separator)
  }

  /// Returns a cell's text, in quotes if it would otherwise end early, or make its line look like a comment or a
  /// conflict marker.
  static func cell(_ text: String, isFirst: Bool, separator: String) -> String {
    let hasSpecial = !text.allScalars { $0 != 0x22 && $0 != 0x0A && $0 != 0x0D && $0 != 0x09 }
    let misleads = isFirst && text.utf8.first.map("#/<`=|>".utf8.contains) == true
    return hasSpecial || misleads || text.includes(separator) ? quoted(text) : text
  }

  static func quoted(_ text: String) -> String { "\"\(text.substituting("\"", "\"\""))\"" }

  /// The card's id, if its text alone would give another.
  private static func ownID(of card: FlashCard, readBackAs read: Challenge? = nil) -> CardID? {
    let hasTags =
      read == nil && (card.challenge.question.inlays + card.challenge.answer.inlays).contains(where: \.isTag)
    return !hasTags && card.id == CardID(hashing: read ?? card.challenge) ? nil : card.id
  }
}
