import Gestures
import Learning
import UnicodeText

/// A parsed command line.
struct Invocation {
  private(set) var command: Command = .study
  /// Whether the command was given, rather than taken to be `study`.
  private(set) var isNamed: Bool = false
  private(set) var operands: [String] = []
  /// The file that holds standard input, once that has been read.
  private(set) var input: String?
  private var options: [Option: String] = [:]
  /// Every option in its order, for those that can be given more than once.
  private(set) var given: [(option: Option, value: String)] = []

  init(_ arguments: [String]) throws {
    var rest = arguments[...]
    while let argument = rest.popFirst(), argument != "--" {
      // The id of a card from Anki can start with a dash.
      if Self.looksLikeOption(argument), command != .answer || !argument.includes(":") {
        try takeOption(argument, rest: &rest)
      } else if !isNamed, operands.isEmpty, let named = Command(rawValue: argument) {
        command = named
        isNamed = true
      } else {
        operands.append(argument)
      }
    }
    // Whatever follows `--` is an operand.
    operands += rest
    if !Option.everywhere.contains(where: has) { try checkUsage() }
  }

  subscript(option: Option) -> String? { options[option] }

  func has(_ option: Option) -> Bool { options[option] != nil }

  /// The tags, the phrase and the queries that are given together must all hold.
  var query: Search? {
    get throws {
      try Search.combining(
        tags: command == .add ? nil : options[.tag], phrase: options[.search],
        queries: given.filter { $0.option == .query }.map(\.value))
    }
  }

  var limit: Int? { options[.limit].flatMap { Int($0) } }

  var language: String? { options[.language].flatMap(Languages.code(given:)) }

  /// Whether an operand stands for standard input. A question may be a lone dash too, if it has an answer.
  var readsInput: Bool {
    guard command != .add else { return operands.dropFirst() == [StandardInput.operand] }
    return [.cards, .check].contains(command) && operands.contains(StandardInput.operand)
  }

  /// Returns the command line with its operand `-` replaced by the file that holds standard input.
  func reading(_ input: StandardInput) -> Invocation {
    var call = self
    (call.operands, call.input) = (operands.map { $0 == StandardInput.operand ? input.path : $0 }, input.path)
    return call
  }

  var readingOptions: ReadingOptions {
    var chosen = ReadingOptions()
    for key in ReadingOptions.Key.allCases {
      if let option = Option(rawValue: key.rawValue) { chosen[key] = options[option] }
    }
    if has(.header) {
      chosen[.header] = "yes"
    } else if has(.noHeader) {
      chosen[.header] = "no"
    }
    return chosen
  }

  /// A lone dash, `-1` and `-ます` are text.
  private static func looksLikeOption(_ argument: String) -> Bool {
    guard argument.begins("-"), let next = argument.dropFirst().first else { return false }
    return next == "-" || (next.isASCII && next.isLetter)
  }

  private static func option(named name: String) throws -> Option {
    if let option = Option.letters[name] ?? name.after("--").flatMap(Option.init) { return option }
    let nearest = closest(to: name, among: Option.allCases.map(\.flag))
    let advice = nearest.map { "did you mean \($0)?" } ?? "put -- before text that starts with a dash"
    throw UsageError("there is no option \(name); \(advice)")
  }

  /// Takes in an option, whose value follows an equals sign or is the next argument.
  private mutating func takeOption(_ argument: String, rest: inout ArraySlice<String>) throws {
    let attached = argument.cut(at: "=")
    let name = attached?.before ?? argument
    let option = try Self.option(named: name)
    guard option.takesValue else {
      guard attached == nil else { throw UsageError("\(name) takes no value; leave it out") }
      options[option] = ""
      given.append((option, ""))
      return
    }
    guard let value = attached?.after ?? rest.popFirst(), !value.isEmpty || option.takesEmptyValue else {
      throw UsageError("\(name) needs a value: \(option.usage)")
    }
    given.append((option, value))
    options[option] = option == .tag ? options[.tag].map { "\($0),\(value)" } ?? value : value
  }

  private func checkUsage() throws {
    let definition = command.definition
    if let stray = Option.allCases.first(where: { has($0) && !definition.options.contains($0) }) {
      throw UsageError("`kuchi \(command)` does not take \(stray.flag); see `kuchi help \(command)`")
    }
    if operands.count < definition.count.lowerBound {
      throw UsageError("something is missing; the usage is: \(command.usage)")
    }
    if operands.count > definition.count.upperBound {
      throw UsageError("too many arguments (quote text that has spaces); the usage is: \(command.usage)")
    }
    if has(.header), has(.noHeader) { throw UsageError("--header and --no-header contradict each other; give one") }
    if let name = self[.format], DeckFormat(named: name) == nil {
      throw UsageError("there is no format '\(name)'; give one of: \(DeckFormat.names.joined(separator: ", "))")
    }
    if let text = self[.limit], limit ?? 0 < 1 {
      throw UsageError("--limit cannot be '\(text)'; use a whole number from 1")
    }
    if let text = self[.language], language == nil {
      throw UsageError("--language cannot be '\(text)'; use a code such as ja or de")
    }
    _ = try query
  }
}
