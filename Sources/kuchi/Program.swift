import Learning
import Library
import Platform
import UnicodeText

/// Runs one command line, and turns whatever goes wrong into a message and an exit status.
struct Program {
  static let version: String = "1.1.0"
  /// How many problems or notes a message names before it only counts them.
  static let mostNamed: Int = 20

  let environment: [String: String]
  let console: Console = Console()

  func run(_ arguments: [String]) -> Int32 {
    do {
      let call = try Invocation(arguments)
      let input = try call.readsInput ? StandardInput(keptIn: Home(environment: environment).scratch) : nil
      defer { withExtendedLifetime(input) {} }
      console.hiddenFolder = input?.folder
      let status = try perform(input.map(call.reading) ?? call)
      try console.flush()
      return status
    } catch is Descriptor.Closed {
      return 0
    } catch {
      try? console.flush()
      console.warn("\(error)")
      return error is UsageError || error is QueryError ? 2 : 1
    }
  }

  /// The library for a command, tidied and with its warnings given. Unless the command `writesOnlyIndex`, days off that
  /// have been written into the settings file are planned for.
  func openLibrary(for call: Invocation? = nil, writesOnlyIndex: Bool = false) throws -> Library {
    let library = try openLibraryQuickly()
    library.refresher.writesOnlyIndex = writesOnlyIndex
    if !writesOnlyIndex { warnOnFailure { try library.recorder.rescheduleAroundDaysOff(at: Clock.now) } }
    if call?.has(.reread) == true { library.refresher.guessAfresh() }
    library.home.tidy()
    if let future = try library.study.futureAnswer(at: Clock.now) {
      let day = future.day(rolloverHour: 0)
      console.warn(
        "some answers are dated as late as \(day); if the clock is right now, `kuchi redate` moves them to today")
    }
    return library
  }

  /// Opens the library without any of the checks that can wait until a card is on the screen.
  func openLibraryQuickly() throws -> Library {
    let library = try Library(home: Home(environment: environment), now: Clock.now, random: .unpredictable)
    for problem in library.warnings { console.warn(problem.description) }
    return library
  }

  /// The decks that a command names, or else `fallback`, with its query. Their files have been read.
  func deck(for call: Invocation, in library: Library, or fallback: FlashDeck = FlashDeck()) throws -> FlashDeck {
    let names = try call.operands.flatMap { operand in
      do { return [try library.resolver.find(operand, options: call.readingOptions)] } catch {
        guard operand.caseFolded == FlashDeck.allTitle.caseFolded else { throw error }
        return library.deckList.chosenNames
      }
    }
    var deck = call.operands.isEmpty ? fallback : FlashDeck(names)
    deck.query = try call.query
    try Dealer(library.services).refresh(&deck, at: Clock.now)
    // A query that names no field is refused before anything is printed.
    if deck.query != nil { _ = try library.cards.count(of: deck) }
    return deck
  }

  func warnOnFailure(_ body: () throws -> Void) {
    do { try body() } catch { console.warn("\(error)") }
  }

  /// The first few problems, and a count of the rest.
  func warn(about problems: [Failure]) {
    for problem in problems.prefix(Self.mostNamed) { console.warn(problem.description) }
    let rest = problems.count - Self.mostNamed
    if rest > 0 { console.warn("and \(rest) more; `kuchi check` lists them all") }
  }

  /// The answer to one of the options that take the place of a command.
  private static func information(askedBy call: Invocation) throws -> String? {
    if call.has(.help) { return Help.text(for: call.isNamed ? call.command : nil) }
    if let kind = call[.generate] { return try Generated.text(kind) }
    return call.has(.version) ? "kuchi \(version)" : nil
  }

  private func perform(_ call: Invocation) throws -> Int32 {
    if let text = try Self.information(askedBy: call) {
      try console.print(text)
      return 0
    }
    switch call.command {
    case .study: return try study(call)
    case .check: return try check(call)
    case .help: try console.print(Help.text(for: call.operands.first.map(Command.named)))
    case .decks: try listDecks(call)
    case .next: try listNext(call)
    case .answer: try answer(call)
    case .due: try printDue(call)
    case .plan: try printPlan(call)
    case .cards: try listCards(call)
    case .add: try add(call)
    case .lookup: return try lookUp(call)
    case .mine: return try mine(call)
    case .edit: try edit(call)
    case .undo: return try undo(call)
    case .remove: try remove(call)
    case .reset: try reset(call)
    case .import: return try importDecks(call)
    case .export: try export(call)
    case .history: try listHistory(call)
    case .stats: try printStatistics(call)
    case .optimize: try optimize(call)
    case .redate: try redate()
    case .link: try link(call)
    case .unlink: try unlink()
    case .sync: try sync(call)
    case .config: try configure(call)
    }
    return 0
  }
}
