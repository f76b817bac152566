import Learning
import Library
import Platform
import UnicodeText

extension Program {
  func configure(_ call: Invocation) throws {
    let setting = try call.operands.first.map { key in
      let setting: Setting
      do { setting = try Setting.named(key) } catch { throw UsageError("\(error)") }
      guard setting.isPerDeck || !call.has(.deck) || call.operands.count == 1 else {
        throw UsageError("\(key) is the same for every deck; leave out --deck")
      }
      return setting
    }
    let library = try openLibrary()
    let deck = try call[.deck].map { try library.title(of: library.resolve($0, remembers: call.operands.count == 2)) }
    let settings = library.settings(for: deck)
    guard let setting else {
      let listed = Setting.allCases.filter { deck == nil || $0.isPerDeck }
      return try console.print(lines: listed.map { "\($0.rawValue) = \(settings[$0])".trimmed.printable })
    }
    guard var value = call.operands[safe: 1] else { return try console.print(settings[setting].printable) }
    // The folder must be found again from wherever kuchi is next run.
    if setting == .syncFolder, !value.isEmpty, !value.begins("/"), !value.begins("~/") { value = Path.resolved(value) }
    do { _ = try value.nonEmpty.map(setting.validated) } catch { throw UsageError("\(error)") }
    try library.set(setting, to: value.nonEmpty, for: deck)
    let folder = library.home.expanding(value)
    if setting == .syncFolder, !value.isEmpty, Files.exists(Path.folder(of: folder)) { try Files.makeFolder(folder) }
  }
}
