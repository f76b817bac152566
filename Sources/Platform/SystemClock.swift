internal import Libc

/// The system's clocks and its time zone.
package enum SystemClock {
  package static var unixMilliseconds: Int {
    var time = timespec()
    clock_gettime(CLOCK_REALTIME, &time)
    return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
  }

  /// Seconds on a clock that never jumps.
  package static var uptime: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  /// Returns how many seconds the local time zone is ahead of UTC at a given time.
  package static func utcOffset(at unixSeconds: Int) -> Int {
    var time = unixSeconds
    var parts = tm()
    localtime_r(&time, &parts)
    return parts.tm_gmtoff
  }

  /// Raises `Signal.alarm` at a time on the wall clock, which, unlike a timeout, keeps running while a laptop sleeps.
  package static func wake(at unixSeconds: Int) { kuchi_wake_at(Int64(unixSeconds)) }

  package static func pause(milliseconds: Int) { usleep(UInt32(milliseconds) * 1000) }
}
