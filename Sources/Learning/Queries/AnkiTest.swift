/// What a query can ask about things that only a card from Anki has.
package enum AnkiTest: Hashable, Sendable {
  /// What is known of an imported note as well as of a linked one.
  package enum OfNote: Hashable, Sendable {
    case noteIDs(Set<Int>)
    case cardIDs(Set<Int>)
    case typeID(Int)
    /// The note was added within the last `days` days, counting today.
    case added(days: Int)
    case edited(days: Int)
    case duplicate(typeID: Int, firstField: String)
  }

  /// What is known only while a profile is linked.
  package enum OfSchedule: Hashable, Sendable {
    case deckIDs(Set<Int>)
    case filtered, currentDeck
    case preset(String)
    case buried(byHand: Bool)
    case ease(StateTest.Relation, Double)
    case position(StateTest.Relation, Int)
    /// The card's log has a row whose day, counted from today, compares so with `day`. A rating of 0 is a change by
    /// hand, and nil is any grade.
    case logged(StateTest.Relation, day: Int, rating: Int?)
    case hasCustomData(key: String)
    case customNumber(key: String, StateTest.Relation, Double)
    case customText(key: String, StateTest.Relation, String)
  }

  case note(OfNote)
  case schedule(OfSchedule)

  /// Whether a card that is not from Anki fails this test. If false, such a card neither passes nor fails.
  package var failsOtherCards: Bool {
    switch self {
    case .note(.added), .note(.edited), .schedule(.buried), .schedule(.ease), .schedule(.position), .schedule(.logged):
      false
    default: true
    }
  }
}
