import UnicodeText

/// What a linked Anki profile says of one of its decks.
package struct LinkedDeck: Equatable, Sendable {
  package let newPerDay: Int
  package let reviewsPerDay: Int
  package let retention: Double
  package let model: MemoryModel
  package let steps: Steps?
  /// Whether answering a card puts its new siblings off until tomorrow.
  package var buriesNewSiblings: Bool = false

  package init(newPerDay: Int, reviewsPerDay: Int, retention: Double, model: MemoryModel, steps: Steps?) {
    (self.newPerDay, self.reviewsPerDay, self.retention) = (newPerDay, reviewsPerDay, retention)
    (self.model, self.steps) = (model, steps)
  }
}

/// Where a linked card stands in Anki. This overrides what the card's history gives.
package struct LinkedStanding {
  package let state: CardState
  package let due: Day?
  package let interval: Int
  package let lapses: Int
  /// The card's memory; nil under SM-2.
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
  /// How many changes kuchi has yet to write to the profile.
  package var waiting: Int
  /// How many answers in the profile Anki has yet to sync.
  package var unsent: Int
  package var lastSync: Moment?
  /// The file that keeps a recent edit of the learner's which one of Anki's overrode.
  package var lostEdits: String?
  /// How many of the profile's cards kuchi cannot ask.
  package var leftForAnki: Int = 0

  package init(profile: String, waiting: Int, unsent: Int, lastSync: Moment?) {
    self.profile = profile
    self.waiting = waiting
    self.unsent = unsent
    self.lastSync = lastSync
  }

  /// A sentence that says how many cards are left for Anki; nil if kuchi can ask every card.
  package var leftForAnkiSentence: String? { DeckSummary.sentence(onLeftOut: leftForAnki) }

  /// `advice` without a path, which one line of a screen would cut short.
  package var briefAdvice: String? {
    lostEdits == nil ? advice : "An edit clashed with Anki's. `kuchi link` says where yours is kept."
  }

  /// What the learner should do, or nil if nothing. Unsent answers are not mentioned if the profile has never synced.
  package var advice: String? {
    if let lostEdits { return "An edit clashed with Anki's. Yours is in \(lostEdits)" }
    if waiting > 0 {
      return "\(counted(waiting, "change")) waiting, to be sent while Anki is closed."
    }
    return unsent > 0 && lastSync != nil ? "\(counted(unsent, "answer")) unsent: open Anki to sync." : nil
  }
}
