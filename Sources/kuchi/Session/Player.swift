import Platform
import Screens
import UnicodeText

/// Sound, speech and the desktop's viewer, each in a program of its own that nothing waits for.
/// Every method returns what went wrong, if anything.
final class Player {
  /// mpv, with the options that make it play a file once, show nothing and end, whatever its user's config says.
  private static let mpv: [String] = """
    mpv --no-video --really-quiet --load-unsafe-playlists=no --access-references=no --keep-open=no --loop-file=no
    --loop-playlist=no --pause=no --idle=no --force-window=no --resume-playback=no --save-position-on-quit=no --
    """.words
  /// The players to try, with the only formats that each takes if it does not take them all.
  private static let players: [(command: [String], suffixes: [String]?)] = [
    (mpv, nil),
    (["ffplay", "-nodisp", "-autoexit", "-loglevel", "quiet"], nil), (["afplay"], nil), (["mpg123", "-q"], ["mp3"]),
    (["paplay"], nil), (["pw-play"], nil), (["play", "-q"], nil), (["aplay", "-q"], ["wav"]),
  ]

  private var playing: (process: ChildProcess, name: String)?
  private var queue: [String] = []
  /// Children whose end has yet to be collected.
  private var others: [ChildProcess] = []
  private var viewers: [(process: ChildProcess, path: String)] = []
  private var isAsked: Bool = true
  private var complaints: Set<String> = []

  /// A sound that nobody asked for does not complain on every card.
  func start(_ sound: Sound, isAsked: Bool, speechCommand: String) -> String? {
    stop()
    self.isAsked = isAsked
    switch sound {
    case .play(let paths):
      queue = paths
      return playNext()
    case .speak(let text, let language):
      let voice = Voice(text, language: language)
      guard !voice.text.isEmpty else { return isAsked ? "This card has nothing to say." : nil }
      if let command = speechCommand.trimmed.nonEmpty {
        playing = ChildProcess(voice.arguments(of: command), input: voice.text + "\n").map { ($0, "speech_command") }
        return playing == nil ? complain("speech_command cannot be started.") : nil
      }
      if start(voice.usualCommands) { return nil }
      return complain(
        voice.isBeyondEspeak
          ? "This card has no reading, and espeak-ng cannot read kanji; set speech_command."
          : "To hear cards, install espeak-ng.")
    }
  }

  func open(_ path: String) -> String? {
    let opener = ChildProcess.opener
    guard let viewer = ChildProcess([opener, path], detached: true) else {
      return "\(opener) is not installed. It is at \(path)"
    }
    viewers.append((viewer, path))
    return nil
  }

  func childEnded() -> String? {
    others.removeAll { $0.poll() != nil }
    var trouble: String?
    viewers.removeAll { viewer in
      let succeeded = viewer.process.poll()
      if succeeded == false { trouble = "\(ChildProcess.opener) could not open it. It is at \(viewer.path)" }
      return succeeded != nil
    }
    guard let (process, name) = playing, let succeeded = process.poll() else { return trouble }
    playing = nil
    return succeeded
      ? playNext()
      : complain("\(name) could not play it; check \(name == "speech_command" ? "that setting" : "your sound").")
  }

  func stop() {
    queue = []
    guard let process = playing?.process else { return }
    process.stop()
    others.append(process)
    playing = nil
  }

  private func complain(_ trouble: String) -> String? { complaints.insert(trouble).inserted || isAsked ? trouble : nil }

  private func playNext() -> String? {
    guard !queue.isEmpty else { return nil }
    let path = queue.removeFirst()
    let able = Self.players.filter { $0.suffixes?.contains(Path.suffix(of: path)) != false }
    return start(able.map { $0.command + [path] }) ? nil : complain("No sound player was found; install mpv.")
  }

  /// Starts the first of the commands that is installed.
  private func start(_ commands: [[String]]) -> Bool {
    for command in commands where playing == nil {
      playing = ChildProcess(command, detached: true).map { ($0, command[0]) }
    }
    return playing != nil
  }
}
