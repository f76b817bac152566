import Learning
import Platform
import UnicodeText

/// The user's editor, opened at a card's place.
struct Editor {
  private let environment: [String: String]

  init(environment: [String: String]) { self.environment = environment }

  /// Returns what went wrong, if anything.
  func edit(_ place: EditorPlace) -> String? {
    let command = command
    // Debian's `editor`, and often `vi`, are links to the real program.
    let program = Path.name(of: command.begins("/") ? Path.resolved(command.words[0]) : command.words[0])
    // By convention the variable is a shell command. The file's name reaches it only as an argument.
    let arguments = ["/bin/sh", "-c", "\(command) \"$@\"", "kuchi"] + Self.arguments(for: program, at: place)
    let succeeded = ChildProcess(arguments, detached: false)?.wait() == true
    return succeeded ? nil : "The editor (\(command)) failed; check $VISUAL and $EDITOR."
  }

  private var command: String {
    let chosen = environment["VISUAL"]?.trimmed.nonEmpty ?? environment["EDITOR"]?.trimmed.nonEmpty
    return chosen ?? ["/usr/bin/editor", "/usr/bin/nano"].first(where: Files.exists) ?? "vi"
  }

  /// Nearly every editor takes `+LINE`, and some must be told to wait.
  private static func arguments(for program: String, at place: EditorPlace) -> [String] {
    switch Path.stem(of: program) {
    case "code", "code-insiders", "code-oss", "codium", "cursor", "windsurf":
      ["--wait", "--goto", "\(place.file):\(place.line)"]
    case "subl", "zed": ["--wait", "\(place.file):\(place.line)"]
    default: ["+\(place.line)", place.file]
    }
  }
}
