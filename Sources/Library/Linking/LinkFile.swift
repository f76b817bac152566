import Anki
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Which Anki profile is linked, and how it stood at the last exchange. A library is linked for as long as it has this
/// file. Whoever finds it changed opens the replica again.
struct LinkFile: Equatable {
  var profile: AnkiProfile
  /// The folder in the library that holds the profile's notes.
  var folderName: String
  var rolloverHour: Int = 4
  /// A digest of the decks and their options.
  var options: Int = 0
  /// A random id of this machine among those that write to the same cards. It is 0 until the first exchange.
  var writer: Int = 0
  /// When an edit last lost to one of Anki's, in milliseconds.
  var lastClash: Int = 0
  var unsent: Int = 0
  var lastSync: Int = 0

  init(profile: AnkiProfile, folderName: String) { (self.profile, self.folderName) = (profile, folderName) }

  init?(at path: String) {
    guard Files.exists(path), let bytes = try? Files.bytes(of: path),
      let json = try? JSON(parsing: String(decoding: bytes, as: UTF8.self)),
      let profile = json["profile"]?.text, let folder = json["folder"]?.text
    else { return nil }
    self.init(profile: AnkiProfile(folder: profile), folderName: Path.safeName(folder))
    func number(_ key: String) -> Int { json[key]?.integer ?? 0 }
    rolloverHour = (json["rollover"]?.integer ?? 4).clamped(to: 0...23)
    (options, writer) = (number("options"), number("writer"))
    (lastClash, unsent, lastSync) = (number("last_clash"), number("unsent"), number("last_sync"))
  }

  func folder(in home: Home) -> String { "\(home.decks)/\(folderName)" }

  mutating func read(_ open: OpenProfile) throws {
    (rolloverHour, options) = (open.collection.rolloverHour, try open.optionsDigest() & 0xFFFF_FFFF_FFFF)
    (unsent, lastSync) = (try open.unsentAnswers, open.stamp.lastSync)
  }

  func write(to path: String) throws {
    let json = JSON([
      "profile": .text(profile.folder), "folder": .text(folderName), "rollover": .integer(rolloverHour),
      "options": .integer(options), "writer": .integer(writer), "unsent": .integer(unsent),
      "last_sync": .integer(lastSync), "last_clash": .integer(lastClash),
    ])
    try Files.replace(path, with: Array((json.encoded + "\n").utf8))
  }
}
