import Learning
import Lexicon
import Mining
import Platform
import TestSupport
import Testing
import UnicodeText
import Zip

/// The small dictionaries, and any that a test imports.
struct Shelf {
  let scratch = Scratch()
  let dictionaryStore: DictionaryStore

  init() throws {
    try scratch.installDictionaries()
    dictionaryStore = DictionaryStore(
      own: scratch.path + "/own", indexes: scratch.path + "/indexes", dataFolders: [scratch.dataFolder])
  }

  func lexicon(_ language: String) throws -> Lexicon {
    let volumes = dictionaryStore.volumes.filter { $0.imprint.language == language }
    for volume in volumes { try dictionaryStore.index(volume) { _ in } }
    return Lexicon(language: language, dictionaries: volumes.compactMap(dictionaryStore.open), dataFolders: [])
  }

  @discardableResult
  func add(_ path: String) throws -> DictionaryInfo {
    try dictionaryStore.add(#require(try DictionaryFile(path)), from: path, language: nil) { _ in }.imprint
  }

  func zip(_ name: String, _ files: KeyValuePairs<String, String>) throws -> String {
    let entries = try files.enumerated().map { ($1.key, try scratch.write("part \($0)", $1.value)) }
    try Archive.writeZip(to: "\(scratch.path)/\(name)", entries: entries)
    return "\(scratch.path)/\(name)"
  }

  func vocabulary(_ text: String, _ language: String, known: Set<String> = []) throws -> Vocabulary {
    let source = try MinedFile.read(scratch.write("text.txt", text), language: language, encoding: nil)
    return try Concordance(of: source, in: lexicon(language)).vocabulary { lemmas, _ in
      known.contains(lemmas[0].word) ? .calledKnown : .unknown
    }
  }
}

extension Lexicon {
  func entries(_ word: String) throws -> [String] {
    try senses(of: word).entries.map { "\($0[0].heading): \($0.map(\.text).joined(separator: " / "))" }
  }
}
