/// What kuchi notes for itself. No person sets these.
enum StateKey: String {
  /// For a deck: its file or folder, if that is outside the library.
  case path
  case removed
  /// For a deck: the digests of a copy and of where it came from.
  case imported
  /// For a deck: what its preset said at the last import, as JSON.
  case preset
  /// For an import that `unlink` has left: the folder of its profile.
  case unlinkedFrom = "unlinked_from"
  case inUse = "in_use"
  case bestTime = "best_time"
  /// For a deck whose answers came by sync: the id of one of its cards, which this machine does not have.
  case lacking
  case lastDeck = "last_deck"
  /// The path of the text that was mined last, and as JSON the deck that each language's words went to.
  case lastText = "last_text"
  case minedDecks = "mined_decks"
  /// The time of the last fit, and how many answers there were then.
  case fitted
  /// The files that the latest exports wrote, which `ReplacedFiles` need not keep.
  case exports
  /// The value of `days_off` that the due days were last spread for.
  case plannedDaysOff = "planned_days_off"
  /// Where the answers of `kuchi answer` stand among the journal's steps, so that they can be undone in their turn.
  case scriptedSince = "scripted_since"
  /// The names and paths of the decks in the sync folder, as they were when it was last seen.
  case sharedDecks = "shared_decks"
  /// What `SettingsSync` saw on both sides at the last sync.
  case sharedSettings = "shared_settings"
}
