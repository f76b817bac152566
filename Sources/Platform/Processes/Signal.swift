internal import Libc

/// A signal that a session acts on.
package enum Signal: Equatable, Sendable {
  case alarm, childEnded, suspend, resume, windowChanged
  /// A request to end, with its number.
  case terminate(Int32)

  package static let hangUp: Int32 = SIGHUP

  package var endsSession: Bool { if case .terminate = self { true } else { false } }

  /// Decodes a byte from the descriptor that `TerminalDevice.watchSignals` gives.
  package init(number: UInt8) {
    self =
      switch Int32(number) {
      case SIGALRM: .alarm
      case SIGCHLD: .childEnded
      case SIGTSTP: .suspend
      case SIGCONT: .resume
      case SIGWINCH: .windowChanged
      default: .terminate(Int32(number))
      }
  }
}
