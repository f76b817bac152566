import Learning
import SQLite
import UnicodeText

/// What `--help` and `kuchi help` print.
enum Help {
  private typealias Row = (term: String, description: String)

  static let tagline: String = "flashcards that you swipe, in the terminal"
  static let examples: [(line: String, meaning: String)] = [
    ("kuchi", "Study today's cards; the first time, choose what to learn"),
    ("kuchi words.csv", "Study a list that you already have"),
    ("kuchi deck.apkg", "Move in from Anki, history and all"),
    ("kuchi exam.xlsx --cram", "Go through every card before an exam"),
  ]

  /// The overview, if no command is given.
  static func text(for command: Command?) -> String {
    let paragraphs = command.map(explanation) ?? overview
    return paragraphs.joined(separator: "\n\n")
  }

  private static var overview: [String] {
    let studyOptions = Command.study.definition.options.filter { !Option.layout.contains($0) } + [.help, .version]
    let commands = Command.Group.allCases.map { group in
      section(
        group.rawValue, Command.allCases.filter { $0.group == group }.map { ($0.rawValue, $0.definition.summary) })
    }
    return [
      "kuchi: \(tagline)",
      "Usage: kuchi [DECK...] [OPTION...]\n       kuchi COMMAND [ARGUMENT...]",
      section("Examples", examples.map { ($0.line, $0.meaning) }),
    ] + commands + [
      section("Options for studying", studyOptions.map(row)),
      section("Options for a file that is read wrongly", Option.layout.map(row)),
      "DECK is a file, a folder or a deck's name. `kuchi help COMMAND` says more, and\n? in the app lists its keys.",
    ]
  }

  private static func explanation(of command: Command) -> [String] {
    let definition = command.definition
    var paragraphs = ["Usage: \(command.usage)", definition.summary + "."]
    if !definition.options.isEmpty {
      paragraphs.append(section("Options", definition.options.map(row)))
    }
    if command == .config {
      paragraphs.append(section("Settings", Setting.allCases.map { ($0.rawValue, $0.summary) }))
    }
    paragraphs.append(section("Examples", definition.examples.map { ($0, "") }))
    return paragraphs
  }

  private static func row(for option: Option) -> Row { (option.usage, option.definition.summary) }

  private static func section(_ title: String, _ rows: [Row]) -> String {
    let width = rows.map(\.term.count).max() ?? 0
    let lines = rows.map { term, description in
      let gap = String(repeating: " ", count: width + 2 - term.count)
      return "  " + (term + gap + description).trimmed
    }
    return "\(title):\n" + lines.joined(separator: "\n")
  }
}
