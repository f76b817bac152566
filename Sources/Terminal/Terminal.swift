import Canvas
import Gestures
import Platform

/// The user's terminal while kuchi has it: its modes, its input and its signals.
package final class Terminal {
  package enum Event {
    case input(InputEvent)
    case background(RGB)
    case resized
    case childEnded
    /// A signal asked kuchi to stop, or the terminal has gone, which counts as SIGHUP.
    case terminated(signal: Int32)
  }

  private static let mouseOff: String = "\u{1B}[?1016l\u{1B}[?1006l\u{1B}[?1002l"
  private static let modesOff: String = mouseOff + "\u{1B}[?1004l\u{1B}[?2004l"

  private let screen: CursesScreen
  private let signals: Int32
  private let asksQuestions: Bool
  private var decoder: InputDecoder = InputDecoder()
  private var (usesMouse, knowsPixels, isTaken, hasAsked): (Bool, Bool, Bool, Bool) = (false, false, false, false)
  private var needsPaint: Bool = true
  package private(set) var bounds: Rect = Rect(width: 80, height: 24)

  package var depth: ColorDepth { screen.depth }

  package static var isPresent: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 }

  package init(environment: [String: String]) throws {
    signals = kuchi_watch_signals(Self.modesOff + "\u{1B}[m\u{1B}[?25h\u{1B}[?1049l")
    guard signals >= 0 else { throw Failure.system("set it up", file: "the terminal") }
    screen = try CursesScreen(environment: environment)
    // The Linux console prints the questions instead of answering them.
    asksQuestions = environment["TERM"]?.hasPrefix("linux") != true
    enter()
  }

  /// Gives the terminal back as it was found.
  package func leave() {
    guard isTaken else { return }
    send(Self.modesOff)
    screen.leave()
    kuchi_set_screen_taken(false)
    (isTaken, usesMouse) = (false, false)
    // Mouse reports that are already on their way must not land in the shell.
    tcflush(STDIN_FILENO, TCIFLUSH)
  }

  /// Lends the terminal to another program for the length of `body`.
  package func lend<Result>(_ body: () -> Result) -> Result {
    leave()
    defer { enter() }
    // Ctrl+C and Ctrl+Z there are meant for the job as a whole, or for that program alone.
    let (interrupt, stop) = (signal(SIGINT, SIG_IGN), signal(SIGTSTP, SIG_DFL))
    defer {
      signal(SIGINT, interrupt)
      signal(SIGTSTP, stop)
    }
    return body()
  }

  /// Stops, as Ctrl+Z does, until the shell resumes kuchi. The whole job stops, since `make` may be part of it.
  package func suspend() {
    lend {
      guard getsid(0) == getpgrp() else {
        _ = kill(0, SIGTSTP)
        return
      }
      // There is no shell to go back to, or to resume kuchi.
      send("kuchi is paused. Press Enter to go on.\n")
      var watched = [signals, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      poll(&watched, 2, -1)
      tcflush(STDIN_FILENO, TCIFLUSH)
    }
  }

  /// Forgets what is on the screen, so that the next frame paints all of it.
  package func repaint() {
    screen.enter()
    needsPaint = true
  }

  package func show(_ grid: Grid, hasChanged: Bool, caret: (column: Int, row: Int)?, usesMouse: Bool) {
    if usesMouse != self.usesMouse {
      self.usesMouse = usesMouse
      send(usesMouse ? "\u{1B}[?1002h\u{1B}[?1006h" : Self.mouseOff)
      decoder.pixelsPerCell = nil
      measure()
    }
    guard exchange(&needsPaint, with: false) || hasChanged || caret != nil || screen.isCaretShown else { return }
    screen.show(grid, caret: caret)
    // Asked after the first frame, which never waits for the answers.
    if asksQuestions, !hasAsked { send("\u{1B}]11;?\u{1B}\\\u{1B}[?1016$p\u{1B}[c") }
    hasAsked = true
  }

  package func ring() { send("\u{07}") }

  /// Whether the terminal is keeping up. While it is not, frames are dropped rather than queued.
  package var acceptsOutput: Bool {
    var output = pollfd(fd: STDOUT_FILENO, events: Int16(POLLOUT), revents: 0)
    return poll(&output, 1, 0) != 0
  }

  /// Sleeps until something happens, or until `deadline` on the clock that `now` reads.
  package func wait(until deadline: Double, orWritable: Bool, now: () -> Double) -> [Event] {
    var watched = [signals, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    if orWritable { watched.append(pollfd(fd: STDOUT_FILENO, events: Int16(POLLOUT), revents: 0)) }
    let seconds = (min(deadline, decoder.deadline ?? deadline) - now()).clamped(to: 0...1_000_000)
    poll(&watched, nfds_t(watched.count), Int32((seconds * 1000).rounded(.up)))

    var events = (watched[0].revents == 0 ? [] : take(from: signals) ?? []).compactMap { event(forSignal: Int32($0)) }
    var reports: [TerminalReport] = []
    if watched[1].revents == 0 {
      reports = decoder.flush(at: now())
    } else if let bytes = take(from: STDIN_FILENO) {
      reports = decoder.decode(bytes, at: now())
    } else {
      events.append(.terminated(signal: SIGHUP))
    }
    return reports.compactMap(event(for:)) + events
  }

  private func enter() {
    kuchi_set_screen_taken(true)
    isTaken = true
    repaint()
    send("\u{1B}[?1004h\u{1B}[?2004h")
    measure()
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

  /// Reads the window's size, and with it the size of a cell, which reports in pixels depend on.
  private func measure() {
    let size = kuchi_measure_window()
    guard size.columns > 0, size.rows > 0 else { return }
    bounds = Rect(width: min(Int(size.columns), 2000), height: min(Int(size.rows), 1000))
    let cell = (x: Double(size.pixel_width / size.columns), y: Double(size.pixel_height / size.rows))
    guard knowsPixels, usesMouse, cell.x > 0, cell.y > 0 else { return }
    if decoder.pixelsPerCell == nil { send("\u{1B}[?1016h") }
    decoder.pixelsPerCell = cell
  }

  /// What can be read now; nil at the end of input.
  private func take(from descriptor: Int32) -> [UInt8]? {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16384) { buffer in
      let count = read(descriptor, buffer.baseAddress, buffer.count)
      if count < 0, errno == EAGAIN || errno == EINTR { return [] }
      return count > 0 ? Array(buffer[..<count]) : nil
    }
  }

  private func send(_ text: String) { writeAll(Array(text.utf8), to: STDOUT_FILENO) }
}
