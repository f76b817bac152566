import Content
import JSONCoding
import Learning
import Platform
import SQLite
import UnicodeText
import Zip

/// An `.apkg` or `.colpkg` file, in any of its three containers.
package struct AnkiPackage {
  /// The database's possible names, newest first. The newer containers also hold an old database, whose one note asks
  /// the user to update Anki.
  private static let collectionNames: [String] = ["collection.anki21b", "collection.anki21", "collection.anki2"]

  package let path: String
  private let collection: AnkiCollection
  package let logSource: AnkiLog.Source
  private let isCompressed: Bool
  /// The names of the media files, by the names of their entries in the zip file.
  private let mediaNames: [String: String]
  private let typesByID: [Int: NoteType]

  package var noteTypes: [NoteType] { typesByID.values.sorted { $0.id < $1.id } }

  /// Opens a package, and unpacks its database into `folder`. The log can be read only for as long as that is kept.
  package init(path: String, unpackingInto folder: String) throws {
    self.path = path
    guard try Files.bytes(of: path, atMost: 4) == Archive.zipMagic else {
      throw Failure("is not an Anki package, or is damaged; download or export it again", file: path)
    }
    guard let entry = Self.collectionNames.first(where: try Archive.names(in: path).contains) else {
      throw Failure("holds no Anki collection; export it again", file: path)
    }
    isCompressed = entry == Self.collectionNames[0]

    let unpacked = "\(folder)/collection"
    logSource = AnkiLog.Source(file: unpacked, packagePath: path, isFromProfile: false)
    var mediaIndex: [UInt8] = []
    let archive = try Archive(zip: path)
    while let name = try archive.next() {
      if name == "media" {
        mediaIndex = try archive.bytes(limit: InputLimits.fileBytes, isCompressed: isCompressed)
      } else if name == entry {
        let output = try OutputFile(unpacked)
        try archive.read(limit: InputLimits.collectionBytes, isCompressed: isCompressed) { try output.write($0) }
      }
    }
    mediaNames = try Self.mediaNames(in: mediaIndex, isProtobuf: isCompressed, path: path)
    collection = try AnkiCollection(file: unpacked, packagePath: path)
    typesByID = try collection.blamingPackage(collection.noteTypes)
  }

  /// Opens a copy of a profile's collection, whose media stay where they are. Its flags come as events, and not as
  /// tags.
  package init(collection copy: String, named path: String) throws {
    (self.path, isCompressed, mediaNames) = (path, false, [:])
    logSource = AnkiLog.Source(file: copy, packagePath: path, isFromProfile: true)
    collection = try AnkiCollection(file: copy, packagePath: path)
    typesByID = try collection.blamingPackage(collection.noteTypes)
  }

  package func notes() throws -> [AnkiNote] {
    try collection.blamingPackage { try collection.notes(of: typesByID, includesFlags: !logSource.isFromProfile) }
  }

  /// Returns the decks' options, or none if the package has no reviews: a shared deck's presets are its author's, and
  /// not the learner's.
  package func deckOptions() throws -> [DeckOptions] {
    try collection.blamingPackage {
      try collection.database.integer("SELECT 1 FROM revlog WHERE ease > 0 LIMIT 1") == nil
        ? [] : DeckOptions.all(in: collection)
    }
  }

  /// Writes the media into a folder under names that cannot leave it, and returns how many files there were.
  package func extractMedia(to folder: String, progress: (Double) throws -> Void) throws -> Int {
    let archive = try Archive(zip: path)
    var count = 0
    var bytes = 0
    while let entry = try archive.next() {
      guard let name = mediaNames[entry] else { continue }
      try Files.makeFolder(folder)
      let output = try OutputFile("\(folder)/\(Media.storedName(name.nfc))")
      bytes += try archive.read(limit: InputLimits.mediaFileBytes, isCompressed: isCompressed) { try output.write($0) }
      guard bytes <= InputLimits.mediaBytes else {
        let limit = byteSize(InputLimits.mediaBytes)
        throw Failure("its media is over the limit of \(limit); export it in parts", file: path)
      }
      count += 1
      try progress(Double(count) / Double(mediaNames.count))
    }
    return count
  }

  /// Returns a media file as text, such as a style sheet. Nil if it is missing, or too large for a style sheet.
  package func text(ofMedia name: String) -> String? {
    guard let entry = mediaNames.first(where: { $0.value == name })?.key, let archive = try? Archive(zip: path) else {
      return nil
    }
    while let next = try? archive.next() {
      guard next == entry else { continue }
      return (try? archive.bytes(limit: InputLimits.styleBytes, isCompressed: isCompressed)).map {
        String(decoding: $0, as: UTF8.self)
      }
    }
    return nil
  }

  private static func mediaNames(in index: [UInt8], isProtobuf: Bool, path: String) throws -> [String: String] {
    if isProtobuf {
      return Dictionary(uniqueKeysWithValues: Protobuf(index).messages(1).enumerated().map { (String($0), $1.text(1)) })
    }
    guard !index.isEmpty else { return [:] }
    let members = try JSON(parsing: String(decoding: index, as: UTF8.self), file: path).members
    return Dictionary(members.map { ($0, $1.text ?? "") }) { first, _ in first }
  }
}
