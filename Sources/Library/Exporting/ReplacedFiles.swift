import Content
import Learning
import Platform
import UnicodeText

/// Keeps a copy of a file that an export is about to replace, unless the file is an earlier export that nothing has
/// changed since.
struct ReplacedFiles {
  private static let rememberedExports: Int = 100

  private let home: Home
  private let entry: StateEntry

  init(home: Home, entry: StateEntry) {
    (self.home, self.entry) = (home, entry)
  }

  /// The digests of the latest exports' stamps.
  private var exports: [String] { entry.text?.words ?? [] }

  /// Returns the path of the copy, if one was needed.
  func keepCopy(of path: String, at now: Moment) throws -> String? {
    let status = Files.status(of: path)
    guard status.isRegular, status.size > 0, !exports.contains(Self.digest(of: path)) else { return nil }
    let copy = "\(home.backups)/replaced-\(now.milliseconds)-\(Path.name(of: path).suffix(60))"
    try Files.makeFolder(home.backups)
    try Files.copy(path, to: copy)
    Files.makePrivate(copy)
    return copy
  }

  /// If this cannot be stored, the next export only keeps a copy that it need not.
  func noteExport(at path: String) {
    let digests = (exports + [Self.digest(of: path)]).suffix(Self.rememberedExports).joined(separator: " ")
    try? entry.set(to: digests)
  }

  private static func digest(of path: String) -> String { String(Digest.hex(Files.status(of: path).stamp).prefix(16)) }
}
