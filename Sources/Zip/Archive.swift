import CArchive
import Platform
import UnicodeText

/// Reads a zip or tar file, or a compressed stream, one entry at a time.
package final class Archive {
  package static let zipMagic: [UInt8] = [UInt8(ascii: "P"), UInt8(ascii: "K"), 3, 4]
  private static let blockSize: Int = 1 << 16
  /// Switches to a UTF-8 locale, once. libarchive gives names in the locale's encoding, and omits any that the encoding
  /// cannot represent.
  private static let locale: Void = TerminalDevice.useUTF8()

  private let handle: OpaquePointer? = archive_read_new()
  private let path: String
  private var buffer: [UInt8] = Array(repeating: 0, count: Archive.blockSize)
  private var declaredSize: Int = 0

  package init(zip path: String) throws {
    self.path = path
    _ = Self.locale
    // Only the seekable reader uses the directory at the end, and so notices a download that was cut short.
    archive_read_support_format_zip_seekable(handle)
    guard archive_read_open_filename(handle, path.systemName, Self.blockSize) == ARCHIVE_OK else { throw damage }
  }

  package init(tar path: String) throws {
    self.path = path
    _ = Self.locale
    for support in [
      archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
      archive_read_support_filter_zstd, archive_read_support_format_tar,
    ] { _ = support(handle) }
    guard archive_read_open_filename(handle, path.systemName, Self.blockSize) == ARCHIVE_OK else { throw damage }
  }

  private init(stream bytes: UnsafeRawBufferPointer, through filter: (OpaquePointer?) -> Int32, path: String) throws {
    self.path = path
    _ = filter(handle)
    archive_read_support_format_raw(handle)
    archive_read_support_format_empty(handle)
    guard archive_read_open_memory(handle, bytes.baseAddress, bytes.count) == ARCHIVE_OK else { throw damage }
  }

  deinit { archive_read_free(handle) }

  package static func names(in path: String) throws -> [String] {
    let archive = try Archive(zip: path)
    var names: [String] = []
    while let name = try archive.next() { names.append(name) }
    return names
  }

  /// Decompresses gzip data. Bytes that are not in gzip's format come back as they are.
  package static func gunzip(_ bytes: [UInt8], limit: Int, file: String) throws -> [UInt8] {
    try bytes.withUnsafeBytes { packed in
      let stream = try Archive(stream: packed, through: archive_read_support_filter_gzip, path: file)
      return try stream.next() == nil ? [] : stream.bytes(limit: limit)
    }
  }

  /// Moves to the next entry, and gives its name.
  package func next() throws -> String? {
    var entry: OpaquePointer?
    let status = archive_read_next_header(handle, &entry)
    if status == ARCHIVE_EOF { return nil }
    guard status == ARCHIVE_OK || status == ARCHIVE_WARN else { throw damage }
    declaredSize = Int(archive_entry_size(entry))
    return archive_entry_pathname(entry).map { String(cString: $0) } ?? ""
  }

  /// Hands the current entry to `sink` in pieces, through zstd if it `isCompressed`. Returns its size.
  @discardableResult
  package func read(limit: Int, isCompressed: Bool = false, sink: ([UInt8]) throws -> Void) throws -> Int {
    if isCompressed {
      return try bytes(limit: limit).withUnsafeBytes { packed in
        let stream = try Archive(stream: packed, through: archive_read_support_filter_zstd, path: path)
        return try stream.next() == nil ? 0 : stream.read(limit: limit, sink: sink)
      }
    }
    var total = 0
    while max(total, declaredSize) <= limit {
      let count = archive_read_data(handle, &buffer, buffer.count)
      guard count >= 0 else { throw damage }
      if count == 0 { return total }
      try sink(Array(buffer[..<count]))
      total += count
    }
    throw Failure("unpacks to more than the limit of \(byteSize(limit)); split it", file: path)
  }

  package func bytes(limit: Int, isCompressed: Bool = false) throws -> [UInt8] {
    var bytes: [UInt8] = []
    try read(limit: limit, isCompressed: isCompressed) { bytes += $0 }
    return bytes
  }

  private var damage: Failure {
    let cause = archive_error_string(handle).map { " (\(String(cString: $0).trimmed))" } ?? ""
    return Failure("is damaged or cut short\(cause); download or export it again", file: path)
  }
}
