import Learning
import Platform
import SQLite
import UnicodeText

/// The words that were looked up on a Kindle, each with its sentence.
enum Kindle {
  static let magic: [UInt8] = Array("SQLite format 3".utf8)
  private static let longestText: Int = 2000

  static func recognizes(_ path: String) -> Bool {
    guard (try? Files.bytes(of: path, atMost: magic.count)) == magic else { return false }
    let sql = "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND upper(name) IN ('WORDS', 'LOOKUPS')"
    return (try? Database(path: path, access: .immutable).integer(sql)) == 2
  }

  /// Reads the words of one language, the latest first. Unless `wanted` names it, that is the language with the most
  /// lookups.
  static func read(_ path: String, language wanted: String?) throws -> SourceText {
    let database = try Database(path: path, access: .immutable)
    func text(_ row: Row, _ column: Int32) -> String {
      String(row.text(column).prefix(longestText)).collapsed.keeping { !$0.isControl }.nfc
    }
    let words = try database.all("SELECT id, word, stem, lang FROM WORDS") { row in
      (row.text(0), (word: text(row, 1), stem: text(row, 2), language: Languages.code(given: row.text(3)) ?? ""))
    }
    let byKey = Dictionary(words) { first, _ in first }
    let rows = try database.all("SELECT word_key, usage FROM LOOKUPS ORDER BY rowid DESC") { row in
      byKey[row.text(0)].map {
        (language: $0.language, pick: SourceText.Pick($0.word, stem: $0.stem, sentence: text(row, 1)))
      }
    }
    let groups = Dictionary(grouping: rows.compactMap { $0 }.filter { !$0.pick.word.isEmpty }, by: \.language)
    let languages = groups.keys.sorted { (groups[$1]?.count ?? 0, $0) < (groups[$0]?.count ?? 0, $1) }
    guard let language = wanted ?? languages.first, let own = groups[language] else {
      let others = languages.isEmpty ? "" : "; it has \(languages.joined(separator: ", "))"
      throw Failure(
        "has no words that were looked up\(wanted.map { " in \(Languages.name(of: $0))" } ?? "")\(others)", file: path)
    }
    var source = SourceText(path: path, picks: own.map(\.pick), language: language)
    source.otherLanguages = languages.filter { $0 != language && !$0.isEmpty }
    return source
  }
}
