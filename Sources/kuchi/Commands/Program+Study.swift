import DeckFiles
import Learning
import Library
import Platform
import Screens
import Terminal
import UnicodeText

extension Program {
  func study(_ call: Invocation) throws -> Int32 {
    let library = try openLibrary()
    // Whatever is wrong with a file is said before the screen is touched.
    var (names, notices): ([String], [String]) = ([], library.warnings.map(\.description))
    for operand in call.operands {
      if try DeckFile.isPackage(operand) {
        guard Terminal.isPresent else { break }
        let summary = try importDeck(operand, options: call.readingOptions, into: library)
        notices.append(
          "Imported \(counted(summary.cards, "card")) and \(counted(summary.reviews, "review")).")
        names.append(try library.title(of: summary.name))
        continue
      }
      do {
        names.append(
          try library.title(of: library.resolve(operand, options: call.readingOptions, remembers: Terminal.isPresent)))
      } catch let failure as Failure
        where !call.isNamed && names.isEmpty && !Files.exists(operand) && operand.allSatisfy(\.isLetter)
      {
        throw Command.suggestion(for: operand).map { UsageError("there is no command or deck '\(operand)'; \($0)") }
          ?? failure
      }
    }
    guard Terminal.isPresent else {
      throw Failure("studying needs a terminal; run kuchi in one, or see `kuchi --help` for what works in a script")
    }

    let last = library.lastDeck ?? FlashDeck([BuiltInDeck.all[0].name])
    let deck = FlashDeck(names.isEmpty ? last.names : names, tag: call[.tag], search: call[.search])
    let isFirstRun =
      names.isEmpty && library.lastDeck == nil && library.settings(for: nil)[.name].isEmpty && !call.has(.cram)
    try console.flush()
    let trace = try call[.traceRedraws].map { try OutputFile($0) }
    let session = try Session(
      library: library, start: isFirstRun ? .welcome(then: deck) : .study(deck, cram: call.has(.cram)),
      environment: environment, trace: trace)
    let ending = session.run(notices: notices)

    // Backing up and syncing wait until the learner has finished.
    if let folder = library.settings(for: nil)[.syncFolder].nonEmpty {
      do { _ = try library.sync(with: library.home.expanding(folder), at: Clock.now) } catch {
        console.warn("\(error)")
      }
    }
    backUp(library)
    return ending.map { 128 + $0 } ?? 0
  }

  func backUp(_ library: Library) {
    do { try library.backUp(at: Clock.now) } catch { console.warn("\(error)") }
  }
}
