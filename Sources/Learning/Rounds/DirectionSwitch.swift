import Platform

/// Turns what is being studied from question-first to answer-first, or back, by writing its setting.
struct DirectionSwitch {
  let library: Services
  let deck: FlashDeck
  /// The card on top.
  let card: FlashCard?

  private var settings: Settings { library.settings.inForce(for: card?.deck ?? deck.names.first) }

  var isBothWays: Bool { settings.isBothWays }
  var isAnswerFirst: Bool { card?.id.isReversed ?? settings.isAnswerFirst }

  func turn() throws -> Changes {
    guard !isBothWays else { throw Failure("This deck is learnt both ways; its direction is in Settings.") }
    guard card?.challenge.isWritten != true || settings.isAnswerFirst else {
      throw Failure("Writing is always answer first; “Answer by” in Settings turns it off.")
    }
    return try set(isAnswerFirst: !isAnswerFirst)
  }

  /// Takes back a turn that was made since `earlier` was on top.
  func turnBack(to earlier: FlashCard) throws -> Changes {
    let own = library.settings.inForce(for: earlier.deck)
    guard !own.isBothWays, !earlier.challenge.isWritten, own.isAnswerFirst != earlier.id.isReversed else {
      return Changes()
    }
    return try set(isAnswerFirst: earlier.id.isReversed)
  }

  private func set(isAnswerFirst: Bool) throws -> Changes {
    let side = (isAnswerFirst ? Settings.Direction.answer : .question).rawValue
    var changes = Changes()
    for name in deck.names.isEmpty ? [nil] : deck.names as [String?] {
      changes.add(try library.settings.set(.direction, to: side, for: name))
    }
    // The deck on top may have a direction of its own, which would otherwise win.
    if let own = card?.deck, library.settings.inForce(for: own).isAnswerFirst != isAnswerFirst {
      changes.add(try library.settings.set(.direction, to: side, for: own))
    }
    return changes
  }
}
