import UnicodeText

/// What a terminal calls itself, such as `kitty(0.41.1)`. Its name tells what its answers about graphics do not.
package struct TerminalName: Equatable, Sendable {
  private let program: String
  private let version: [Int]

  init(_ text: String) {
    program = String(text.prefix { $0 != "(" && $0 != " " }).lowercased()
    version = text.dropFirst(program.count).split { !$0.isNumber }.compactMap { Int($0) }
  }

  /// Guesses the name from the environment, for a terminal that does not report one. zellij is checked first, since it
  /// passes on the variables of the terminal outside it.
  init(environment: [String: String]) {
    self.init(environment["ZELLIJ"] != nil ? "zellij" : environment["TERM_PROGRAM"] == "vscode" ? "xterm.js" : "")
  }

  var hasPlaceholders: Bool {
    program == "ghostty" || (program == "kitty" && !version.lexicographicallyPrecedes([0, 28]))
  }

  /// Whether the terminal claims graphics that it may not have. Up to 0.44, zellij claims sixel whatever it runs in.
  var overstatesGraphics: Bool { program == "zellij" && version.first ?? 0 < 4500 }

  /// Whether to avoid the kitty protocol. With it, iTerm2 stretches a cropped image and never frees a texture, and
  /// xterm.js, which is VS Code's terminal, leaves a copy wherever an image has been.
  var needsSixel: Bool { program == "iterm2" || program == "xterm.js" }

  /// Whether an image stays when text is written over it. In xterm.js, only clearing the screen erases one.
  var keepsImagesOverText: Bool { program == "xterm.js" }

  var keepsDeletedImages: Bool { program == "konsole" }
}
