import Platform

/// The library's folder during an import: which names and places are taken, those just installed included.
struct LibraryShelf {
  private let home: Home
  private let shelves: Shelves
  private var takenNames: Set<String>
  private var namesByPath: [String: String] = [:]
  /// The copies that imports have made, by the digest of the path that each came from.
  private var copiesByOrigin: [String: [String]] = [:]

  init(_ catalog: CatalogSnapshot, home: Home) {
    (self.home, shelves) = (home, catalog.shelves)
    takenNames = Set(catalog.sources.map(\.name))
    for source in catalog.sources where source.path.map(shelves.has) == true {
      namesByPath[source.identity] = source.name
      let origin = catalog.config[StateKey.imported, source.name]?.cut(at: " ")?.after
      if let origin { copiesByOrigin[origin, default: []].append(source.identity) }
    }
  }

  func name(ofDeckAt path: String) -> String? { namesByPath[path] }

  /// Where the deck with this file name is, or would be made.
  func place(of name: String) -> String { shelves.place(of: name) }

  func copies(ofOrigin digest: String) -> [String] { copiesByOrigin[digest] ?? [] }

  /// Returns a name like `wanted` that no other deck has, and whose place holds nothing. `own` may be used although it
  /// is listed.
  func freeName(like wanted: String, own: String? = nil, place: (String) -> String) -> String {
    DeckSource.unusedName(like: Path.safeName(wanted)) {
      ($0 == own || !takenNames.contains($0)) && !Files.isTaken(place($0))
    }
  }

  /// Moves what was staged into place, and notes it.
  mutating func install(_ staged: String, at destination: String, name: String, origin: String? = nil) throws {
    home.makePrivate(deck: staged)
    try Files.makeFolder(Path.folder(of: destination))
    try Self.move(staged, to: destination)
    takenNames.insert(name)
    namesByPath[destination] = name
    if let origin { copiesByOrigin[origin, default: []].append(destination) }
  }

  /// Moves a file or a new folder in one go. Into a folder that exists, it moves each file on its own.
  private static func move(_ staged: String, to destination: String) throws {
    let status = Files.status(of: staged)
    if status.isFolder, Files.exists(destination) {
      for name in Files.names(in: staged).sorted() { try move("\(staged)/\(name)", to: "\(destination)/\(name)") }
    } else {
      try Files.moveToAnyDisk(staged, to: destination)
    }
  }
}
