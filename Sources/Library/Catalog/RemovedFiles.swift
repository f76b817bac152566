import JSONCoding
import Platform

/// The files of decks that were taken off the list. The settings forget them, but they are still someone's decks.
/// Each path is kept as a JSON string, on a line of its own.
struct RemovedFiles {
  let home: Home

  /// Whether a file is one of the removed ones. Compares the files and not their paths, since a link may give a file
  /// another name.
  func contains(_ path: String) -> Bool {
    let status = Files.status(of: path)
    return status.exists && paths.contains { Files.status(of: $0).stamp == status.stamp }
  }

  func add(_ added: [String]) throws {
    guard !added.isEmpty else { return }
    try Files.locking(folder: home.data) {
      let lines = Set(paths + added).filter(Files.exists).sorted().map { JSON.text($0).encoded + "\n" }
      try Files.replace(home.removedFiles, with: Array(lines.joined().utf8))
      Files.makePrivate(home.removedFiles)
    }
  }

  private var paths: [String] {
    (Files.text(of: home.removedFiles)?.text.lines ?? []).compactMap { try? JSON(parsing: $0).text }
  }
}
