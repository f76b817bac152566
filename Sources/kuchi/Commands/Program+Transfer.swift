import Learning
import Library
import Platform
import UnicodeText

/// The commands that bring cards and history in, and take them out.
extension Program {
  private struct Interrupted: Error, CustomStringConvertible {
    let description: String = "the import was interrupted, and the library is as it was"
  }

  func importDecks(_ call: Invocation) throws -> Int32 {
    let library = try openLibrary()
    var failures = 0
    let decks = try call.operands.filter { path in
      do { return try !importDictionary(at: path, language: call.language, into: library) } catch let failure as Failure
      {
        console.warn(failure.description)
        failures += 1
        return false
      }
    }
    guard !decks.isEmpty else { return failures > 0 ? 1 : 0 }
    try importDecks(at: decks, options: call.readingOptions, allMedia: call.has(.allMedia), into: library) {
      outcome in
      guard case .failure(let failure) = outcome else { return }
      console.warn(failure.description)
      failures += 1
    }
    guard failures < call.operands.count else { return 1 }
    warnOnFailure { try library.recorder.rescheduleAroundDaysOff(at: Clock.now) }
    // Other machines see a shared deck at once, and need its history and its reading options with it.
    if let folder = library.settings.syncFolder {
      warnOnFailure { _ = try library.syncer.sync(with: folder, at: Clock.now) }
    }
    Background.fit(library, afterImport: true)
    return failures > 0 ? 1 : 0
  }

  /// Imports a file if it is a dictionary, and returns whether it was.
  private func importDictionary(at path: String, language: String?, into library: Library) throws -> Bool {
    let report = try library.words.dictionaries.add(path, language: language) { [console] in
      console.showProgress($0, of: "Indexing")
    }
    console.showProgress(nil, of: "")
    if let report { try console.print(report.printable) }
    return report != nil
  }

  /// Shows progress, and says what each import did before `then` hears of it.
  func importDecks(
    at paths: [String], options: ReadingOptions, allMedia: Bool = false, into library: Library,
    then: (Result<ImportSummary, Failure>) throws -> Void
  ) throws {
    var outcomes: [(path: String, outcome: Result<ImportSummary, Failure>)] = []
    let ending = holdingInterrupts { isInterrupted in
      defer { console.showProgress(nil, of: "") }
      var lastLook = 0.0
      return Result {
        try library.importer.importDecks(at: paths, options: options, allMedia: allMedia, now: Clock.now) { fraction in
          // This is called for every card, and looking for a signal takes a system call.
          guard Clock.uptime - lastLook >= 0.001 else { return }
          lastLook = Clock.uptime
          if isInterrupted() { throw Interrupted() }
          if fraction > 0 { console.showProgress(fraction, of: "Importing") }
        } report: {
          outcomes.append(($0, $1))
        }
      }
    }
    for (path, outcome) in outcomes {
      if case .success(let summary) = outcome { try describe(summary, of: path) }
      try then(outcome)
    }
    try ending.get()
  }

  private func describe(_ summary: ImportSummary, of path: String) throws {
    try console.print("Imported \(path.printable) into \(summary.path.printable)")
    try console.print(Self.facts(of: summary).joined(separator: ", "))
    for field in summary.keptNotes.prefix(Self.mostNamed) {
      try console.print("Changed in Anki too, and kept as edited here: \(field.collapsed.printable.prefix(60))")
    }
    for note in summary.refusedNotes.prefix(Self.mostNamed) {
      try console.print(
        "Left out, since a note of another type has its guid and is kept: \(note.title.printable.prefix(60))")
    }
    if summary.presetDecks > 0 {
      try console.print(
        "\(counted(summary.presetDecks, "deck")) with limits, retention or steps from Anki; `kuchi config --deck DECK` lists them."
      )
    }
    try describe(summary.poorCards)
    for deck in summary.removedDecks {
      try console.print("\(deck.printable) stays off the list; studying it brings it back.")
    }
    try console.flush()
    warn(about: summary.problems)
  }

  private static func facts(of summary: ImportSummary) -> [String] {
    var facts = [counted(summary.cards, "card")]
    if summary.isPackage { facts += [counted(summary.newNotes, "new note"), counted(summary.reviews, "new review")] }
    if summary.updatedNotes > 0 { facts.append("\(counted(summary.updatedNotes, "note")) updated") }
    if !summary.keptNotes.isEmpty { facts.append("\(counted(summary.keptNotes.count, "note")) kept as edited here") }
    if summary.deletedNotes > 0 { facts.append("\(counted(summary.deletedNotes, "note")) kept deleted") }
    if !summary.refusedNotes.isEmpty { facts.append("\(counted(summary.refusedNotes.count, "note")) left out") }
    if summary.media > 0 { facts.append(counted(summary.media, "media file")) }
    let problems = summary.problems.count
    if problems > 0 {
      facts.append(summary.isPackage ? "\(counted(problems, "card")) left out" : counted(problems, "problem"))
    }
    return facts
  }

  func export(_ call: Invocation) throws {
    guard let output = call[.output] else {
      throw UsageError("--output is missing; the usage is: \(Command.export.usage)")
    }
    guard Exporter.suffixes.contains(Path.suffix(of: output)) else {
      throw UsageError("\(output): kuchi cannot write this kind of file; end the name in .apkg, .md, .csv or .tsv")
    }
    let library = try openLibrary()
    let deck = try deck(for: call, in: library)
    let summary = try library.exporter.export(deck, to: output, allMedia: call.has(.allMedia), at: Clock.now)
    let reviews = summary.reviews.map { " and \(counted($0, "review"))" } ?? ""
    try console.print("Exported \(counted(summary.cards, "card"))\(reviews) to \(output.printable)")
    if summary.reviews != nil {
      try console.print(
        """
        In Anki, turn on "Import any learning progress". Anki takes no history for cards that it
        already has, so answers given here reach only a collection that lacks these cards.
        """)
    }
    if summary.reviewsLeftOut > 0 {
      let leftOut = counted(summary.reviewsLeftOut, "answer-first review")
      try console.print("Left out: \(leftOut), for which Anki has no card.")
    }
    warn(about: try summary.warnings + library.problems.all(in: deck))
  }

  /// Trouble with the folder does not keep answers from Anki, nor the other way round.
  func sync(_ call: Invocation) throws {
    let library = try openLibrary()
    let folder = call.operands.first ?? library.settings.syncFolder
    guard folder != nil || library.link.profile != nil else {
      throw UsageError("no folder is given; name one, or set sync_folder")
    }
    let outcome = Result {
      guard let folder else { return }
      // A folder from the settings is never made, since it may be on a disk that is not mounted.
      if !call.operands.isEmpty, !Files.exists(folder), Files.exists(Path.folder(of: folder)) {
        try Files.makeFolder(folder)
      }
      try sync(with: folder, in: library)
    }
    try exchange(in: library, isQuiet: false)
    if let advice = try library.link.status(at: Clock.now)?.advice { try console.print(advice) }
    try outcome.get()
  }

  func sync(with folder: String, in library: Library) throws {
    let outcome = try library.syncer.sync(with: folder, at: Clock.now)
    warn(about: outcome.warnings)
    try console.print("Received \(counted(outcome.received, "event")), sent \(outcome.sent).")
    if let sentence = library.deckList.lackingSentence {
      try console.print(
        sentence.printable
          + " If you have the files here, open them with `kuchi PATH`. Otherwise, on the machine that has them,"
          + " `kuchi import DECK` copies a deck into the folder, and kuchi then reads only that copy.")
    }
  }
}
