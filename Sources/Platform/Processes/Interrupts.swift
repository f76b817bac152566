internal import Libc

/// Runs `body` with Ctrl+C and requests to stop held back, so that it can look for them and stop at a safe point.
/// A signal that `body` does not act on is dropped, since the work is then complete.
package func holdingInterrupts<Result>(_ body: (_ isInterrupted: () -> Bool) throws -> Result) rethrows -> Result {
  let numbers = [SIGINT, SIGTERM, SIGHUP]
  var (held, before) = (sigset_t(), sigset_t())
  sigemptyset(&held)
  for number in numbers { sigaddset(&held, number) }
  sigprocmask(SIG_BLOCK, &held, &before)
  defer {
    // Ignoring a signal discards it if it is pending.
    for number in numbers { signal(number, signal(number, SIG_IGN)) }
    sigprocmask(SIG_SETMASK, &before, nil)
  }
  return try body {
    var pending = sigset_t()
    sigpending(&pending)
    return numbers.contains { sigismember(&pending, $0) == 1 }
  }
}
