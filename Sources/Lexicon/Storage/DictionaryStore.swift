import Content
import Learning
import Platform
import UnicodeText
import Zip

/// The dictionaries of this machine: those that were imported, and the system's, which are indexed when first needed.
package struct DictionaryStore: Sendable {
  package struct InstalledDictionary: Equatable, Sendable {
    enum Source: Equatable, Sendable {
      case imported
      case edict(String)
      case ding(String)
      case dictd(stem: String)
    }

    package let imprint: DictionaryInfo
    let source: Source
    let index: String

    package var isImported: Bool { source == .imported }
  }

  /// Raised whenever one of the system's dictionaries would be indexed in another way.
  private static let readerVersion: Int = 3

  /// The folder of imported dictionaries, and the folder for the indexes of the system's dictionaries.
  private let folders: (own: String, indexes: String)
  /// The system's data folders, such as `/usr/share`.
  package let dataFolders: [String]

  package init(own: String, indexes: String, dataFolders: [String]) {
    (folders, self.dataFolders) = ((own, indexes), dataFolders)
  }

  /// Every dictionary: the imported ones, newest first, and then the system's. FreeDict's copies of EDICT and Ding are
  /// left out when the originals are installed.
  package var volumes: [InstalledDictionary] {
    let paths = Files.names(in: folders.own).filter { $0.ends(".sqlite") && !$0.begins(".") }.map {
      "\(folders.own)/\($0)"
    }
    let own = paths.sorted { Files.status(of: $0).modified > Files.status(of: $1).modified }.compactMap { path in
      (try? DictionaryIndex(path: path)).map {
        InstalledDictionary(imprint: $0.imprint, source: .imported, index: path)
      }
    }
    func first(_ name: String) -> String? { dataFolders.map { "\($0)/\(name)" }.first(where: Files.exists) }
    let (edict, ding) = (first("edict/edict"), first("trans/de-en"))
    let copies = [edict.map { _ in "freedict-jpn-eng" }, ding.map { _ in "freedict-deu-eng" }]
    let names = dataFolders.flatMap { Files.names(in: "\($0)/dictd") }.filter { $0.ends(".index") }.map(Path.stem)
    let dictd = Set(names).filter { !copies.contains($0) }.sorted { (Self.rank($0), $0) < (Self.rank($1), $1) }
    let system: [(DictionaryInfo, InstalledDictionary.Source)?] =
      [edict.map { (Edict.imprint, .edict($0)) }, ding.map { (Ding.imprint, .ding($0)) }]
      + dictd.map { name in
        first("dictd/\(name).index").map {
          (
            DictionaryInfo(name: name, language: LanguageGuess.language(inTitle: name) ?? ""),
            .dictd(stem: String($0.dropLast(".index".count)))
          )
        }
      }
    return own
      + system.compactMap { $0 }.map {
        InstalledDictionary(imprint: $0, source: $1, index: "\(folders.indexes)/\(Path.safeName($0.name)).sqlite")
      }
  }

  /// Opens a dictionary's index. Returns nil if the index is missing, unreadable or out of date.
  package func open(_ volume: InstalledDictionary) -> DictionaryIndex? {
    guard Files.exists(volume.index), let index = try? DictionaryIndex(path: volume.index) else { return nil }
    return index.stamp == Self.stamp(of: volume.source) ? index : nil
  }

  /// Builds the index of a system dictionary. It holds a lock, so a second kuchi waits and then finds the work done.
  package func index(_ volume: InstalledDictionary, progress: @escaping (Double) throws -> Void) throws {
    try writing(in: folders.indexes) { partial in
      guard open(volume) == nil else { return }
      let writer = try IndexWriter(path: partial, source: volume.imprint.name, progress: progress)
      var imprint = volume.imprint
      switch volume.source {
      case .imported: throw Failure("is damaged; import the dictionary again", file: volume.index)
      case .edict(let path): try Edict.read(Files.text(of: path, encoding: "EUC-JP").text, into: writer)
      case .ding(let path): try Ding.read(Files.text(of: path, encoding: nil).text, into: writer)
      case .dictd(let stem):
        let path = Files.exists(stem + ".dict") ? stem + ".dict" : stem + ".dict.dz"
        imprint.credit = try Dictd.read(
          index: String(decoding: Files.bytes(of: stem + ".index"), as: UTF8.self),
          text: Archive.gunzip(Files.bytes(of: path), limit: InputLimits.dictionaryBytes, file: path),
          file: stem + ".index", into: writer)
      }
      try writer.finish(imprint, stamp: Self.stamp(of: volume.source))
      try Files.move(partial, to: volume.index)
    }
  }

  /// Imports a dictionary, replacing any imported one of the same name.
  package func add(
    _ file: DictionaryFile, from path: String, language: String?, progress: @escaping (Double) throws -> Void
  ) throws -> (imprint: DictionaryInfo, entries: Int) {
    try writing(in: folders.own) { partial in
      let writer = try IndexWriter(path: partial, source: path, progress: progress)
      var imprint = try file.read(into: writer)
      imprint.language = language ?? imprint.language
      imprint = try writer.finish(imprint)
      try Files.move(partial, to: "\(folders.own)/\(Path.safeName(imprint.name)).sqlite")
      return (imprint, writer.entryCount)
    }
  }

  /// Deletes the imported dictionary of this name, and returns whether there was one.
  package func remove(_ name: String) -> Bool {
    let found = volumes.first { $0.isImported && $0.imprint.name.caseFolded == name.caseFolded }
    if let found { Files.remove(found.index) }
    return found != nil
  }

  private func writing<Result>(in folder: String, _ body: (_ partial: String) throws -> Result) throws -> Result {
    try Files.makeFolder(folder)
    Files.makePrivate(folder, withContents: false)
    return try Files.locking(folder: folder) {
      let partial = "\(folder)/.partial"
      Files.remove(partial)
      defer {
        Files.remove(partial)
        // Indexing takes many times the memory that studying does, and the app goes on afterwards.
        _ = ThisProcess.shedMemory()
      }
      return try body(partial)
    }
  }

  /// Returns a dictd dictionary's sort order. Dictionaries that translate into English come first.
  private static func rank(_ name: String) -> Int {
    name.ends("-eng") ? 0 : name.begins("freedict") ? 1 : name == "wn" ? 2 : 3
  }

  private static func stamp(of source: InstalledDictionary.Source) -> String {
    let path: String
    switch source {
    case .imported: return ""
    case .edict(let own), .ding(let own): path = own
    case .dictd(let stem): path = stem + ".index"
    }
    let status = Files.status(of: path)
    return "\(readerVersion) \(status.size) \(status.modified)"
  }
}
