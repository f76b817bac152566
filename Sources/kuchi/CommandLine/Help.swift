import Learning
import UnicodeText

enum Help {
  static let tagline: String = "flashcards that you swipe, in the terminal"
  static let examples: [(line: String, meaning: String)] = [
    ("kuchi", "Carry on, or start with Japanese phrases"), ("kuchi words.csv", "Study a list that you already have"),
    ("kuchi deck.apkg", "Move in from Anki, history and all"),
    ("kuchi exam.xlsx --cram", "Go through every card before an exam"),
  ]

  static func text(for command: Command?) -> String {
    guard let command else {
      return [
        "kuchi: \(tagline)", "Usage: kuchi [DECK...] [OPTION...]\n       kuchi COMMAND [ARGUMENT...]",
        section("Examples", examples),
        section("Commands", Command.allCases.map { ($0.rawValue, $0.definition.summary) }),
        section(
          "Options for studying",
          (Command.study.definition.options + [.help, .version]).map { ($0.usage, $0.definition.summary) }),
        "DECK is a file, a folder or a deck's name. `kuchi help COMMAND` says more, and\n? in the app lists its keys.",
      ].joined(separator: "\n\n")
    }
    let definition = command.definition
    var parts = ["Usage: \(command.usage)", definition.summary + "."]
    if !definition.options.isEmpty {
      parts.append(section("Options", definition.options.map { ($0.usage, $0.definition.summary) }))
    }
    if command == .config { parts.append(section("Settings", Setting.allCases.map { ($0.rawValue, $0.summary) })) }
    return (parts + [section("Examples", definition.examples.map { ($0, "") })]).joined(separator: "\n\n")
  }

  private static func section(_ title: String, _ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return "\(title):\n"
      + rows.map { "  " + ($0 + String(repeating: " ", count: width + 2 - $0.count) + $1).trimmed }.joined(
        separator: "\n")
  }
}
