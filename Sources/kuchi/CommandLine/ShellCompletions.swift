import Learning
import UnicodeText

/// The scripts that complete kuchi's commands, options and deck names in bash, zsh and fish.
enum ShellCompletions {
  /// Deck names are users' text, so they never pass through `compgen -W`, which would expand them.
  static var bash: String {
    let flagCases = Command.allCases.map { "      \($0.rawValue)) words=\"\(flags(of: $0))\" ;;" }
    return """
      _kuchi() {
        local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command=study words= name
        [[ $COMP_CWORD -gt 1 && " \(commands) " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
        COMPREPLY=()
        if [[ $word == -* ]]; then
          case $command in
      \(flagCases.joined(separator: "\n"))
          esac
        elif [[ $previous == --deck || "|\(pattern(completing: .decksAndFiles))|" == *"|$command|"* ]]; then
          [[ $COMP_CWORD -eq 1 ]] && words="\(commands)"
          local typed=${word//\\\\/}
          while IFS= read -r name; do
            [[ $name == "${typed#[\\"\\']}"* ]] && COMPREPLY+=("$name")
          done < <(kuchi decks --names 2>/dev/null; compgen -f -- "$word")
        elif [[ $command == config ]]; then
          words="\(settings)"
        elif [[ $command == help ]]; then
          words="\(commands)"
        fi
        for name in $words; do [[ $name == "$word"* ]] && COMPREPLY+=("$name"); done
        return 0
      }
      complete -o filenames -o default -F _kuchi kuchi
      """
  }

  static var zsh: String {
    let flagCases = Command.allCases.map { "    \($0.rawValue)) compadd -- \(flags(of: $0)) ;;" }
    return """
      #compdef kuchi
      local command=study
      local -a decks commands=(\(commands))
      (( CURRENT > 2 && ${commands[(Ie)$words[2]]} )) && command=$words[2]
      if [[ $PREFIX == -* ]]; then
        case $command in
      \(flagCases.joined(separator: "\n"))
        esac
        return
      fi
      (( CURRENT == 2 )) && compadd -a commands
      [[ $words[CURRENT-1] == --deck ]] && command=study
      case $command in
        \(pattern(completing: .decksAndFiles)))
          decks=(${(f)"$(kuchi decks --names 2>/dev/null)"})
          compadd -a decks
          _files ;;
        \(pattern(completing: .files))) _files ;;
        config) compadd \(settings) ;;
        help) compadd -a commands ;;
      esac
      """
  }

  static var fish: String {
    Command.allCases.flatMap(fishRules).map { "complete -c kuchi \($0)" }.joined(separator: "\n")
  }

  private static var commands: String { Command.allCases.map(\.rawValue).joined(separator: " ") }
  private static var settings: String { Setting.allCases.map(\.rawValue).joined(separator: " ") }

  private static func options(of command: Command) -> [Option] { command.definition.options + [.help] }

  private static func flags(of command: Command) -> String { options(of: command).map(\.flag).joined(separator: " ") }

  /// The commands whose operands are of one kind, as `add|remove`.
  private static func pattern(completing kind: Command.Completion) -> String {
    Command.allCases.filter { $0.definition.completes == kind }.map(\.rawValue).joined(separator: "|")
  }

  // MARK: fish

  private static let fishDecks: String = "-a '(kuchi decks --names 2>/dev/null)'"

  private static func fishRules(for command: Command) -> [String] {
    let condition = fishQuoted(fishCondition(for: command))
    let nameRule = "-n __fish_use_subcommand -a \(command.rawValue) -d \(fishQuoted(command.definition.summary))"
    let operandRule = "-n \(condition) \(fishOperands(command.definition.completes))"
    let optionRules = options(of: command).map { option in
      "-n \(condition) -l \(option.rawValue)\(fishValue(of: option)) -d \(fishQuoted(option.definition.summary))"
    }
    return [nameRule, operandRule] + optionRules
  }

  /// `study` is meant wherever no other command is named.
  private static func fishCondition(for command: Command) -> String {
    guard command == .study else { return "__fish_seen_subcommand_from \(command.rawValue)" }
    let others = Command.allCases.filter { $0 != .study }.map(\.rawValue)
    return "not __fish_seen_subcommand_from \(others.joined(separator: " "))"
  }

  private static func fishOperands(_ kind: Command.Completion) -> String {
    switch kind {
    case .nothing: "-f"
    case .decksAndFiles: fishDecks
    case .files: "-F"
    case .settings: "-f -a '\(settings)'"
    case .commands: "-f -a '\(commands)'"
    }
  }

  private static func fishValue(of option: Option) -> String {
    if option == .deck { return " -x \(fishDecks)" }
    return option.takesValue ? " -r" : ""
  }

  private static func fishQuoted(_ text: String) -> String { "'\(text.substituting("'", "\\'"))'" }
}
