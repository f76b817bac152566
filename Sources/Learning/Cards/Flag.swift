import UnicodeText

/// Anki's seven colours, by its numbers. A card shows its flag as a tag, such as `flag::red`.
package enum Flag: Int, CaseIterable, Sendable {
  case red = 1
  case orange, green, blue, pink, turquoise, purple

  package static let tagPrefix: String = "flag::"

  package init?(tag: String) {
    guard let name = tag.after(Self.tagPrefix), let flag = Self.allCases.first(where: { $0.name == name }) else {
      return nil
    }
    self = flag
  }

  package var name: String { ["red", "orange", "green", "blue", "pink", "turquoise", "purple"][rawValue - 1] }
  package var tag: String { Self.tagPrefix + name }
}

extension FlashCard {
  package var flag: Flag? { tags.lazy.compactMap(Flag.init).first }
  package var tagsWithoutFlag: [String] { tags.filter { Flag(tag: $0) == nil } }

  /// Sets the card's schedule. A flag that was set in kuchi replaces any flag tag from the card's file.
  package mutating func adopt(_ schedule: Schedule) {
    self.schedule = schedule
    if let number = schedule.tally.flag { tags = tagsWithoutFlag + [Flag(rawValue: number)?.tag].compactMap { $0 } }
  }
}
