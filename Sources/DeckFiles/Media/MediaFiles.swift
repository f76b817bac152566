import Content
import Learning
import Platform
import UnicodeText

/// Finds the pictures and sounds that cards name.
package enum MediaFiles {
  /// The hidden folder, beside a deck's file in the library, for media that lay outside the deck's own folder.
  package static let gatheredFolder: String = ".media"
  private static let drawnSuffixes: Set<String> = Set("png jpg jpeg jfif gif bmp webp svg tif tiff".words)

  /// Returns a picture's path and masks. Nil if it is missing, or if its masks cannot be read, since it would then give
  /// the answer away.
  package static func picture(_ media: Media) -> Picture? {
    let masks = media.overlay.map { locate($0).flatMap(MaskFile.masks(at:)) } ?? media.masks
    guard let path = locate(media), let masks else { return nil }
    return Picture(path: path, masks: masks)
  }

  /// The file's path, whether its name is composed, decomposed or percent-encoded. Nil if it is missing.
  package static func locate(_ media: Media) -> String? {
    guard !media.isOnWeb else { return nil }
    var names: [String] = []
    for name in [media.name, media.name.percentDecoded].flatMap({ [$0, $0.nfc, $0.nfd] })
    where !names.contains(where: { $0.utf8.elementsEqual(name.utf8) }) { names.append(name) }
    func isFile(_ path: String) -> Bool { Files.status(of: path).isRegular }
    if media.isFromPackage { return names.lazy.map { "\(media.folder)/\(Media.storedName($0))" }.first(where: isFile) }
    let paths = [gatheredPath(of: media)] + names.flatMap { places(of: $0, from: media.folder) }
    return paths.first(where: isFile) ?? Vault.file(named: names, from: media.folder)
  }

  /// Returns the text of a file that came with a package, such as a style sheet.
  static func text(named name: String, in folder: String) -> String? {
    (try? Files.bytes(of: "\(folder)/\(Media.storedName(name))", atMost: InputLimits.styleBytes)).map {
      String(decoding: $0, as: UTF8.self)
    }
  }

  /// Where an import puts a file that the card's own name for it would not lead to.
  package static func gatheredPath(of media: Media) -> String {
    "\(media.folder)/\(gatheredFolder)/\(Media.storedName(media.name))"
  }

  /// Returns a sound's path, or nil if the file is missing or holds no sound.
  package static func sound(_ media: Media) -> String? {
    locate(media).flatMap { MediaSignature.isSound(at: $0) ? $0 : nil }
  }

  /// The file, if it may be copied or packed with its card. `takesAll` allows pictures and sounds from anywhere.
  package static func pathIfCopyable(_ media: Media, within reach: Reach, takesAll: Bool = false) -> Result<
    String, CardFault
  > {
    guard let path = locate(media) else {
      return .failure(CardFault("the media file '\(media.name)' is missing; put it beside the deck"))
    }
    // Any file that came in a package may be exported again, such as a font.
    let isPackages =
      media.isFromPackage && Path.resolved(path) == "\(Path.resolved(media.folder))/\(Path.name(of: path))"
    guard (isPackages && reach.holds(path)) || MediaSignature.matches(fileAt: path) else {
      return .failure(
        CardFault("'\(media.name)' is not a picture or a sound, so it is never copied; take it off the card"))
    }
    guard reach.holds(path) || takesAll else {
      return .failure(
        CardFault("'\(media.name)' is outside its deck's folder, so it is left out; --all-media takes it too"))
    }
    return .success(path)
  }

  /// Returns the reasons why a card will look poor, including those of its media. The media of a package that has not
  /// been imported are inside it, and never count as missing.
  package static func shortcomings(of card: FlashCard) -> [Shortcoming] {
    guard card.challenge.hasDetails || !card.challenge.media.isEmpty else { return [] }
    return card.challenge.details.shortcomings
      + card.challenge.media.compactMap { media in
        if media.isOnWeb { return .pictureOnWeb }
        let isPacked = card.origin.format == .apkg
        if !isPacked, ([media] + [media.overlay].compactMap { $0 }).contains(where: { locate($0) == nil }) {
          return .missingMedia
        }
        return media.kind == .picture && !drawnSuffixes.contains(Path.suffix(of: media.name))
          ? .undrawablePicture : nil
      }
  }

  /// Returns the paths at which a named file may be. hashcards' `@/` is the root of its collection, which may be any
  /// folder above.
  private static func places(of name: String, from folder: String) -> [String] {
    if name.begins("/") { return [name] }
    guard let rooted = name.after("@/") else {
      return [folder, Path.folder(of: folder), folder + "/attachments"].map { "\($0)/\(name)" }
    }
    let folders = Vault.foldersUpward(of: folder)
    let root = folders.filter { Files.exists("\($0)/hashcards.db") }
    return (root + folders).map { "\($0)/\(rooted)" }
  }
}
