import Platform
import Synchronization

/// A thread that stands in for the run loop when that has been busy for a moment. It draws the `BusyLine`, and reads
/// the input for a request to cancel. Between `begin` and `end`, nothing else may use the terminal.
final class BusyWatcher {
  /// What the two threads share. The watcher touches the terminal only while it holds the lock and `busy` is set.
  private struct State {
    var busy: (since: Double, line: BusyLine)?
    var hasDrawn: Bool = false
    var wasAskedToCancel: Bool = false
    /// The input that the watcher has read, which belongs to the run loop, in the pieces that it came in.
    var input: [[UInt8]] = []
    var isInputClosed: Bool = false
    /// Whether the watcher is waiting for the bell alone.
    var isAsleep: Bool = false
    var isStopping: Bool = false
  }

  private final class Shared: Sendable {
    let state: Mutex<State> = Mutex(State())
  }

  /// How long work may hold the screen before the line appears, in seconds.
  private static let patience: Double = 0.07
  private static let redrawInterval: Double = 0.05

  private let shared: Shared = Shared()
  private let bell: Doorbell
  private let work: LongWork
  private let thread: BackgroundTask<Void>

  /// Nil if the system has no pipe or thread to spare.
  init?(_ work: LongWork, now: @escaping @Sendable () -> Double) {
    guard let bell = Doorbell(),
      let thread = BackgroundTask(onlyOnThread: { [shared] in Self.watch(shared, bell: bell, work: work, now: now) })
    else { return nil }
    (self.bell, self.work, self.thread) = (bell, work, thread)
  }

  deinit {
    shared.state.withLock { $0.isStopping = true }
    bell.ring()
  }

  /// Starts the clock, unless it is running. The bell is rung only if the watcher has no wake-up coming anyway, so a
  /// drag's frames cost no system call.
  func begin(at time: Double, line: BusyLine) {
    let mustRing = shared.state.withLock {
      guard $0.busy == nil else { return false }
      ($0.busy, $0.wasAskedToCancel) = ((time, line), false)
      work.reset()
      return exchange(&$0.isAsleep, with: false)
    }
    if mustRing { bell.ring() }
  }

  /// Takes the terminal back. Returns whether the line was drawn, and the input that came meanwhile.
  func end() -> (hasDrawn: Bool, input: [[UInt8]]) {
    shared.state.withLock {
      $0.busy = nil
      return (exchange(&$0.hasDrawn, with: false), exchange(&$0.input, with: []))
    }
  }

  private static func watch(_ shared: Shared, bell: Doorbell, work: LongWork, now: () -> Double) {
    var hasInput = false
    while true {
      let (isStopping, pause, readsInput) = shared.state.withLock { state in
        if hasInput { takeInput(into: &state, for: work) }
        let pause = draw(&state, work.status, at: now())
        state.isAsleep = pause == nil
        return (state.isStopping, pause, state.hasDrawn && !state.isInputClosed)
      }
      guard !isStopping else { return }
      let ready = Descriptor.wait(for: [bell.descriptor] + (readsInput ? [.input] : []), seconds: pause)
      if ready.contains(bell.descriptor) { _ = bell.descriptor.take() }
      hasInput = ready.contains(.input)
    }
  }

  /// Draws the line if it is due. Returns how long to wait before looking again, or nil if there is no work.
  private static func draw(_ state: inout State, _ status: LongWork.Status, at time: Double) -> Double? {
    guard let (since, line) = state.busy else { return nil }
    guard time >= since + patience else { return since + patience - time }
    if Descriptor.output.isWritable {
      Descriptor.output.send(
        line.drawing(line.text(for: status, seconds: time - since, isRefused: state.wasAskedToCancel)))
    }
    state.hasDrawn = true
    return redrawInterval
  }

  private static func takeInput(into state: inout State, for work: LongWork) {
    // Unless the line is still up, the run loop may have taken the input, and reading would block.
    guard state.hasDrawn, let line = state.busy?.line else { return }
    guard let bytes = Descriptor.input.take() else {
      state.isInputClosed = true
      return
    }
    state.input.append(bytes)
    guard line.isCancelling(bytes) else { return }
    work.cancel()
    state.wasAskedToCancel = true
  }
}
