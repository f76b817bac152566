/// Keeps images from being sent faster than the terminal takes them. Each frame with new pixels ends in a question,
/// and the answers show how far the terminal has got.
struct Pacer {
  private static let mostUnanswered: Int = 2
  /// Seconds of silence after which the terminal's answers are no longer waited for.
  private static let answerTimeout: Double = 1
  /// Seconds per frame, averaged over recent frames, above which motion looks broken.
  private static let slowFrame: Double = 0.09
  private static let window: Int = 5
  /// The least seconds between frames that the terminal will not acknowledge.
  private static let unacknowledgedFrameGap: Double = 1 / 15
  /// Seconds for which a terminal counts as slow, before full motion is tried again.
  private static let slowPeriod: Double = 120

  /// When each unanswered frame was sent, and whether it was part of a motion.
  private var unanswered: [(time: Double, isMoving: Bool)] = []
  /// The number of frames that were given up on, whose answers may still come.
  private var overdue: Int = 0
  private var lastAnswer: Double = 0
  private var recent: [Double] = []
  private var slowSince: Double?
  private var pauseEnd: Double?

  var isSlow: Bool { slowSince != nil }
  var isBehind: Bool { answerDeadline != nil || pauseEnd != nil }
  var isIdle: Bool { unanswered.isEmpty && overdue == 0 }
  var expectsAnswer: Bool { !unanswered.isEmpty }
  /// When `advance` would stop waiting.
  var deadline: Double? { pauseEnd ?? answerDeadline }

  private var answerDeadline: Double? {
    unanswered.count >= Self.mostUnanswered ? max(unanswered[0].time, lastAnswer) + Self.answerTimeout : nil
  }

  /// Records a frame that could not end in a question, and holds the next one back for a fixed time.
  mutating func didSendBlindly(at time: Double) { pauseEnd = time + Self.unacknowledgedFrameGap }

  mutating func didSend(at time: Double, isMoving: Bool) {
    if overdue > 0 { overdue += 1 } else { unanswered.append((time, isMoving)) }
  }

  mutating func didAnswer(at time: Double) {
    defer { lastAnswer = time }
    if overdue > 0 { overdue -= 1 }
    guard let frame = unanswered.first else { return }
    unanswered.removeFirst()
    guard frame.isMoving else { return }
    recent = recent.suffix(Self.window - 1) + [time - max(frame.time, lastAnswer)]
    // The longest frame is left out, so that a single delay does not make the terminal count as slow.
    let usual = recent.sorted().dropLast()
    if recent.count == Self.window, usual.reduce(0, +) / Double(usual.count) > Self.slowFrame { slowSince = time }
  }

  /// Stops expecting answers, for when they will go to another program.
  mutating func forgetUnanswered() { (unanswered, overdue) = ([], 0) }

  mutating func advance(to time: Double, isMoving: Bool) {
    if let pauseEnd, time >= pauseEnd { self.pauseEnd = nil }
    if let answerDeadline, time >= answerDeadline {
      overdue = exchange(&unanswered, with: []).count
      slowSince = time
    } else if let since = slowSince, time > since + Self.slowPeriod, isIdle, !isMoving {
      (slowSince, recent) = (nil, [])
    }
  }
}
