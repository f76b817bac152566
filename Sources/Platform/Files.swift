#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Reading and safely replacing files.
package enum Files {
  package static func status(of path: String) -> kuchi_file_status { kuchi_stat(path) }

  package static func exists(_ path: String) -> Bool { kuchi_stat(path).exists }

  /// A text that changes whenever the file does.
  package static func stamp(of path: String) -> String {
    let status = kuchi_stat(path)
    return "\(status.size) \(status.modified_ns) \(status.changed_ns) \(status.inode)"
  }

  package static func bytes(of path: String, atMost limit: Int = .max) throws(Failure) -> [UInt8] {
    guard let file = fopen(path, "rbe") else { throw .system("read it", file: path) }
    defer { fclose(file) }
    let size = min(Int(status(of: path).size), limit)
    let bytes = [UInt8](unsafeUninitializedCapacity: size + 1) { buffer, count in
      count = buffer.baseAddress.map { Int(fread($0, 1, size, file)) } ?? 0
    }
    guard ferror(file) == 0 else { throw .system("read it", file: path) }
    return bytes
  }

  /// A file's text and the iconv name of its encoding, or nil unless it is UTF-8, or UTF-16 with a byte-order mark.
  package static func text(of path: String) -> (text: String, encoding: String)? {
    var encoding = String.Encoding.utf8
    guard let text = try? String(contentsOfFile: path, usedEncoding: &encoding) else { return nil }
    return (text, encoding == .utf8 ? "UTF-8" : "UTF-16")
  }

  /// The names in a folder, hidden ones included, in no order.
  package static func names(in folder: String) -> [String] {
    exists(folder) ? (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? [] : []
  }

  package static func makeFolder(_ path: String) throws(Failure) {
    guard !status(of: path).is_folder else { return }
    if !exists(Path.folder(of: path)) { try makeFolder(Path.folder(of: path)) }
    guard mkdir(path, 0o777) == 0 || status(of: path).is_folder else { throw .system("create the folder", file: path) }
  }

  /// Removes a file, or a folder with all that it holds, if it is there.
  package static func remove(_ path: String) {
    try? FileManager.default.removeItem(atPath: path)
  }

  package static func move(_ path: String, to destination: String) throws(Failure) {
    guard rename(path, destination) == 0 else { throw .system("write it", file: destination) }
  }

  /// Replaces a file so that a reader, or a crash, sees all of the old content or all of the new.
  package static func replace(_ path: String, with bytes: [UInt8]) throws {
    try replace(path) { temporary in try write(bytes, to: temporary) }
  }

  /// The same, for content that `fill` writes to the temporary path it is given. Links and permissions are kept.
  package static func replace(_ path: String, fill: (String) throws -> Void) throws {
    let target = Path.resolved(path)
    let old = status(of: target)
    guard !old.exists || access(target, W_OK) == 0 else { throw Failure.system("write it", file: path) }
    guard !old.exists || old.is_regular else { throw Failure("is not a plain file; name another", file: path) }
    let temporary = "\(Path.folder(of: target))/.kuchi-\(getpid()).tmp"
    defer { unlink(temporary) }
    do {
      try fill(temporary)
      if old.exists { chmod(temporary, mode_t(old.mode)) }
      try flush(temporary)
    } catch let failure as Failure where failure.file == temporary {
      throw Failure(failure.message, file: path)
    }
    try move(temporary, to: target)
  }

  package static func write(_ bytes: [UInt8], to path: String) throws(Failure) {
    let file = try OutputFile(path)
    try file.write(bytes)
  }

  /// Waits until a file is on the disk.
  private static func flush(_ path: String) throws(Failure) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    guard descriptor >= 0, fsync(descriptor) == 0 else { throw .system("write it", file: path) }
  }

  /// Runs `body` while no other kuchi holds the same folder.
  package static func locking<Result>(folder: String, _ body: () throws -> Result) rethrows -> Result {
    let descriptor = open(folder, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    flock(descriptor, LOCK_EX)
    return try body()
  }
}

/// A file being written from its start, closed when it is released.
package final class OutputFile {
  private let descriptor: Int32
  private let path: String

  package init(_ path: String) throws(Failure) {
    self.path = path
    descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw .system("write it", file: path) }
  }

  deinit { close(descriptor) }

  package func write(_ bytes: [UInt8]) throws(Failure) {
    guard writeAll(bytes, to: descriptor) else { throw .system("write it", file: path) }
  }
}

/// Writes every byte, through short writes and interruptions.
@discardableResult
package func writeAll(_ bytes: [UInt8], to descriptor: Int32) -> Bool {
  var rest = bytes[...]
  while !rest.isEmpty {
    let written = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    guard written >= 0 || errno == EINTR else { return false }
    rest = rest.dropFirst(max(written, 0))
  }
  return true
}
