import Learning
import Platform
import SQLite
import UnicodeText

/// One of desktop Anki's profiles: a folder with a collection and its media. Nothing else in or beside it is read.
package struct AnkiProfile: Hashable, Sendable {
  private static let collectionName: String = "collection.anki2"
  private static let copyAttempts: Int = 20

  package let folder: String

  package init(folder: String) { self.folder = folder }

  package var name: String { Path.name(of: folder) }
  package var collection: String { "\(folder)/\(Self.collectionName)" }
  package var media: String { "\(folder)/collection.media" }

  /// Returns the profiles in the places where Anki keeps them. `ANKI_BASE` overrides all others, as it does for Anki.
  package static func all(environment: [String: String]) -> [AnkiProfile] {
    if let base = environment["ANKI_BASE"]?.nonEmpty { return all(at: base) }
    let home = environment["HOME"] ?? ""
    let bases = [
      (environment["XDG_DATA_HOME"]?.nonEmpty ?? "\(home)/.local/share") + "/Anki2",
      "\(home)/.var/app/net.ankiweb.Anki/data/Anki2", "\(home)/snap/anki-desktop/common",
      "\(home)/Library/Application Support/Anki2",
    ]
    return bases.flatMap(all).uniqued()
  }

  /// Returns the profiles at a path, which may be a collection, a profile, or a folder of profiles.
  package static func all(at path: String) -> [AnkiProfile] {
    let folder = Path.name(of: path) == collectionName ? Path.folder(of: path) : path
    let candidates =
      Files.exists("\(folder)/\(collectionName)")
      ? [folder] : Files.names(in: folder).sorted().map { "\(folder)/\($0)" }
    return candidates.map { AnkiProfile(folder: Path.resolved($0)) }.filter {
      Files.status(of: $0.collection).isRegular
    }
  }

  /// Copies the collection. If Anki has it open, the database and its write-ahead log are copied between two writes.
  package func copyCollection(to path: String, at now: Moment) throws {
    do { return try OpenProfile(self, at: now).database.copy(to: path) } catch is OpenProfile.Busy {} catch let error
      as SQLiteError where error.isDamage
    {
      throw OpenProfile.failure(error.message, in: collection)
    }
    let suffixes = ["", "-wal"]
    func stamps() -> [String] { suffixes.map { Files.status(of: collection + $0).stamp } }
    for _ in 0..<Self.copyAttempts {
      let before = stamps()
      for suffix in suffixes {
        Files.remove(path + suffix)
        if Files.exists(collection + suffix) { try? Files.copy(collection + suffix, to: path + suffix) }
      }
      if stamps() == before, Files.exists(path) {
        return try Database(path: path).execute("PRAGMA journal_mode = DELETE")
      }
      SystemClock.pause(milliseconds: 100)
    }
    throw Failure("Anki keeps writing to it; try again in a moment", file: collection)
  }
}
