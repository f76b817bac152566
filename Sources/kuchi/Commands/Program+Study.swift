import DeckFiles
import Learning
import Library
import Platform
import Screens
import Terminal
import UnicodeText

/// The command that opens the interface.
extension Program {
  func study(_ call: Invocation) throws -> Int32 {
    let library = try openLibraryQuickly()
    // Whatever is wrong with a file is said before the screen is touched.
    var notices = library.warnings.map(\.description)
    if let name = try preview(for: call, in: library) {
      return try run(.study(FlashDeck([name]), cram: false, limit: call.limit), in: library, call, notices: notices) {
        FlashDeck([
          library.resolver.title(of: try library.resolver.open(call.operands[0], options: call.readingOptions))
        ])
      }
    }
    if call.operands.count == 1, Terminal.isPresent,
      library.words.isForMining(call.operands[0], options: call.readingOptions)
    {
      return try run(
        .mine(readForMining(call.operands[0], call, in: library), deck: nil), in: library, call, notices: notices)
    }
    if call.operands.count == 1, library.pictures.isPicture(call.operands[0]) {
      return try run(
        .mask(picture: library.pictures.picture(at: call.operands[0])), in: library, call, notices: notices)
    }
    let names = try deckNames(for: call, in: library, notices: &notices)
    // A second machine must hear of the first one's day before it is taken for a new learner's.
    if names == nil, library.deckList.lastDeck == nil, Terminal.isPresent, let folder = library.settings.syncFolder {
      warnOnFailure { _ = try library.syncer.sync(with: folder, at: Clock.now) }
    }
    return try run(Self.start(for: call, names: names, in: library), in: library, call, notices: notices)
  }

  func run(
    _ start: App.Start, in library: Library, _ call: Invocation, notices: [String],
    openWhole: (() throws -> FlashDeck)? = nil
  ) throws -> Int32 {
    guard Terminal.isPresent else {
      throw Failure("studying needs a terminal; run kuchi in one, or see `kuchi --help` for what works in a script")
    }
    try console.flush()
    let trace = try call[.traceRedraws].map { try OutputFile($0) }
    let ending = try Session(library: library, start: start, environment: environment, trace: trace).run(
      notices: notices,
      hasImported: call.command == .study && call.operands.contains { (try? DeckFile.isPackage($0)) == true },
      openWhole: openWhole)

    // Syncing and backing up wait until the learner has finished.
    if let folder = library.settings.syncFolder {
      warnOnFailure { _ = try library.syncer.sync(with: folder, at: Clock.now) }
    }
    warnOnFailure { try exchange(in: library, isQuiet: true) }
    if ending == nil, let advice = try? library.link.status(at: Clock.now)?.advice { console.warn(advice) }
    endSitting(in: library)
    library.home.tidy()
    return ending.map { 128 + $0 } ?? 0
  }

  func endSitting(in library: Library) {
    warnOnFailure { try library.history.backUp(on: library.settings.today(at: Clock.now)) }
    warnOnFailure { try library.stores.backUp(on: library.settings.today(at: Clock.now)) }
    Background.fit(library, afterImport: false)
  }

  /// Returns the name of a preview of the one file that is to be studied from its top, if it is long and has never been
  /// seen.
  private func preview(for call: Invocation, in library: Library) throws -> String? {
    guard call.operands.count == 1, Terminal.isPresent, !call.has(.cram), try call.query == nil,
      !library.settings.inForce(for: nil).shufflesNewCards
    else { return nil }
    return try library.resolver.preview(call.operands[0], options: call.readingOptions)
  }

  /// The decks that the operands name, once any package among them is imported. Nil if there are no operands.
  private func deckNames(for call: Invocation, in library: Library, notices: inout [String]) throws -> [String]? {
    guard !call.operands.isEmpty else { return nil }
    var names: [String] = []
    if call.has(.reread) { library.refresher.guessAfresh() }
    defer { library.refresher.guessAfresh(false) }
    for operand in call.operands {
      if try DeckFile.isPackage(operand) {
        guard Terminal.isPresent else { break }
        try importDecks(at: [operand], options: call.readingOptions, into: library) { outcome in
          let summary = try outcome.get()
          notices.append("Imported \(counted(summary.cards, "card")) and \(counted(summary.reviews, "review")).")
          names.append(library.resolver.title(of: summary.name))
        }
        continue
      }
      do {
        let name = try (Terminal.isPresent ? library.resolver.open : library.resolver.find)(
          operand, call.readingOptions)
        names.append(library.resolver.title(of: name))
      } catch let failure as Failure where !Files.exists(operand) {
        if operand.caseFolded == FlashDeck.allTitle.caseFolded { return [] }
        let mayBeCommand = !call.isNamed && names.isEmpty && operand.allSatisfy(\.isLetter)
        guard mayBeCommand, let suggestion = Command.suggestion(for: operand) else { throw failure }
        throw UsageError("there is no command or deck '\(operand)'; \(suggestion)")
      }
    }
    return names
  }

  private static func start(for call: Invocation, names: [String]?, in library: Library) throws -> App.Start {
    let (agenda, query, list) = (try library.study.agenda(at: Clock.now), try call.query, library.deckList)
    var deck = FlashDeck(day: agenda, query: query)
    // A cram is of the last deck, and not of the day.
    if let chosen = names ?? (call.has(.cram) ? call.has(.query) && !list.chosenNames.isEmpty ? [] : agenda.first : nil)
    {
      deck = FlashDeck(chosen, query: query)
    }
    if deck.isNarrowed {
      try library.refresher.refresh(deck, at: Clock.now)
      _ = try library.cards.count(of: deck)
    }
    let isFirstRun =
      try names == nil && list.isUntouched && library.settings.inForce(for: nil).name.isEmpty
      && !library.study.hasAnswered(atLeast: 1)
    guard isFirstRun, !call.has(.cram), !call.has(.limit) else {
      return .study(deck, cram: call.has(.cram), limit: call.limit)
    }
    // Someone who has just moved in from Anki wants their own cards, rather than a built-in deck.
    return .welcome(then: FlashDeck(agenda.first, query: query))
  }
}
