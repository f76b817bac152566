import UnicodeText

/// What a linked Anki profile says of one of its decks.
package struct LinkedDeck: Equatable, Sendable {
  package let newPerDay: Int
  package let reviewsPerDay: Int
  package let retention: Double
  package let model: MemoryModel
  package let steps: Steps?

  package init(newPerDay: Int, reviewsPerDay: Int, retention: Double, model: MemoryModel, steps: Steps?) {
    (self.newPerDay, self.reviewsPerDay, self.retention) = (newPerDay, reviewsPerDay, retention)
    (self.model, self.steps) = (model, steps)
  }
}

/// Where a linked card stands in Anki, which goes before what its history gives.
package struct LinkedStanding {
  package let state: CardState
  package let due: Day?
  package let interval: Int
  package let lapses: Int
  /// Nil under SM-2.
  package let memory: Memory?
  package var isSuspended: Bool = false
  package var buriedDay: Day?
  package var flag: Int = 0

  package init(state: CardState, due: Day?, interval: Int, lapses: Int, memory: Memory?) {
    (self.state, self.due, self.interval, self.lapses, self.memory) = (state, due, interval, lapses, memory)
  }
}

/// How kuchi and a linked profile stand.
package struct LinkStatus: Equatable, Sendable {
  package var profile: String
  /// The changes that kuchi has yet to write there.
  package var waiting: Int
  /// The answers there that Anki has yet to sync.
  package var unsent: Int
  package var lastSync: Moment?
  /// The file that holds an edit which has lately lost to one of Anki's.
  package var lostEdits: String?
  /// The cards that kuchi cannot ask.
  package var leftForAnki: Int = 0

  package init(profile: String, waiting: Int, unsent: Int, lastSync: Moment?) {
    self.profile = profile
    self.waiting = waiting
    self.unsent = unsent
    self.lastSync = lastSync
  }

  /// Nil if kuchi can ask every card.
  package var leftForAnkiSentence: String? { DeckSummary.sentence(onLeftOut: leftForAnki) }

  /// For one line of a screen, where a path would be cut short.
  package var briefAdvice: String? {
    lostEdits == nil ? advice : "An edit clashed with Anki's. `kuchi link` says where yours is kept."
  }

  /// Nil when there is nothing to do. A profile that has never synced has nowhere to send its answers.
  package var advice: String? {
    if let lostEdits { return "An edit clashed with Anki's. Yours is in \(lostEdits)" }
    if waiting > 0 {
      return "\(counted(waiting, "change")) waiting, to be sent while Anki is closed."
    }
    return unsent > 0 && lastSync != nil ? "\(counted(unsent, "answer")) unsent: open Anki to sync." : nil
  }
}
