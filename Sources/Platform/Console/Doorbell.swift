internal import Libc

/// A pipe with which one thread wakes another that is waiting on descriptors.
package final class Doorbell: Sendable {
  /// Can be read once the bell has rung.
  package let descriptor: Descriptor
  private let button: Descriptor

  package init?() {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { return nil }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    (descriptor, button) = (Descriptor(ends[0], name: "a pipe"), Descriptor(ends[1], name: "a pipe"))
  }

  deinit { for end in [descriptor, button] { close(end.number) } }

  package func ring() { button.send("!") }
}
