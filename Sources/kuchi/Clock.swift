import Learning
import Platform

/// The only place where time and the time zone are read.
enum Clock {
  static var now: Moment {
    var time = timespec()
    clock_gettime(CLOCK_REALTIME, &time)
    return Moment(milliseconds: time.tv_sec * 1000 + time.tv_nsec / 1_000_000, utcOffset: utcOffset(at: time.tv_sec))
  }

  /// Seconds on a clock that never jumps.
  static var uptime: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  /// From the C library, since FoundationEssentials alone takes every zone for GMT.
  static func utcOffset(at unixSeconds: Int) -> Int {
    var time = unixSeconds
    var parts = tm()
    localtime_r(&time, &parts)
    return parts.tm_gmtoff
  }
}

extension SeededRandom {
  /// Seeded by the system, which like the clock only this target may ask.
  static var unpredictable: SeededRandom { SeededRandom(seed: .random(in: .min ... .max)) }
}
