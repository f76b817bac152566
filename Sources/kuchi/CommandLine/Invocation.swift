import Learning
import UnicodeText

/// A parsed command line.
struct Invocation {
  private(set) var command: Command = .study
  /// Whether the command was given, rather than taken to be `study`.
  private(set) var isNamed: Bool = false
  private(set) var operands: [String] = []
  private var options: [Option: String] = [:]

  init(_ arguments: [String]) throws {
    var (rest, endsOptions) = (arguments[...], false)
    while let argument = rest.popFirst() {
      if argument == "--", !endsOptions {
        endsOptions = true
      } else if !endsOptions, argument.begins("-"), let next = argument.dropFirst().first,
        next == "-" || (next.isASCII && next.isLetter)
      {
        try take(argument, rest: &rest)
      } else if !endsOptions, !isNamed, operands.isEmpty, let named = Command(rawValue: argument) {
        (command, isNamed) = (named, true)
      } else {
        operands.append(argument)
      }
    }
    guard !Option.everywhere.contains(where: has) else { return }
    if let stray = Option.allCases.first(where: { has($0) && !command.definition.options.contains($0) }) {
      throw UsageError("`kuchi \(command)` does not take --\(stray.rawValue); see `kuchi help \(command)`")
    }
    guard command.definition.count.contains(operands.count) else {
      let fault =
        operands.count < command.definition.count.lowerBound
        ? "something is missing" : "too many arguments (quote text that has spaces)"
      throw UsageError("\(fault); the usage is: \(command.usage)")
    }
    if has(.header), has(.noHeader) { throw UsageError("--header and --no-header contradict each other; give one") }
  }

  subscript(option: Option) -> String? { options[option] }

  func has(_ option: Option) -> Bool { options[option] != nil }

  var readingOptions: ReadingOptions {
    var reading = ReadingOptions()
    for key in ReadingOptions.Key.allCases { reading[key] = Option(rawValue: key.rawValue).flatMap { options[$0] } }
    reading[.header] = has(.header) ? "yes" : has(.noHeader) ? "no" : nil
    return reading
  }

  private mutating func take(_ argument: String, rest: inout ArraySlice<String>) throws {
    let attached = argument.cut(at: "=")
    let name = attached?.before ?? argument
    guard let option = Option.letters[name] ?? name.after("--").flatMap(Option.init) else {
      let near = closest(to: name, among: Option.allCases.map { "--\($0.rawValue)" }).map { "did you mean \($0)?" }
      throw UsageError("there is no option \(name); \(near ?? "put -- before text that starts with a dash")")
    }
    guard option.definition.value != nil else {
      guard attached == nil else { throw UsageError("\(name) takes no value; leave it out") }
      options[option] = ""
      return
    }
    guard let value = attached?.after ?? rest.popFirst(),
      !value.isEmpty || option == .pronunciation || option == .search
    else {
      throw UsageError("\(name) needs a value: \(option.usage)")
    }
    options[option] = value
  }
}
