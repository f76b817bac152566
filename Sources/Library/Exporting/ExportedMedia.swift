import Content
import DeckFiles
import Learning
import Platform

/// The pictures and sounds that go out with an export. They come from several decks, and must share one folder.
struct ExportedMedia {
  private(set) var files: [(name: String, source: String)] = []
  /// A warning for each file that was left out, or was renamed so as not to replace another.
  private(set) var warnings: [Failure] = []
  /// The folder that the files go into. Nil if they go into a package.
  private let folder: String?
  private var names: [Media: String?] = [:]
  /// The source path of each exported file, by its lower-cased name, since some file systems ignore case.
  private var sources: [String: String] = [:]
  /// The reach of each deck file, cached by its path.
  private var reaches: [String: Reach] = [:]
  private let catalog: CatalogSnapshot
  private let takesAll: Bool

  init(catalog: CatalogSnapshot, takesAll: Bool, folder: String? = nil) {
    (self.catalog, self.takesAll, self.folder) = (catalog, takesAll, folder)
  }

  /// The name that a card's file goes out under; nil if it is missing, or may not go.
  mutating func name(for media: Media, in file: String, line: Int? = nil) -> String? {
    if let known = names[media] { return known }
    var name: String?
    let reach = reaches[file] ?? catalog.reach(ofFile: file)
    reaches[file] = reach
    switch MediaFiles.pathIfCopyable(media, within: reach, takesAll: takesAll) {
    case .success(let source): name = include(source)
    case .failure(let fault) where MediaFiles.locate(media) != nil:
      warnings.append(Failure(fault.message, file: file, line: line))
    case .failure: break
    }
    names[media] = .some(name)
    return name
  }

  /// Adds a file to the export, and returns its name there: its own, with a digest added if another file has that.
  private mutating func include(_ source: String) -> String {
    var name = Path.safeName(Path.name(of: source).nfc)
    func marked(_ digest: String) -> String { "\(Path.stem(of: name))-\(digest.prefix(8)).\(Path.suffix(of: name))" }
    if let known = sources[name.lowercased()], known != source { name = marked(Digest.hex(source)) }
    let taken = name
    while let folder, Files.isTaken("\(folder)/\(name)"), let bytes = try? Files.bytes(of: source),
      bytes != (try? Files.bytes(of: "\(folder)/\(name)"))
    {
      name = marked(bytes.withUnsafeBufferPointer(Digest.hex))
    }
    guard sources.updateValue(source, forKey: name.lowercased()) == nil else { return name }
    files.append((name, source))
    if let folder, name != taken {
      warnings.append(
        Failure("was there already, and is kept; the card's file is '\(name)'", file: "\(folder)/\(taken)"))
    }
    return name
  }
}
