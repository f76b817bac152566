internal import Libc
import Synchronization

/// Work on a second thread. Only `Sendable` values go in and come out, so the compiler checks it for races.
/// The thread never outlives the task.
package final class BackgroundTask<Value: Sendable> {
  private final class Outcome: Sendable {
    let result: Mutex<Result<Value, any Error>?> = Mutex(nil)
  }

  private let outcome: Outcome = Outcome()
  private let job: Job
  private var thread: OpaquePointer?

  /// Where no thread is to be had, the work is done before this returns.
  package convenience init(_ work: @escaping @Sendable () throws -> Value) {
    self.init(starting: work)
    if thread == nil { job.run() }
  }

  /// Nil where no thread is to be had.
  package convenience init?(onlyOnThread work: @escaping @Sendable () throws -> Value) {
    self.init(starting: work)
    if thread == nil { return nil }
  }

  private init(starting work: @escaping @Sendable () throws -> Value) {
    job = Job { [outcome] in
      let result = Result(catching: work)
      outcome.result.withLock { $0 = result }
    }
    thread = job.start()
  }

  deinit { kuchi_join_thread(thread) }

  package var isFinished: Bool { outcome.result.withLock { $0 != nil } }

  /// Waits for the work to end.
  package func value() throws -> Value {
    kuchi_join_thread(thread.take())
    guard let result = outcome.result.withLock({ $0 }) else { preconditionFailure("a thread ended without a result") }
    return try result.get()
  }
}

/// A closure that a C function can be pointed at. Its task keeps it alive.
private final class Job: Sendable {
  let run: @Sendable () -> Void

  init(run: @escaping @Sendable () -> Void) { self.run = run }

  func start() -> OpaquePointer? {
    kuchi_start_thread(
      { $0.map(Unmanaged<Job>.fromOpaque)?.takeUnretainedValue().run() }, Unmanaged.passUnretained(self).toOpaque())
  }
}
