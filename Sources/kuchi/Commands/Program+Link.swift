import JSONCoding
import Learning
import Library
import Platform
import UnicodeText

/// The commands that keep one schedule with an Anki profile.
extension Program {
  func link(_ call: Invocation) throws {
    let library = try openLibrary()
    let isQuiet = call.has(.json)
    var (first, isNew) = (ExchangeReport(), false)
    if library.link.profile == nil || !call.operands.isEmpty {
      let profile = try chooseProfile(named: call.operands.first, in: library)
      isNew = profile != library.link.profile
      if isNew { first = try link(profile, in: library, isQuiet: isQuiet) }
    }
    let report = Result { try exchange(in: library, after: first, isQuiet: isQuiet) }
    guard let status = try library.link.status(at: Clock.now) else { return try report.get() }
    if isQuiet {
      let json = JSON([
        "profile": .text(status.profile), "waiting": .integer(status.waiting), "unsent": .integer(status.unsent),
        "last_sync": JSON(status.lastSync?.timestamp), "left_for_anki": .integer(status.leftForAnki),
      ])
      try console.print(json.encoded)
    } else {
      try console.print("Linked to \(status.profile.printable)")
      try console.print(
        status.lastSync.map { "Anki last synced at \($0.timestamp)." } ?? "Anki has never synced this profile.")
      if let sentence = status.leftForAnkiSentence { try console.print("\(sentence) `kuchi check DECK` names them.") }
      try console.print(status.advice ?? "Nothing is waiting.")
      if isNew, !library.settings.inForce(for: nil).spaceGrades {
        try console.print("To have Space show the answer and then grade Good, as in Anki: kuchi config space good")
      }
    }
    try report.get()
  }

  func unlink() throws { try console.print(lines: openLibrary().link.stop(at: Clock.now).lines.map(\.printable)) }

  /// Exchanges with Anki, and unless `isQuiet` says what was done.
  func exchange(in library: Library, after first: ExchangeReport = ExchangeReport(), isQuiet: Bool) throws {
    for warning in first.warnings { console.warn(warning) }
    guard let report = try library.link.exchange(at: Clock.now) else { return }
    for warning in report.warnings { console.warn(warning) }
    guard !isQuiet else { return }
    var facts = [
      "\(counted(first.received + report.received, "answer")) from Anki",
      "\(counted(report.written, "change")) written",
    ]
    if report.repaired > 0 { facts.append("\(counted(report.repaired, "card")) repaired") }
    try console.print(facts.joined(separator: ", ") + (report.isAnkiOpen ? ": Anki is open." : "."))
  }

  private func link(_ profile: String, in library: Library, isQuiet: Bool) throws -> ExchangeReport {
    defer { console.showProgress(nil, of: "") }
    return try library.link.link(profile, at: Clock.now) { notice in
      if isQuiet { notice.lines.forEach(console.warn) } else { try console.print(lines: notice.lines.map(\.printable)) }
      try console.flush()
    } progress: {
      console.showProgress($0, of: "Linking")
    }
  }

  private func chooseProfile(named name: String?, in library: Library) throws -> String {
    let found = library.link.profiles(named: name)
    guard let only = found.first else {
      let known = library.link.profiles(named: nil).map(Path.name)
      let advice =
        known.isEmpty ? "give the folder that holds collection.anki2" : "there is: " + known.joined(separator: ", ")
      throw Failure(name == nil ? "no Anki profile was found; \(advice)" : "is no Anki profile; \(advice)", file: name)
    }
    guard found.count > 1 else { return only }
    let refusal = UsageError("there are several Anki profiles; name one of: " + found.joined(separator: ", "))
    guard Descriptor.input.isTerminal, Descriptor.errors.isTerminal else { throw refusal }
    let lines = found.enumerated().map { "\($0 + 1)  \(Path.name(of: $1).printable)  (\($1.printable))\n" }
    Descriptor.errors.send(lines.joined() + "Which profile? ")
    let answer = readLine()?.trimmed ?? ""
    guard
      let chosen = Int(answer).flatMap({ found[safe: max($0, 0) - 1] })
        ?? found.first(where: { Path.name(of: $0) == answer })
    else { throw refusal }
    return chosen
  }
}
