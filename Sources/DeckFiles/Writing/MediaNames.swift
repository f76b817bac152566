import Platform
import UnicodeText

/// Names for media that comes from several decks and must share one folder.
package struct MediaNames {
  /// By lower-cased name, since some file systems ignore case.
  private var sources: [String: String] = [:]

  package init() {}

  /// The file's own name, unless another file has it, and whether this is the first time it is asked for.
  package mutating func name(for source: String) -> (name: String, isNew: Bool) {
    var name = Path.safeName(Path.name(of: source).nfc)
    if let known = sources[name.lowercased()], known != source {
      name = "\(Path.stem(of: name))-\(Digest.hex(source).prefix(8)).\(Path.suffix(of: name))"
    }
    let isNew = sources.updateValue(source, forKey: name.lowercased()) == nil
    return (name, isNew)
  }
}
