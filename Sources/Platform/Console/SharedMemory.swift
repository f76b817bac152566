internal import Libc

/// Hands bytes to the terminal without sending them. A terminal removes each object that it reads.
package enum SharedMemory {
  private static let folder: String = "/dev/shm"

  /// The new object's name; nil if there is no room.
  package static func share(_ bytes: UnsafeRawBufferPointer) -> String? {
    kuchi_share(bytes.baseAddress, bytes.count).map { String(cString: $0) }
  }

  package static func isUnread(_ name: String) -> Bool { kuchi_is_shared(name) }

  /// Removes those that the terminal has not.
  package static func removeAll() { kuchi_unshare_all() }

  /// Removes those of any kuchi that was killed outright.
  package static func removeOrphans() {
    for name in Files.names(in: folder) {
      let parts = name.split(separator: "-")
      guard parts.count == 3, parts[0] == "kuchi", let owner = Int32(parts[1]), owner > 0 else { continue }
      if kill(owner, 0) != 0, errno == ESRCH { shm_unlink("/" + name) }
    }
  }
}
