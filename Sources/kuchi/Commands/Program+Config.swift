import Keymap
import Learning
import Library
import Platform
import UnicodeText

/// The command that lists, shows and changes settings.
extension Program {
  func configure(_ call: Invocation) throws {
    if let name = call.operands.first?.after(KeyTable.prefix) { return try configure(keysOf: name, call) }
    let setting = try call.operands.first.map(Self.setting(named:))
    let value = call.operands[safe: 1]
    if let setting, value != nil, call.has(.deck), !setting.isPerDeck {
      throw UsageError("\(setting.rawValue) is the same for every deck; leave out --deck")
    }
    let library = try openLibrary()
    let deck = try call[.deck].map {
      library.resolver.title(of: try value == nil ? library.resolver.find($0) : library.resolver.open($0))
    }
    let settings = library.settings.inForce(for: deck)
    if let setting, let value {
      try Self.change(setting, to: value, for: deck, in: library)
      if setting.affectsScheduling { warnOnFailure { try library.syncer.recordSettings(at: Clock.now) } }
      try followUp(on: setting, for: deck, in: library)
    } else if let setting {
      try console.print(settings.text(of: setting).printable)
    } else {
      let listed = Setting.allCases.filter { deck == nil || $0.isPerDeck }
      try console.print(lines: listed.map { "\($0.rawValue) = \(settings.text(of: $0))".trimmed.printable })
      guard deck == nil else { return }
      let table = KeyTable(settings.keys)
      try console.print(
        lines: KeyTable.actions.map { "\(KeyTable.prefix)\($0.rawValue) = \(table.setting(of: $0))".trimmed })
    }
  }

  private func configure(keysOf name: String, _ call: Invocation) throws {
    guard !call.has(.deck) else { throw UsageError("keys are the same for every deck; leave out --deck") }
    let (action, value): (Action, String?)
    do {
      action = try KeyTable.action(named: name)
      value = try call.operands[safe: 1]?.nonEmpty.map { try KeyTable.validated($0, for: action) }
    } catch {
      throw UsageError("\(error)")
    }
    let settings = try openLibrary().settings
    guard call.operands.count > 1 else {
      return try console.print(KeyTable(settings.inForce(for: nil).keys).setting(of: action))
    }
    do { _ = try settings.setKeys(value, of: name) } catch let clash as KeyTable.Clash {
      throw UsageError(clash.description)
    }
  }

  private static func setting(named key: String) throws -> Setting {
    do {
      return try Setting.named(key)
    } catch {
      throw UsageError("\(error)")
    }
  }

  /// An empty value takes the setting out of the file.
  private static func change(_ setting: Setting, to value: String, for deck: String?, in library: Library) throws {
    do { _ = try value.nonEmpty.map(setting.validated) } catch { throw UsageError("\(error)") }
    try library.settings.set(setting, to: value.nonEmpty, for: deck)
  }

  /// Does at once what a new value calls for.
  private func followUp(on setting: Setting, for deck: String?, in library: Library) throws {
    switch setting {
    case .examDate, .examQuery: if let deck { try warnAboutExam(of: deck, in: library) }
    case .daysOff:
      try library.recorder.rescheduleAroundDaysOff(at: Clock.now)
      if let cost = try library.study.breakCost(on: library.settings.today(at: Clock.now)) {
        try console.print(cost.sentence)
      }
    case .syncFolder:
      guard let folder = library.settings.syncFolder else { return }
      warnOnFailure { try sync(with: folder, in: library) }
      guard case let names = library.deckList.decksOutsideSyncFolder, !names.isEmpty else { return }
      try console.print(
        "Only this machine has \(names.joined(separator: ", ").printable). `kuchi import DECK` puts a deck in the folder."
      )
    default: break
    }
  }
}
