/// What `--generate` prints: the manual page or a shell's completions.
enum Generated {
  static func text(_ kind: String) throws -> String {
    switch kind {
    case "man": Manual.text
    case "bash": ShellCompletions.bash
    case "zsh": ShellCompletions.zsh
    case "fish": ShellCompletions.fish
    default: throw UsageError("--generate takes man, bash, zsh or fish")
    }
  }
}
