import Learning
import Platform
import UnicodeText

/// The user's editor, opened at a card's line.
struct Editor {
  private let command: String

  init(environment: [String: String]) {
    let fallback = ["/usr/bin/editor", "/usr/bin/nano"].first(where: Files.exists) ?? "vi"
    command = environment["VISUAL"]?.trimmed.nonEmpty ?? environment["EDITOR"]?.trimmed.nonEmpty ?? fallback
  }

  /// Returns what went wrong, if anything.
  func edit(_ origin: Origin) -> String? {
    let place: [String] =
      switch Path.name(of: command.words[0]) {
      case "code", "codium": ["--wait", "--goto", "\(origin.file):\(origin.line)"]
      case "subl", "zed": ["--wait", "\(origin.file):\(origin.line)"]
      default: ["+\(origin.line)", origin.file]
      }
    // By convention the variable is a shell command. The file's name reaches it only as an argument.
    let succeeded =
      ChildProcess(["/bin/sh", "-c", "\(command) \"$@\"", "kuchi"] + place, detached: false)?.wait() == true
    return succeeded ? nil : "The editor (\(command)) failed; check $VISUAL and $EDITOR."
  }
}
