import Content
import DeckFiles
import Learning
import Platform
import UnicodeText

/// All that a file or a folder in the library holds, for telling whether replacing it would lose anything.
struct CopyContents {
  private let path: String
  /// Each file's path after `path`, in order. For a lone file, this is one empty string.
  private let files: [String]

  init(at path: String) {
    func files(below suffix: String, depth: Int) -> [String] {
      let status = Files.status(of: path + suffix)
      guard status.isFolder, depth < InputLimits.nesting else { return status.isRegular ? [suffix] : [] }
      // A hidden file that a desktop has left is never replaced, and is no edit.
      let names = Files.names(in: path + suffix).filter { !$0.begins(".") || $0 == MediaFiles.gatheredFolder }
      return names.sorted().flatMap { files(below: "\(suffix)/\($0)", depth: depth + 1) }
    }
    self.path = path
    self.files = files(below: "", depth: 0)
  }

  /// A digest of all the files' paths and contents.
  var digest: String {
    get throws {
      Digest.hex(try files.map { try $0 + Files.bytes(of: path + $0).withUnsafeBufferPointer(Digest.hex) }.joined())
    }
  }

  /// Whether each file that `other` would replace is the same there, or is text whose every line is there.
  func isContained(in other: String) throws -> Bool {
    try files.filter { Files.exists(other + $0) }.allSatisfy { file in
      if try Files.bytes(of: path + file) == Files.bytes(of: other + file) { return true }
      guard let old = Self.lines(of: path + file), let new = Self.lines(of: other + file) else { return false }
      return new.isSuperset(of: old)
    }
  }

  private static func lines(of file: String) -> Set<String>? {
    Files.text(of: file).map { Set(($0.text.after("\u{FEFF}") ?? $0.text).lines.map(\.trimmed)).subtracting([""]) }
  }
}
