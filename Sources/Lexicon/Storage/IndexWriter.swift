import Content
import Platform
import SQLite
import UnicodeText

/// Writes a `DictionaryIndex`. Every text from the dictionary is reduced here to one plain line of limited length.
package final class IndexWriter: EntrySink {
  private static let batchSize: Int = 1024
  private static let longestWord: Int = 200
  private static let sampleSize: Int = 2000
  private static let schema: String = """
    PRAGMA journal_mode = OFF; PRAGMA cache_size = -40000;
    PRAGMA user_version = \(DictionaryIndex.format);
    CREATE TABLE about (name, language, credit, stamp);
    CREATE TABLE entries (key TEXT, word TEXT, reading TEXT, weight INTEGER, meanings TEXT);
    CREATE TABLE forms (key TEXT, head TEXT, PRIMARY KEY (key, head)) WITHOUT ROWID;
    CREATE TEMP TABLE unsorted (key TEXT, head TEXT);
    BEGIN;
    """

  package private(set) var entryCount: Int = 0
  private let database: Database
  private let source: String
  private let progress: (Double) throws -> Void
  private let insertions: (entries: Insertion, forms: Insertion)
  private var entries: [Entry] = []
  private var forms: [(key: String, head: String)] = []
  private var rowCount: Int = 0
  /// An evenly spaced sample of the headwords, for guessing the language.
  private var sample: [String] = []
  private var sampleStep: Int = 1
  /// The headwords that are function words in some language.
  private var functionWords: [String] = []

  /// Creates the index at `path`. `source` names the dictionary in error messages.
  package init(path: String, source: String, progress: @escaping (Double) throws -> Void) throws {
    database = try Database(path: path)
    (self.source, self.progress) = (source, progress)
    try database.execute(Self.schema)
    insertions = (
      Insertion("INSERT INTO entries", columns: 5, in: database),
      Insertion("INSERT INTO unsorted", columns: 2, in: database)
    )
  }

  package func add(_ given: Entry) throws {
    guard given.word.utf8.count <= Self.longestWord else { return }
    var entry = Entry(
      Gloss.tidied(given.word), reading: given.reading.flatMap { Gloss.tidied($0).nonEmpty },
      meanings: given.meanings.map { Entry.Meaning(Gloss.tidied($0.text), $0.traits) }.filter { !$0.text.isEmpty },
      weight: given.weight)
    guard !entry.word.isEmpty, !entry.meanings.isEmpty else { return }
    if entry.reading == entry.word { entry.reading = nil }
    entries.append(entry)
    takeSample(entry.word)
    entryCount += 1
    if entries.count == Self.batchSize { try flush() }
  }

  package func add(form: String, of word: String) throws {
    guard max(form.utf8.count, word.utf8.count) <= Self.longestWord else { return }
    let (key, head) = (Entry.key(of: form.trimmed), Entry.key(of: word.trimmed))
    if key != head, !key.isEmpty { forms.append((key, head)) }
    if forms.count == Self.batchSize { try flush() }
  }

  package func report(progress fraction: Double) throws { try progress(0.9 * fraction) }

  /// Returns the imprint as it is stored, with a language from the headwords if it had none.
  @discardableResult
  package func finish(_ given: DictionaryInfo, stamp: String = "") throws -> DictionaryInfo {
    try flush()
    guard entryCount > 0 else {
      throw Failure("defines no words; a list of frequencies, kanji or accents is of no use here", file: source)
    }
    let imprint = DictionaryInfo(
      name: Gloss.tidied(given.name),
      language: given.language.nonEmpty ?? LanguageGuess.language(ofHeadwords: sample, among: functionWords) ?? "",
      credit: Gloss.tidied(given.credit))
    try database.run(
      "INSERT INTO about VALUES (?, ?, ?, ?)", .text(imprint.name), .text(imprint.language), .text(imprint.credit),
      .text(stamp))
    try database.execute("CREATE INDEX entries_by_key ON entries (key)")
    try progress(0.95)
    try database.execute("INSERT OR IGNORE INTO forms SELECT * FROM unsorted ORDER BY key, head; COMMIT")
    return imprint
  }

  private func takeSample(_ word: String) {
    if word.utf8.count < 8, FunctionWords.ofAnyLanguage.contains(word.lowercased()) {
      functionWords.append(word.lowercased())
    }
    guard entryCount % sampleStep == 0 else { return }
    sample.append(word)
    guard sample.count == Self.sampleSize else { return }
    (sample, sampleStep) = (stride(from: 0, to: sample.count, by: 2).map { sample[$0] }, sampleStep * 2)
  }

  private func flush() throws {
    rowCount += entries.count + forms.count
    guard rowCount <= InputLimits.dictionaryRows else {
      throw Failure("has more than \(counted(InputLimits.dictionaryRows, "word")) and forms; split it", file: source)
    }
    try insertions.entries.run(count: entries.count) { place, row in
      let entry = entries[place]
      row.put(Entry.key(of: entry.word))
      row.put(entry.word)
      row.put(entry.reading)
      row.put(entry.weight)
      row.put(entry.meanings.map { "\($0.traits.rawValue) \($0.text)" }.joined(separator: "\n"))
    }
    try insertions.forms.run(count: forms.count) { place, row in
      row.put(forms[place].key)
      row.put(forms[place].head)
    }
    (entries, forms) = ([], [])
  }
}
