import Learning
import UnicodeText

/// The manual page and the shells' completions.
enum Generated {
  static func text(_ kind: String) throws -> String {
    switch kind {
    case "man": manual
    case "bash": bash
    case "zsh": zsh
    case "fish": fish
    default: throw UsageError("--generate takes man, bash, zsh or fish")
    }
  }

  private static var commands: String { Command.allCases.map(\.rawValue).joined(separator: " ") }
  private static var settings: String { Setting.allCases.map(\.rawValue).joined(separator: " ") }

  private static func flags(of command: Command) -> String {
    (command.definition.options + [.help]).map { "--\($0.rawValue)" }.joined(separator: " ")
  }

  private static func names(completing kind: Command.Completion, separator: String) -> String {
    Command.allCases.filter { $0.definition.completes == kind }.map(\.rawValue).joined(separator: separator)
  }

  private static var manual: String {
    func roff(_ text: String) -> String {
      text.substituting("-", "\\-").unicodeScalars.map {
        $0.isASCII ? String($0) : "\\[u\(String($0.value, radix: 16).uppercased())]"
      }.joined()
    }
    func list(_ rows: [(String, String)]) -> String {
      rows.map { ".TP\n.B \(roff($0))\n\(roff($1))" }.joined(separator: "\n")
    }
    let commands = Command.allCases.map { command in
      let options =
        command.definition.options.isEmpty
        ? "" : "\nOptions: " + command.definition.options.map { "--\($0.rawValue)" }.joined(separator: ", ") + "."
      return (command.usage, command.definition.summary + "." + options)
    }
    return """
      .TH KUCHI 1 "" "kuchi \(Program.version)"
      .nh
      .ad l
      .SH NAME
      kuchi \\- \(Help.tagline)
      .SH SYNOPSIS
      .B kuchi
      [DECK...] [OPTION...]
      .br
      .B kuchi
      COMMAND [ARGUMENT...]
      .SH DESCRIPTION
      Drag a card left if you remembered it and right if you did not, or use the arrow keys.
      Space shows the answer, and ? lists the other keys.
      DECK is a file, a folder or a deck's name.
      .SH COMMANDS
      \(list(commands))
      .SH OPTIONS
      \(list(Option.allCases.map { ($0.usage, $0.definition.summary + ".") }))
      .SH SETTINGS
      \(list(Setting.allCases.map { ($0.rawValue, $0.summary + "." + ($0.standard.isEmpty ? "" : " Default: \($0.standard).")) }))
      .SH EXAMPLES
      \(list(Help.examples.map { ($0, $1 + ".") }))
      .SH FILES
      \(list([("$XDG_DATA_HOME/kuchi", "The history, its backups and imported decks."), ("$XDG_CONFIG_HOME/kuchi/config", "The settings.")]))
      .SH ENVIRONMENT
      \(list([("KUCHI_HOME", "Holds both data and settings, if set."), ("VISUAL, EDITOR", "The editor for cards."), ("NO_COLOR, COLORTERM", "No colour, or 24-bit colour.")]))
      .SH EXIT STATUS
      0 on success, 1 on failure, 2 on wrong usage.
      """
  }

  /// Deck names are users' text, so they never pass through `compgen -W`, which would expand them.
  private static var bash: String {
    """
    _kuchi() {
      local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command=study words= name
      [[ $COMP_CWORD -gt 1 && " \(commands) " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
      COMPREPLY=()
      if [[ $word == -* ]]; then
        case $command in
    \(Command.allCases.map { "      \($0.rawValue)) words=\"\(flags(of: $0))\" ;;" }.joined(separator: "\n"))
        esac
      elif [[ $previous == --deck || "|\(names(completing: .decksAndFiles, separator: "|"))|" == *"|$command|"* ]]; then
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

  private static var zsh: String {
    """
    #compdef kuchi
    local command=study
    local -a decks commands=(\(commands))
    (( CURRENT > 2 && ${commands[(Ie)$words[2]]} )) && command=$words[2]
    if [[ $PREFIX == -* ]]; then
      case $command in
    \(Command.allCases.map { "    \($0.rawValue)) compadd -- \(flags(of: $0)) ;;" }.joined(separator: "\n"))
      esac
      return
    fi
    (( CURRENT == 2 )) && compadd -a commands
    [[ $words[CURRENT-1] == --deck ]] && command=study
    case $command in
      \(names(completing: .decksAndFiles, separator: "|")))
        decks=(${(f)"$(kuchi decks --names 2>/dev/null)"})
        compadd -a decks
        _files ;;
      \(names(completing: .files, separator: "|"))) _files ;;
      config) compadd \(settings) ;;
      help) compadd -a commands ;;
    esac
    """
  }

  private static var fish: String {
    func quoted(_ text: String) -> String { "'\(text.substituting("'", "\\'"))'" }
    func condition(_ command: Command) -> String {
      let others = Command.allCases.filter { $0 != .study }.map(\.rawValue).joined(separator: " ")
      return quoted(
        command == .study
          ? "not __fish_seen_subcommand_from \(others)" : "__fish_seen_subcommand_from \(command.rawValue)")
    }
    let decks = "-a '(kuchi decks --names 2>/dev/null)'"
    let operands: [Command.Completion: String] = [
      .decksAndFiles: decks, .files: "-F", .settings: "-f -a '\(settings)'", .commands: "-f -a '\(commands)'",
    ]
    return Command.allCases.flatMap { command in
      [
        "-n __fish_use_subcommand -a \(command.rawValue) -d \(quoted(command.definition.summary))",
        "-n \(condition(command)) \(operands[command.definition.completes] ?? "-f")",
      ]
        + (command.definition.options + [.help]).map { option in
          let value = option == .deck ? " -x \(decks)" : option.definition.value == nil ? "" : " -r"
          return "-n \(condition(command)) -l \(option.rawValue)\(value) -d \(quoted(option.definition.summary))"
        }
    }.map { "complete -c kuchi \($0)" }.joined(separator: "\n")
  }
}
