internal import Libc

/// Reading files, and making, moving and removing them.
package enum Files {
  package static func status(of path: String) -> FileStatus { FileStatus(kuchi_stat(path.systemName, true)) }

  package static func exists(_ path: String) -> Bool { kuchi_stat(path.systemName, true).exists }

  /// Whether anything has this name, even a link that leads nowhere.
  package static func isTaken(_ path: String) -> Bool { kuchi_stat(path.systemName, false).exists }

  package static func isWritable(_ path: String) -> Bool { access(path.systemName, W_OK) == 0 }

  package static func bytes(of path: String, atMost limit: Int = .max) throws(Failure) -> [UInt8] {
    guard let file = fopen(path.systemName, "rbe") else { throw .system("read it", file: path) }
    defer { fclose(file) }
    let size = min(status(of: path).size, limit)
    let bytes = [UInt8](unsafeUninitializedCapacity: size + 1) { buffer, count in
      count = buffer.baseAddress.map { Int(fread($0, 1, size, file)) } ?? 0
    }
    guard ferror(file) == 0 else { throw .system("read it", file: path) }
    return bytes
  }

  /// A file's text and the iconv name of its encoding, or nil unless it is UTF-8, or UTF-16 or UTF-32 with a byte-order mark.
  package static func text(of path: String) -> (text: String, encoding: String)? {
    guard let bytes = try? bytes(of: path) else { return nil }
    let mark = ByteOrderMark.starting(bytes)
    guard let mark, mark.family != "UTF-8" else {
      return String(validating: bytes.dropFirst(mark?.bytes.count ?? 0), as: UTF8.self).map { ($0, "UTF-8") }
    }
    let converted = try? transcode(bytes, from: mark.family, to: "UTF-8", file: path)
    return converted.map { (String(decoding: $0, as: UTF8.self), mark.family) }
  }

  /// A file's text and its encoding, which is `encoding` if that is given.
  package static func text(of path: String, encoding: String?) throws -> (text: String, encoding: String) {
    if let encoding {
      let converted = try transcode(bytes(of: path), from: encoding, to: "UTF-8", file: path)
      return (String(decoding: converted, as: UTF8.self), encoding)
    }
    guard let decoded = text(of: path) else {
      throw Failure(
        "is not UTF-8; name its encoding on the command line, such as --encoding WINDOWS-1252 or, for Japanese, CP932",
        file: path)
    }
    return decoded
  }

  /// The names in a folder, hidden ones included, in no order.
  package static func names(in folder: String) -> [String] {
    guard let stream = opendir(folder.systemName) else { return [] }
    defer { closedir(stream) }
    var names: [String] = []
    while let entry = readdir(stream), let start = MemoryLayout<dirent>.offset(of: \.d_name) {
      names.append(String(systemName: (UnsafeRawPointer(entry) + start).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }
  }

  package static func makeFolder(_ path: String) throws(Failure) {
    guard !status(of: path).isFolder else { return }
    if !exists(Path.folder(of: path)) { try makeFolder(Path.folder(of: path)) }
    guard mkdir(path.systemName, 0o777) == 0 || status(of: path).isFolder else {
      throw .system("create the folder", file: path)
    }
  }

  /// Makes a folder that only its owner can enter, under a name that nothing else has.
  package static func makeTemporaryFolder(in parent: String) throws(Failure) -> String {
    var template = Array("\(parent)/kuchi-XXXXXX".utf8CString)
    guard mkdtemp(&template) != nil else { throw .system("make a temporary folder there", file: parent) }
    return String(nulTerminated: template)
  }

  /// Removes a file, or a folder with all that it holds, if it is there.
  package static func remove(_ path: String) {
    if kuchi_stat(path.systemName, false).is_folder {
      for name in names(in: path) { remove("\(path)/\(name)") }
    }
    Libc.remove(path.systemName)
  }

  package static func move(_ path: String, to destination: String) throws(Failure) {
    guard rename(path.systemName, destination.systemName) == 0 else { throw .system("write it", file: destination) }
  }

  /// Moves a file or a folder. On another disk it is copied under a hidden name, so that it still appears all at once.
  package static func moveToAnyDisk(_ path: String, to destination: String) throws(Failure) {
    guard rename(path.systemName, destination.systemName) != 0 else { return }
    guard errno == EXDEV else { throw .system("write it", file: destination) }
    let arriving = "\(Path.folder(of: destination))/.kuchi-arriving"
    remove(arriving)
    defer { remove(arriving) }
    try copy(path, to: arriving)
    sync()
    try move(arriving, to: destination)
    remove(path)
  }

  /// Copies a file, or a folder with all that it holds, to a path where nothing is yet. A link inside a folder stays a link.
  package static func copy(_ path: String, to destination: String) throws(Failure) {
    try copyEntry(Path.resolved(path), to: destination)
  }

  private static func copyEntry(_ path: String, to destination: String) throws(Failure) {
    guard kuchi_copy_entry(path.systemName, destination.systemName) else {
      throw .system("write it", file: destination)
    }
    guard kuchi_stat(path.systemName, false).is_folder else { return }
    for name in names(in: path) { try copyEntry("\(path)/\(name)", to: "\(destination)/\(name)") }
  }

  /// Whether file locks can be trusted at a path. They cannot on a network's filesystem, or a virtual machine's share.
  package static func locksAreReliable(at path: String) -> Bool { kuchi_is_local(path.systemName) }

  package static func write(_ bytes: [UInt8], to path: String) throws { try OutputFile(path).write(bytes) }

  /// Takes away all access but the owner's. Links are left alone, since what they lead to is someone's own file.
  package static func makePrivate(_ path: String, withContents: Bool = true) {
    let status = FileStatus(kuchi_stat(path.systemName, false))
    guard status.isFolder || (status.isRegular && status.linkCount == 1) else { return }
    if !status.isPrivate { chmod(path.systemName, mode_t(status.permissions & ~0o077)) }
    guard status.isFolder, withContents else { return }
    for name in names(in: path) { makePrivate("\(path)/\(name)") }
  }

  /// Gives a file the present time, to the nanosecond.
  package static func touch(_ path: String) {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME, &now)
    utimensat(AT_FDCWD, path.systemName, [now, now], 0)
  }

  /// Runs `body` while no other kuchi holds the same folder.
  package static func locking<Result>(folder: String, _ body: () throws -> Result) rethrows -> Result {
    let descriptor = open(folder.systemName, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    flock(descriptor, LOCK_EX)
    return try body()
  }

  /// Runs `body` only if no kuchi holds the file or folder.
  package static func ifUnlocked(_ path: String, _ body: () -> Void) {
    let descriptor = open(path.systemName, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    defer { close(descriptor) }
    if flock(descriptor, LOCK_EX | LOCK_NB) == 0 { body() }
  }
}
