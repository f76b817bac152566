import Canvas
import Gestures
import Platform

/// Waiting for input, for signals and for the terminal to take more output.
extension Terminal {
  /// What can end a wait.
  package enum Event {
    case input(InputEvent)
    case background(RGB)
    case resized
    case childEnded
    /// A signal asked kuchi to stop, or the terminal has gone, which counts as SIGHUP.
    case terminated(signal: Int32)
  }

  private static let writable: pollfd = pollfd(fd: STDOUT_FILENO, events: Int16(POLLOUT), revents: 0)

  private var readable: [pollfd] { [signals, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) } }

  /// Whether the terminal is keeping up. While it is not, frames are dropped rather than queued.
  package var acceptsOutput: Bool {
    var output = Self.writable
    return poll(&output, 1, 0) != 0
  }

  /// Sleeps until something happens, or until `deadline` on the clock that `now` reads.
  package func wait(until deadline: Double, orWritable: Bool, now: () -> Double) -> [Event] {
    var watched = readable
    if orWritable { watched.append(Self.writable) }
    let wakeTime = min(deadline, decoder.deadline ?? deadline)
    let seconds = (wakeTime - now()).clamped(to: 0...1_000_000)
    poll(&watched, nfds_t(watched.count), Int32((seconds * 1000).rounded(.up)))

    let hasSignals = watched[0].revents != 0
    let hasInput = watched[1].revents != 0
    var events = hasSignals ? takeSignals() : []
    var reports: [TerminalReport] = []
    if !hasInput {
      reports = decoder.flush(at: now())
    } else if let bytes = take(from: STDIN_FILENO) {
      reports = decoder.decode(bytes, at: now())
    } else {
      events.append(.terminated(signal: SIGHUP))
    }
    return reports.compactMap(event(for:)) + events
  }

  /// Sleeps for as long as it takes, and reads nothing.
  func waitForInputOrSignal() {
    var watched = readable
    poll(&watched, nfds_t(watched.count), -1)
  }

  private func takeSignals() -> [Event] {
    let numbers = take(from: signals) ?? []
    return numbers.compactMap { event(forSignal: Int32($0)) }
  }

  private func event(for report: TerminalReport) -> Event? {
    switch report {
    case .input(let input): return .input(input)
    case .background(let color): return .background(color)
    case .knowsPixels:
      knowsPixels = true
      measure()
      return nil
    }
  }

  private func event(forSignal number: Int32) -> Event? {
    switch number {
    case SIGALRM: return nil
    case SIGCHLD: return .childEnded
    case SIGTSTP: lend { _ = raise(SIGSTOP) }
    case SIGCONT: enter()
    case SIGWINCH: measure()
    default: return .terminated(signal: number)
    }
    return .resized
  }

  /// What can be read now; nil at the end of input.
  private func take(from descriptor: Int32) -> [UInt8]? {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16384) { buffer in
      let count = read(descriptor, buffer.baseAddress, buffer.count)
      if count < 0, errno == EAGAIN || errno == EINTR { return [] }
      return count > 0 ? Array(buffer[..<count]) : nil
    }
  }
}
