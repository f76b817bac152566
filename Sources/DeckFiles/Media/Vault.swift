import Learning
import Platform
import Synchronization
import UnicodeText

/// An Obsidian vault, in which a note may name a file wherever that is kept.
enum Vault {
  private struct Listing {
    /// The vault's paths, by their case-folded file names.
    var paths: [String: [String]]
    var made: Double
  }

  /// A vault is listed again for a name that it lacked, but no sooner than this many seconds.
  static let secondsBetweenListings: Double = 5
  private static let listings: Mutex<[String: Listing]> = Mutex([:])

  /// A folder and those above it, nearest first.
  static func foldersUpward(of folder: String) -> [String] {
    Array(sequence(first: Path.resolved(folder)) { $0.begins("/") && $0 != "/" ? Path.folder(of: $0) : nil })
  }

  /// Finds a file as Obsidian does: by its path from the vault's root, or else the nearest file whose path ends with
  /// the name. `names` are spellings of one name.
  static func file(named names: [String], from folder: String, root given: String? = nil) -> String? {
    let folders = foldersUpward(of: folder)
    guard let top = folders.firstIndex(where: { $0 == given || Files.status(of: "\($0)/.obsidian").isFolder }) else {
      return nil
    }
    let root = folders[top]
    if let rooted = names.map({ "\(root)/\($0)" }).first(where: { Files.status(of: $0).isRegular }) { return rooted }
    let endings = names.map { "/" + $0.caseFolded }
    func choose(in listing: Listing) -> String? {
      let named = endings.flatMap { listing.paths[Path.name(of: $0)] ?? [] }
      let found = named.filter { endings.contains(where: $0.caseFolded.ends) && Files.status(of: $0).isRegular }
      return folders[...top].lazy.compactMap { folder in found.first { $0.begins(folder + "/") } }.first
    }
    return listings.withLock { listings in
      if let known = listings[root] {
        if let path = choose(in: known) { return path }
        guard SystemClock.uptime - known.made > secondsBetweenListings else { return nil }
      }
      let listing = Listing(
        paths: Dictionary(grouping: files(in: root)) { Path.name(of: $0).caseFolded }, made: SystemClock.uptime)
      listings[root] = listing
      return choose(in: listing)
    }
  }

  /// Returns the paths of a vault's files, the shallowest first.
  private static func files(in root: String) -> [String] {
    var files: [String] = []
    var folders = [root][...]
    var visited: Set<String> = []
    while let folder = folders.popFirst() {
      guard visited.insert(Path.resolved(folder)).inserted else { continue }
      for name in Files.names(in: folder).sorted() where !name.begins(".") && name != "node_modules" {
        let path = "\(folder)/\(name)"
        if Files.status(of: path).isFolder { folders.append(path) } else { files.append(path) }
      }
    }
    return files
  }
}
