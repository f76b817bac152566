import Platform
import UnicodeText

/// The tmux that kuchi runs in. It is asked what lies outside it, since the outer terminal's own answers would be typed
/// into whichever pane is active. Nothing here waits for it, except leaving.
final class Tmux {
  private enum Request { case asking, granting }

  /// Seconds after which a terminal that has not yet given its name is asked about again.
  private static let retries: [Double] = [0.01, 0.03, 0.1, 0.3, 1]
  private static let answerTimeout: Double = 1
  private static let secondsBetweenChecks: Double = 5
  /// The size at which a new passthrough string is begun. tmux drops a string longer than a megabyte.
  private static let mostPassedBytes: Int = 200_000

  /// The id of this pane's image. It depends on the pane, since panes share the outer terminal's ids, and is at least
  /// 16, since it is also a colour and lower colours are written in another way.
  let imageID: UInt8
  /// What is known of the terminals outside tmux. Nil while cards must be drawn in cells.
  private(set) var outside: TmuxReport.Outside?
  private(set) var hasAnswered: Bool = false
  private let pane: String
  private let device: String?
  private var running: (request: Request, process: Coprocess, answer: [UInt8], deadline: Double)?
  private var nextLook: Double?
  private var retry: Int = 0
  private var lastLook: Double = 0
  /// Whether the running query is a routine check, made with no reason to think that anything has changed.
  private var isChecking: Bool = false
  private var report: TmuxReport = TmuxReport("")
  /// A shell that restores tmux's options when its input closes, which happens however kuchi ends.
  private var restorer: Coprocess?

  /// Returns nil outside tmux, and in a popup, which is not a pane.
  init?(environment: [String: String]) {
    guard let server = environment["TMUX"]?.nonEmpty, let pane = environment["TMUX_PANE"],
      let number = pane.after("%").flatMap({ UInt32($0) })
    else { return nil }
    (self.pane, device) = (pane, TerminalDevice.name)
    imageID = UInt8(16 + (Int(number) + Int(server.pieces(",")[safe: 1].flatMap { UInt32($0) } ?? 0)) % 240)
  }

  /// Wraps commands for the outer terminal. Those that share a string arrive together or not at all.
  static func passing(_ commands: [[UInt8]]) -> [UInt8] {
    let (opener, closer) = (Array("\u{1B}Ptmux;".utf8), Array("\u{1B}\\".utf8))
    var (bytes, start) = (opener, 0)
    for command in commands {
      if bytes.count - start > mostPassedBytes { (start, bytes) = (bytes.count, bytes + closer + opener) }
      bytes += command.split(separator: 0x1B, omittingEmptySubsequences: false).joined(separator: [0x1B, 0x1B])
    }
    return bytes + closer
  }

  var channel: Descriptor? { running?.process.channel }
  var deadline: Double? { running?.deadline ?? nextLook }
  var neighbours: (left: Bool, right: Bool) { report.neighbours }

  /// Queries tmux afresh, for when another terminal may have attached or the images may have been lost.
  func look(at time: Double) {
    (nextLook, retry, lastLook) = (time, 0, time)
    // If the query cannot be started, the next `advance` tries again and reports the failure.
    if running == nil, advance(to: time) { nextLook = time }
  }

  /// Queries tmux again on user input, at most every few seconds, since reloading its configuration can remove kuchi's
  /// hooks.
  func check(at time: Double) {
    guard hasAnswered, deadline == nil, time > lastLook + Self.secondsBetweenChecks else { return }
    look(at: time)
    isChecking = running != nil
  }

  /// Returns true when `outside` has been brought up to date, and the images must be sent again.
  func advance(to time: Double) -> Bool {
    guard let (request, process, _, deadline) = running else {
      guard let due = nextLook, time >= due else { return false }
      nextLook = nil
      return !start(.asking, TmuxReport.question(about: pane), at: time)
    }
    var bytes = process.channel.take()
    while let more = bytes, !more.isEmpty {
      running?.answer += more
      bytes = process.channel.take()
    }
    guard bytes == nil || time >= deadline, let answer = running.take()?.answer else { return false }
    if request == .asking {
      let before = exchange(&report, with: TmuxReport(String(decoding: answer, as: UTF8.self)))
      if exchange(&isChecking, with: false), report.hasSameTerminals(as: before) { return false }
      if report.awaitsName, nextLook == nil {
        (nextLook, retry) = (Self.retries[safe: retry].map { time + $0 }, retry + 1)
      }
      if report.outside != nil, report.device == device, restorer == nil { return !grant(at: time) }
    }
    (outside, hasAnswered) = (restorer == nil ? nil : report.outside, true)
    return true
  }

  /// Leaves tmux's options as they were.
  func leave() {
    if running?.request == .granting { running?.process.finish(within: Self.answerTimeout) }
    restorer?.finish(within: Self.answerTimeout)
    (running, restorer, nextLook, outside, hasAnswered, isChecking) = (nil, nil, nil, nil, false, false)
  }

  /// Lets this pane's images through, and has kuchi told when a terminal comes or goes. Before 3.4, tmux drops what a
  /// hidden pane sends, so there a change of window is told too.
  private func grant(at time: Double) -> Bool {
    let events =
      ["client-session-changed", "client-detached"] + (report.version.begins("3.3") ? ["session-window-changed"] : [])
    let hooks = events.map { "\($0)[\(ThisProcess.id)]" }
    let setting = ["set-option", "-pq", "-t", pane]
    let restoring =
      hooks.flatMap { ["set-hook", "-gu", $0, ";"] } + setting
      + (report.passthrough.map { [TmuxReport.option, $0] } ?? ["-u", TmuxReport.option])
    restorer = Coprocess(["/bin/sh", "-c", "trap '' HUP; read line; exec tmux \"$@\"", "kuchi"] + restoring)
    let signal = "run-shell -b 'kill -s WINCH \(ThisProcess.id) 2>/dev/null || true'"
    let granting =
      hooks.flatMap { ["set-hook", "-g", $0, signal, ";"] } + setting + [TmuxReport.option, "on", ";"] + setting
      + [TmuxReport.option, "all"]
    return start(.granting, restorer == nil ? [] : ["tmux"] + granting, at: time)
  }

  private func start(_ request: Request, _ arguments: [String], at time: Double) -> Bool {
    running = (arguments.isEmpty ? nil : Coprocess(arguments)).map { (request, $0, [], time + Self.answerTimeout) }
    if running == nil { (outside, hasAnswered) = (nil, true) }
    return running != nil
  }
}
