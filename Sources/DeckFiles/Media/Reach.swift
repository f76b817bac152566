import Platform

/// The part of the disk that a deck may take files from and write to. A deck can come from anyone, and can name any
/// file or hold a link to it.
package struct Reach {
  /// The files that mark the top folder of a vault, and then those that mark the top of a repository.
  private static let marks: [[String]] = [[".obsidian", "logseq/config.edn", "hashcards.db"], [".git"]]
  package static let everywhere: Reach = Reach(roots: [""])

  private var roots: [String]
  /// Where a note may be looked for by its name alone. Nil for a lone file, whose folder may be all that its user has.
  private(set) var searchedRoot: String?

  private init(roots: [String]) { self.roots = roots }

  /// Covers the deck's folder, and the vault or repository that it is in, unless that contains `userFolder`.
  package init(ofDeckAt path: String, userFolder: String) {
    let own = Files.status(of: path).isFolder ? Path.resolved(path) : Path.folder(of: Path.resolved(path))
    let tooWide = Vault.foldersUpward(of: userFolder)
    let folders = Vault.foldersUpward(of: own).prefix { !tooWide.contains($0) }
    let tops = Self.marks.compactMap { marks in folders.first { top in marks.contains { Files.exists("\(top)/\($0)") } }
    }
    roots = tops + [own]
    searchedRoot = tops.first ?? (Files.status(of: path).isFolder ? own : nil)
  }

  package func including(_ folder: String) -> Reach { Reach(roots: roots + [Path.resolved(folder)]) }

  /// Whether a path is within reach, once its symbolic links are resolved.
  package func holds(_ path: String) -> Bool {
    let real = Path.resolved(path)
    return roots.contains { Path.relative(real, to: $0) != nil }
  }

  package func checkWriting(_ path: String) throws {
    guard !holds(path) else { return }
    throw Failure(
      "leads out of its deck's folder, to \(Path.resolved(path)), so it is not changed; name that file itself instead",
      file: path)
  }
}
