import Learning
import Platform
import SQLite
import UnicodeText

/// An answer given here keeps its card's text in the history, so that an edit can be matched without the index.
/// Answers that come by sync or import bring no text, and get it from the decks.
extension Library {
  func keepMissingTexts() throws {
    let ids = try history.idsWithoutText()
    guard !ids.isEmpty else { return }
    let parts = try parts()
    let everything = selection(of: parts)
    let readings = Dictionary(parts.map { ($0.part.path, $0.part.reading) }) { first, _ in first }
    let texts = try ids.compactMap(everything.card).map { card in
      HistoryStore.CardText(card, reading: readings[card.origin.file] ?? "")
    }
    // A history that cannot be written still opens.
    try? history.keep(texts)
  }

  /// Takes those texts from an index of version 1, which alone had them, before it is made afresh.
  static func rescueTexts(fromIndexAt path: String, into history: HistoryStore) throws {
    let index = try Database(path: path)
    guard try index.integer("PRAGMA user_version") == 1 else { return }
    let sql =
      "SELECT question, answer, path, reading FROM cards JOIN sources ON sources.key = cards.key >> 24 WHERE hash = ?"
    let texts = try history.idsWithoutText().compactMap { id in
      try index.first(sql, .integer(DeckIndex.hash(of: id))) { row in
        HistoryStore.CardText(
          id: id, question: row.text(0).nfc.collapsed, answer: row.text(1).nfc.collapsed, deck: row.text(2),
          reading: row.text(3))
      }
    }
    try history.keep(texts)
  }
}
