internal import Libc

/// Another program, started from a list of arguments so that no shell reads a user's text.
package struct ChildProcess {
  private let id: Int32

  /// Starts the program, or returns nil if it is not installed. A detached one cannot touch the terminal.
  package init?(_ arguments: [String], detached: Bool) { self.init(arguments) { kuchi_spawn($0, detached) } }

  /// Starts a detached program, with a text on its standard input.
  package init?(_ arguments: [String], input: String) { self.init(arguments) { kuchi_spawn_fed($0, input) } }

  private init?(_ arguments: [String], spawn: ([UnsafeMutablePointer<CChar>?]) -> Int32) {
    let pointers: [UnsafeMutablePointer<CChar>?] = arguments.map { strdup($0.systemName) } + [nil]
    defer { for pointer in pointers { free(pointer) } }
    id = spawn(pointers)
    if id < 0 { return nil }
  }

  /// Waits for the end, and says whether it was a success.
  package func wait() -> Bool {
    var status: Int32 = 0
    while waitpid(id, &status, 0) < 0 && errno == EINTR {}
    return status == 0
  }

  /// Whether it succeeded, or nil while it runs.
  package func poll() -> Bool? {
    var status: Int32 = 0
    return waitpid(id, &status, WNOHANG) == 0 ? nil : status == 0
  }

  /// Stops a detached program, and every program that it has started.
  package func stop() { kill(-id, SIGTERM) }

  /// The program that opens a file in the desktop's viewer.
  package static var opener: String { String(cString: kuchi_opener()) }
}
