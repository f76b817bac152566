/// Settings and best times. Reading them touches no file.
package protocol SettingsKeeping {
  /// The settings in force for a deck, or everywhere.
  func inForce(for deck: String?) -> Settings
  /// Stores a setting for a deck, or everywhere. Nil removes it.
  func set(_ setting: Setting, to value: String?, for deck: String?) throws -> Changes
  /// Binds an action to other keys, unless they clash. Nil restores its default keys.
  func setKeys(_ keys: String?, of action: String) throws -> Changes
  /// Returns the deck's best time for matching so many pairs. Each number of pairs has its own.
  func bestTime(for deck: FlashDeck, pairs: Int) -> Double?
  func setBestTime(_ seconds: Double, for deck: FlashDeck, pairs: Int) throws -> Changes
}

extension SettingsKeeping {
  package func today(at now: Moment) -> Day { now.day(rolloverHour: inForce(for: nil).rolloverHour) }
}

/// Adding to the history. When a call returns, its events are on the disk.
package protocol Recording {
  func record(_ kind: Event.Kind, for card: FlashCard, at now: Moment) throws -> (event: Event, changes: Changes)
  /// Moves the events that are dated in the future to now.
  func redate(at now: Moment) throws -> Changes
  /// Moves reviews off the days that have become days off since the last call, and back to those that no longer are.
  func rescheduleAroundDaysOff(at now: Moment) throws -> Changes
}

/// Which decks are on the list.
package protocol DeckListing {
  /// The names of all the decks and subdecks on the list, as far as they are known.
  var names: [String] { get }

  /// Whether a deck of this name is there to be studied.
  func has(deck: String) -> Bool
  var builtInNames: [String] { get }
  /// Whether a deck belongs to the course, the built-in decks of Japanese from scratch.
  func isInCourse(_ deck: String) -> Bool
  /// The course's next deck and the deck before it, once the earlier one has no new cards left.
  var nextInCourse: (deck: String, after: String)? { get }
  /// Whether the course's last deck has no new cards left.
  var hasFinishedCourse: Bool { get }
  /// The decks whose answers have come by sync, and whose cards have not.
  var lacking: [String] { get }
  /// Makes a deck the one that opens next time.
  func remember(_ deck: FlashDeck) throws -> Changes
}

extension DeckListing {
  /// A sentence that names the decks in `lacking`; nil if there are none.
  package var lackingSentence: String? {
    lacking.isEmpty
      ? nil : "Answers have come for \(lacking.joined(separator: ", ")), whose cards are not on this machine."
  }
}

/// Adding and changing cards. Each change is one step, which happens wholly or not at all, and can be undone.
package protocol CardEditing {
  /// What the next undo would take back.
  var lastStep: String? { get }

  func change(_ cards: [FlashCard], by changes: [CardChange], isDryRun: Bool, at now: Moment) throws -> Step
  func draft(of card: FlashCard) throws -> Draft
  /// Returns the draft of a new note, with the fields that this deck can have. `type` is one of a draft's `noteTypes`.
  func draft(for deck: String, type: String?) throws -> Draft
  /// Saves an edited note. `fields` are the draft's, with other texts.
  func save(_ fields: [Field], over draft: Draft, at now: Moment) throws -> Step
  func add(_ notes: [[Field]], to deck: String, type: String?, at now: Moment) throws -> Step
  /// Returns the notes in pasted text, or none unless the text is a table or a list of several rows.
  func notes(pasted text: String) -> [[Field]]
  /// Where to edit a card in a text editor. A built-in deck is copied into the library first.
  func prepareToEdit(_ card: FlashCard) throws -> (place: EditorPlace, changes: Changes)
  /// Saves a stored note that the text editor has changed. Nil if there is none.
  func finishEditing(at now: Moment) throws -> Step?
  /// Takes back the step with this number, or else the last. Nil if there is none.
  func undo(_ number: Int?, at now: Moment) throws -> Step?
  /// Forgets the last step, and says which that was.
  func skipStep(at now: Moment) throws -> String?
}

/// Changing a deck as a whole. Each change is one step, which can be undone.
package protocol DeckEditing {
  func make(deck: String, at now: Moment) throws -> Step
  func rename(deck: String, to name: String, at now: Moment) throws -> Step
  func reset(deck: String, at now: Moment) throws -> Step
  func remove(deck: String, at now: Moment) throws -> Step
  func readingOptions(for deck: String) throws -> ReadingOptions
  /// What the learner should be asked about how one of its files is read, as of the last refresh.
  func doubt(about deck: FlashDeck) throws -> (deck: String, doubt: Doubt)?
  /// How the deck's file would be read with these options.
  func preview(deck: String, options: ReadingOptions) throws -> ParsedDeck
  func setReadingOptions(_ options: ReadingOptions, for deck: String, at now: Moment) throws -> Step
}

/// What a file may be, by its name.
package struct FileKinds: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }

  package static let decks: FileKinds = FileKinds(rawValue: 1)
  package static let texts: FileKinds = FileKinds(rawValue: 2)
  package static let pictures: FileKinds = FileKinds(rawValue: 4)
  package static let dictionaries: FileKinds = FileKinds(rawValue: 8)
}

/// Bringing decks in and taking them out, by paths as a person types or pastes them.
package protocol Transferring {
  /// Returns the files and folders that could complete a path. A folder's entry ends in a slash.
  func entries(startingWith path: String, of kinds: FileKinds) -> [String]
  func exists(_ path: String) -> Bool
  /// Puts a file or a folder on the list where it is. A package is imported.
  func open(_ path: String, at now: Moment) throws -> (deck: String, report: String?)
  func importDeck(_ path: String, at now: Moment) throws -> (deck: String, report: String?)
  /// Imports a dictionary. Returns what to tell the learner, or nil if the file is not a dictionary.
  func importDictionary(_ path: String) throws -> String?
  /// Exports a deck to a file. Returns what to tell the learner.
  func export(_ deck: FlashDeck, to path: String, at now: Moment) throws -> String
}

/// Sharing one schedule with an Anki profile.
package protocol Linking {
  /// What linking means for the profile.
  var terms: String { get }
  /// Returns the folders of the profiles that a path or a name stands for, or with nil of all that can be found.
  func profiles(named name: String?) -> [String]
  /// Links the profile in a folder. Returns what to tell the learner.
  func link(_ folder: String, at now: Moment) throws -> String
  /// Returns how the link stands, or nil if no profile is linked.
  func status(at now: Moment) throws -> LinkStatus?
  /// Sends what it can to the profile, and ends the link. Returns what to tell the learner.
  func stop(at now: Moment) throws -> String
}
