import Synchronization

/// How far the main thread has got with work that holds up the screen, and whether the learner has cancelled it.
/// The thread that works and the thread that watches the terminal share one of these.
package final class LongWork: Sendable {
  package struct Cancelled: Error, CustomStringConvertible {
    package let description: String = "Cancelled."
  }

  package enum Extent: Equatable, Sendable {
    case unknown
    case fraction(Double)
    case cards(Int)
  }

  package struct Status: Equatable, Sendable {
    /// What is being done, such as "Importing". Nil for work that cannot be cancelled.
    package var title: String?
    package var extent: Extent

    package init(title: String? = nil, extent: Extent = .unknown) { (self.title, self.extent) = (title, extent) }
  }

  private struct State {
    var status: Status = Status()
    var stopsAtCheckpoints: Bool = false
    var isCancelled: Bool = false
  }

  private let state: Mutex<State> = Mutex(State())

  package init() {}

  package var status: Status { state.withLock { $0.status } }

  /// Runs work that is safe to abandon at any `checkpoint` inside it.
  package func cancellable<Result>(_ title: String, _ body: () throws -> Result) rethrows -> Result {
    try within(State(status: Status(title: title), stopsAtCheckpoints: true), body)
  }

  /// Runs work that can be abandoned only where it reports the fraction done, which it does through `progress`.
  package func reporting<Result>(
    _ title: String, _ body: (_ progress: @escaping (Double) throws -> Void) throws -> Result
  )
    rethrows -> Result
  {
    try within(State(status: Status(title: title))) {
      try body { [self] fraction in
        let isCancelled = state.withLock {
          $0.status.extent = .fraction(fraction)
          return $0.isCancelled
        }
        if isCancelled { throw Cancelled() }
      }
    }
  }

  /// Notes how many cards have been dealt with. Inside cancelled work it throws, and so does every later checkpoint.
  package func checkpoint(cards: Int? = nil) throws(Cancelled) {
    let mustStop = state.withLock {
      if let cards, $0.stopsAtCheckpoints || $0.status.title == nil { $0.status.extent = .cards(cards) }
      return $0.stopsAtCheckpoints && $0.isCancelled
    }
    if mustStop { throw Cancelled() }
  }

  /// Asks the work in progress to stop, and returns false if it is of a kind that cannot.
  @discardableResult
  package func cancel() -> Bool {
    state.withLock {
      $0.isCancelled = $0.status.title != nil
      return $0.isCancelled
    }
  }

  /// Forgets how far the last work got.
  package func reset() { state.withLock { $0.status.extent = .unknown } }

  private func within<Result>(_ inner: State, _ body: () throws -> Result) rethrows -> Result {
    let outer = state.withLock { exchange(&$0, with: inner) }
    defer { state.withLock { $0 = outer } }
    return try body()
  }
}
