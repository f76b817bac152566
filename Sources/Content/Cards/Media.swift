import Platform
import UnicodeText

/// A picture or a sound that a card refers to.
package struct Media: Hashable, Sendable {
  package enum Kind: Sendable { case picture, sound }

  private static let soundSuffixes: Set<String> = [
    "mp3", "wav", "ogg", "oga", "opus", "m4a", "aac", "flac", "spx", "mp4", "webm", "mov", "mkv", "3gp", "aif", "aiff",
    "amr", "wma", "avi", "mpg", "mpeg", "ogv", "flv", "m4v",
  ]

  package static let pictureSuffixes: Set<String> = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "avif", "tif", "tiff", "heic",
  ]

  /// The name as the deck writes it.
  package var name: String
  /// The folder that the name is relative to.
  package var folder: String
  /// Whether the file came in an Anki package, whose cards reach only the package's own media.
  package var isFromPackage: Bool
  package var masks: [Mask] = []
  /// The name of an SVG file that holds the picture's masks, as Image Occlusion Enhanced keeps them.
  package var maskFile: String?
  /// Where the file was found. Set only for a card that is being shown.
  package private(set) var path: String?

  package init(name: String, folder: String = "", isFromPackage: Bool = false) {
    self.name = name
    self.folder = folder
    self.isFromPackage = isFromPackage
  }

  /// Returns the name under which an import keeps a file. An unsafe name is replaced by its digest, so that it stays
  /// unique.
  package static func storedName(_ name: String) -> String {
    if Path.safeName(name).utf8.elementsEqual(name.utf8) { return name }
    let ending = Path.safeName(String(name.suffix(20)))
    return "\(Digest.hex(name).prefix(8)).\(Path.suffix(of: ending))"
  }

  /// Whether a text ends as the name of a picture or a sound does.
  package static func hasKnownSuffix(_ text: String) -> Bool {
    guard text.includes("."), case let suffix = Media(name: text).suffix else { return false }
    return soundSuffixes.contains(suffix) || pictureSuffixes.contains(suffix)
  }

  package var kind: Kind { Self.soundSuffixes.contains(suffix) ? .sound : .picture }
  package var isMasked: Bool { !masks.isEmpty || maskFile != nil }
  package var isOnWeb: Bool { ["http://", "https://"].contains(where: name.prefix(8).lowercased().begins) }

  package var picture: Picture? { path.map { Picture(path: $0, masks: masks) } }

  package func found(as picture: Picture?) -> Media {
    var found = self
    (found.path, found.masks) = (picture?.path, picture?.masks ?? masks)
    return found
  }

  /// The file that `maskFile` names.
  package var overlay: Media? { maskFile.map { Media(name: $0, folder: folder, isFromPackage: isFromPackage) } }

  private var suffix: String { (isOnWeb ? name.pieces("?")[0] : name).pieces(".").last?.lowercased() ?? "" }
}
