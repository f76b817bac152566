import Anki
import Content
import DeckFiles
import Platform
import UnicodeText

/// What the index stores with a file, to tell whether reading the file again could give other cards.
///
/// The text is the parser's version, the file's stamp, the stamp of the note types beside it, and the source's name and
/// media folder. A built-in deck has a digest in place of the stamps. Each embedded file adds a line with its path and
/// a line with its stamp. Earlier releases also began with the version and the file's stamp.
struct FileSignature: Equatable {
  /// The signature of a file of which only the first cards are indexed.
  static let opening: FileSignature = FileSignature(stored: "opening")
  private static let wordsInStamp: Int = 4

  let stored: String

  init(stored: String) { self.stored = stored }

  /// Signs a file as the disk has it now.
  init(of file: String, in source: DeckSource) {
    let stamps = [file, "\(Path.folder(of: file))/\(TextImport.typesFile)"].lazy.map { Files.status(of: $0).stamp }
    let content = source.kind == .builtIn ? Digest.hex(source.builtIn?.text ?? "") : stamps.joined(separator: " ")
    stored = "\(DeckFile.parserVersion) \(content) \(source.name)\(source.mediaFolder ?? "")"
  }

  /// A signature of the same bytes that is never current, so that the next scan reads the file again.
  var provisional: FileSignature { FileSignature(stored: stored + " looked at") }

  /// Returns the signature with the files that its file embeds, as the disk has them now.
  func embedding(_ files: [String]) -> FileSignature {
    FileSignature(stored: stored + files.map { "\n\($0)\n\(Files.status(of: $0).stamp)" }.joined())
  }

  /// Whether the file, and each that it embeds, would be read as it was when it was signed.
  func isCurrent(for file: String, in source: DeckSource) -> Bool {
    self == FileSignature(of: file, in: source).embedding(embeddedFiles)
  }

  /// Whether the file's own bytes are the same under both signatures, whichever versions of the parser read them.
  func isOfSameBytes(as other: FileSignature) -> Bool { fileStamp == other.fileStamp }

  private var fileStamp: [String] { Array(stored.words.dropFirst().prefix(Self.wordsInStamp)) }
  private var embeddedFiles: [String] { stored.pieces("\n").enumerated().filter { $0.offset % 2 == 1 }.map(\.element) }
}
