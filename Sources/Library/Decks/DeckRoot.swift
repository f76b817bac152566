import DeckFiles
import Learning
import Platform
import UnicodeText

/// An entry in the list of decks: a file, a folder or a built-in deck, from which one or more decks come.
struct DeckRoot {
  var name: String
  /// Nil for a built-in deck that has not been copied into the library.
  var path: String?
  var options: ReadingOptions = ReadingOptions()
  var builtIn: BuiltInDeck?
  var isRemoved: Bool = false
  var isInUse: Bool = true

  /// What the index and the history know it by.
  var identity: String { path ?? "built-in:\(name)" }
  var isMissing: Bool { path.map { !Files.exists($0) } == true }

  /// The paths that the settings remember, then what is in the library's folder, then the built-in decks.
  static func all(config: ConfigFile, home: Home) -> [DeckRoot] {
    var roots = config.sections.compactMap { name in
      config[ConfigFile.Note.path, name].map { DeckRoot(name: name, path: home.expanding($0)) }
    }
    for file in Files.names(in: home.decks).sorted()
    where !file.begins(".") && !file.ends("~") && !SyncFileName.matches(file) {
      let path = "\(home.decks)/\(file)"
      guard !roots.contains(where: { $0.path == path }) else { continue }
      let name = Self.name(for: path)
      roots.append(DeckRoot(name: roots.contains { $0.name == name } ? file.printable : name, path: path))
    }
    for deck in BuiltInDeck.all {
      if let copy = roots.firstIndex(where: { $0.name == deck.name }) {
        roots[copy].builtIn = deck
      } else {
        roots.append(
          DeckRoot(name: deck.name, builtIn: deck, isInUse: config[ConfigFile.Note.inUse, deck.name] == "yes"))
      }
    }
    for index in roots.indices {
      roots[index].options = config.readingOptions(in: roots[index].name)
      roots[index].isRemoved = config[ConfigFile.Note.removed, roots[index].name] == "yes"
    }
    return roots
  }

  static func name(for path: String) -> String {
    let name = Files.status(of: path).is_folder ? Path.name(of: path) : Path.stem(of: path)
    return name.printable.nfc.trimmed.nonEmpty ?? "deck"
  }

  var files: [String] {
    guard let path else { return [identity] }
    let status = Files.status(of: path)
    guard status.exists else { return [] }
    return status.is_folder ? DeckFolder.files(in: path) : [path]
  }

  /// The name of the deck that a file's cards belong to, unless the file names its own.
  func deckName(of file: String) -> String {
    guard let path, file != path else { return name }
    let levels = DeckFolder.levels(of: file, in: path).map(\.printable.nfc.trimmed)
    // A file named after its folder holds the folder's own cards.
    let isFoldersOwn = levels.last == ([name] + levels).dropLast().last
    return DeckName.joining([name] + levels.dropLast(isFoldersOwn ? 1 : 0))
  }

  /// A text that changes whenever reading the file again could give other cards.
  func signature(of file: String) -> String {
    let stamps = [file, "\(Path.folder(of: file))/\(NoteType.fileName)"].map(Files.stamp)
    let content = path == nil ? Digest.hex(builtIn?.text ?? "") : stamps.joined(separator: " ")
    return "\(DeckFile.parserVersion) \(content) \(name)"
  }

  /// Nil for a file in a folder that turns out not to be a deck.
  func read(_ file: String, scratch: String) throws -> DeckReading? {
    guard let path else { return try DeckFile.read(text: builtIn?.text ?? "", path: identity) }
    return try file == path
      ? DeckFile.read(file, options: options, scratch: scratch) : DeckFolder.read(member: file, options: options)
  }
}
