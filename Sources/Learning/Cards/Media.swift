import UnicodeText

/// A picture or a sound that a card refers to.
package struct Media: Hashable, Sendable {
  package enum Kind: Sendable { case picture, sound }

  private static let soundSuffixes: Set<String> = [
    "mp3", "wav", "ogg", "oga", "opus", "m4a", "aac", "flac", "spx", "mp4", "webm", "mov", "mkv", "3gp",
  ]

  /// The name as the deck writes it.
  package var name: String
  /// The folder that the name is relative to.
  package var folder: String

  package init(name: String, folder: String = "") {
    self.name = name
    self.folder = folder
  }

  package var kind: Kind {
    let suffix = name.pieces(".").last?.lowercased() ?? ""
    return Self.soundSuffixes.contains(suffix) ? .sound : .picture
  }
}
