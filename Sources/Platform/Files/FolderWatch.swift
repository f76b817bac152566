internal import Libc

/// Tells when anything in some folders has been written, so that nothing need look at them meanwhile.
package final class FolderWatch {
  /// Can be read after a change in any of the folders.
  package let descriptor: Descriptor

  /// Nil where the system cannot watch folders.
  package init?(_ folders: [String]) {
    let number = kuchi_watch_open()
    guard number >= 0 else { return nil }
    descriptor = Descriptor(number, name: "the watch on the decks")
    for folder in folders { kuchi_watch_folder(number, folder) }
  }

  deinit { close(descriptor.number) }

  /// Whether there has been a change since the last call.
  package func takeChanges() -> Bool {
    var hasChanged = false
    while descriptor.take()?.isEmpty == false { hasChanged = true }
    return hasChanged
  }
}
