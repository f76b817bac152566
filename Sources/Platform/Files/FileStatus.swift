internal import Libc

/// What is at a path, after following links.
package struct FileStatus: Sendable {
  package let exists: Bool
  package let isFolder: Bool
  package let isRegular: Bool
  package let size: Int
  /// When the file was last written, in nanoseconds since 1970.
  package let modified: Int
  package let inode: UInt64
  package let permissions: Int
  let changed: Int
  let linkCount: Int

  init(_ status: kuchi_file_status) {
    exists = status.exists
    isFolder = status.is_folder
    isRegular = status.is_regular
    size = Int(status.size)
    modified = Int(status.modified_ns)
    changed = Int(status.changed_ns)
    inode = status.inode
    permissions = Int(status.mode)
    linkCount = Int(status.links)
  }

  package var isPrivate: Bool { permissions & 0o077 == 0 }

  /// A text that changes whenever the file does.
  package var stamp: String { "\(size) \(modified) \(changed) \(inode)" }
}
