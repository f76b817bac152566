internal import Libc

/// A program that kuchi talks to through its standard input and output. It is stopped when this goes.
package final class Coprocess {
  /// The program's standard input and output. Reading and writing never wait.
  package let channel: Descriptor
  private var id: Int32?

  /// Nil if the program cannot be started.
  package init?(_ arguments: [String]) {
    let pointers: [UnsafeMutablePointer<CChar>?] = arguments.map { strdup($0) } + [nil]
    defer { for pointer in pointers { free(pointer) } }
    var number: Int32 = -1
    let id = kuchi_spawn_connected(pointers, &number)
    guard id >= 0 else { return nil }
    self.id = id
    channel = Descriptor(number, name: arguments[0])
  }

  deinit {
    stop()
    close(channel.number)
  }

  /// Closes the program's input, and waits for it to end. A program that takes longer is left running.
  package func finish(within seconds: Double) {
    shutdown(channel.number, Int32(SHUT_WR))
    let deadline = SystemClock.uptime + seconds
    while case let left = deadline - SystemClock.uptime, left > 0 {
      guard !Descriptor.wait(for: [channel], seconds: left).isEmpty, channel.take() == nil else { continue }
      stop()
      break
    }
    id = nil
  }

  /// Returns its exit status, if it had already ended by itself.
  @discardableResult
  package func stop() -> Int? {
    guard let id = id.take() else { return nil }
    kill(id, SIGKILL)
    var status: Int32 = 0
    while waitpid(id, &status, 0) < 0 && errno == EINTR {}
    return status & 0x7F == 0 ? Int(status >> 8) : nil
  }
}
