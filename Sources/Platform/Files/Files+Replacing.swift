internal import Libc

/// Replacing a file so that a reader, or a crash, sees all of the old content or all of the new.
extension Files {
  private static let temporaryPrefix: String = ".kuchi-"
  private static let mostOpen: Int = 200
  /// What covers the old end of a file that is overwritten with less, until that end is cut off.
  package static let padding: UInt8 = 0x0A

  package static func replace(_ path: String, with bytes: [UInt8]) throws {
    try replace(path) { temporary in try write(bytes, to: temporary) }
  }

  /// Replaces a file with what `fill` writes to the temporary path it is given. The file keeps its links of both kinds, its
  /// permissions, its owner and its extended attributes.
  package static func replace(_ path: String, fill: (String) throws -> Void) throws {
    try Replacement(of: path, fill: fill).commit()
  }

  /// Replaces several files as nearly at once as can be. `check` has the last look at each, and may call it off.
  package static func replace(all files: [(path: String, bytes: [UInt8])], check: (String) throws -> Void) throws {
    for start in stride(from: 0, to: files.count, by: mostOpen) {
      let batch = files[start...].prefix(mostOpen)
      let replacements = try batch.map { file in try Replacement(of: file.path) { try write(file.bytes, to: $0) } }
      for file in batch { try check(file.path) }
      for replacement in replacements { try replacement.commit() }
    }
  }

  /// A file's next content, which is on the disk beside it.
  private final class Replacement {
    private let path: String
    private let target: String
    private let temporary: OutputFile
    private var canRename: Bool = true

    init(of path: String, fill: (String) throws -> Void) throws {
      (self.path, target) = (path, Path.resolved(path))
      let (old, folder) = (status(of: target), Path.folder(of: target))
      guard !old.exists || isWritable(target) else { throw Failure.system("write it", file: path) }
      guard !old.exists || old.isRegular else { throw Failure("is not a plain file; name another", file: path) }
      temporary = try blaming(path) { try lockedTemporary(in: folder) }
      // Nobody may read the new content who could not read the old.
      if old.exists { chmod(temporary.path.systemName, mode_t(old.permissions | 0o600)) }
      try blaming(path) {
        try fill(temporary.path)
        canRename =
          !old.exists || (old.linkCount == 1 && kuchi_copy_metadata(target.systemName, temporary.path.systemName))
        try temporary.flush()
      }
    }

    deinit { unlink(temporary.path.systemName) }

    func commit() throws {
      try blaming(path) {
        try canRename ? move(temporary.path, to: target) : overwrite(target, with: bytes(of: temporary.path))
      }
    }
  }

  /// A failure names the file that was meant, and not the temporary one.
  private static func blaming<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
    do { return try body() } catch let failure as Failure
      where failure.file.map({ isTemporary(Path.name(of: $0)) }) == true
    {
      throw Failure(failure.message, file: path)
    }
  }

  /// Removes the temporary files that a kuchi left in a folder when it was killed.
  package static func tidy(_ folder: String) {
    for name in names(in: folder) where isTemporary(name) {
      ifUnlocked("\(folder)/\(name)") { unlink("\(folder)/\(name)") }
    }
  }

  private static func isTemporary(_ name: String) -> Bool {
    name.hasPrefix(temporaryPrefix) && (name.hasSuffix(".tmp") || name.hasSuffix(".tmp-journal"))
  }

  /// The lock tells `tidy` that the file is in use.
  private static func lockedTemporary(in folder: String) throws -> OutputFile {
    while true {
      let file = try OutputFile(
        "\(folder)/\(temporaryPrefix)\(UInt32.random(in: 0 ... .max)).tmp", flags: O_CREAT | O_EXCL)
      flock(file.descriptor.number, LOCK_EX)
      // Another kuchi may have removed the file before it was locked.
      if exists(file.path) { return file }
    }
  }

  /// Rewrites a file in place, where a new file cannot stand in for it. Only the bytes from the first change on are written, so adding to
  /// the end puts nothing at risk, and they are put back if that fails.
  private static func overwrite(_ path: String, with new: [UInt8]) throws {
    let old = try bytes(of: path)
    let start = zip(old, new).prefix { $0 == $1 }.count { _ in true }
    let file = try OutputFile(path, flags: 0)
    do {
      try file.overwrite(with: new, from: start)
    } catch {
      try? file.overwrite(with: old, from: start)
      throw error
    }
  }
}
