import Platform
import Terminal
import UnicodeText

/// Puts text on the clipboard in each way that may reach it. Many terminals ignore the request, and so does tmux.
final class Clipboard {
  /// The programs that do it here, of which the first that is installed is used.
  private let desktop: [[String]]
  private let isInTmux: Bool
  private var children: [ChildProcess] = []

  init(environment: [String: String]) {
    func has(_ name: String) -> Bool { environment[name]?.isEmpty == false }
    isInTmux = has("TMUX")
    desktop =
      (has("WAYLAND_DISPLAY") ? [["wl-copy"]] : [])
      + (has("DISPLAY") ? [["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"]] : [])
      + (has("SSH_CONNECTION") ? [] : [["pbcopy"]])
  }

  func put(_ text: String, through terminal: Terminal) {
    terminal.copy(text)
    if isInTmux, let tmux = ChildProcess(["tmux", "load-buffer", "-w", "-"], input: text) { children.append(tmux) }
    for command in desktop {
      guard let child = ChildProcess(command, input: text) else { continue }
      return children.append(child)
    }
  }

  func childEnded() { children.removeAll { $0.poll() != nil } }
}
