import Content
import UnicodeText

/// The settings in force, everywhere or for one deck. Each property starts at its default, and `Setting` says how it is
/// written.
package struct Settings: Equatable, Sendable {
  package enum Asking: String, CaseIterable, Sendable { case swipe, typed, written }
  package enum Direction: String, CaseIterable, Sendable { case question, answer, both }
  package enum Autoplay: String, CaseIterable, Sendable { case sounds, off, speech }
  package enum Appearance: String, CaseIterable, Sendable { case auto, light, dark }

  package internal(set) var name: String = ""
  package internal(set) var remembersRight: Bool = false
  package internal(set) var spaceGrades: Bool = false
  package internal(set) var syncFolder: String = ""
  package internal(set) var givesLessons: Bool = false
  package internal(set) var ask: Asking = .swipe
  package internal(set) var direction: Direction = .question
  package internal(set) var roundSize: Int = 20
  package internal(set) var steps: Steps?
  package internal(set) var relearningSteps: Steps?
  package internal(set) var leechMisses: Int = 8
  package internal(set) var newPerDay: Int = 20
  package internal(set) var cardsPerDay: Int?
  package internal(set) var minutesPerDay: Int?
  package internal(set) var daysOff: DaysOff?
  package internal(set) var rolloverHour: Int = 4
  package internal(set) var shufflesNewCards: Bool = false
  package internal(set) var newCards: DayPlan.Placing = .after
  package internal(set) var retention: Double = 0.9
  package internal(set) var examDate: Day?
  package internal(set) var examQuery: Search?
  package internal(set) var cardColor: String = "red"
  package internal(set) var cardScale: Double = 1
  package internal(set) var pronouncesOnFront: Bool = false
  package internal(set) var drawsLargeText: Bool = true
  package internal(set) var hiddenExtras: [String] = []
  package internal(set) var autoplay: Autoplay = .sounds
  package internal(set) var language: String = ""
  package internal(set) var speechCommand: String = ""
  package internal(set) var challengeMode: QuizMode = .choice
  package internal(set) var challengeAsksPronunciation: Bool = false
  package internal(set) var challengeQuestions: Int = 10
  package internal(set) var appearance: Appearance = .auto
  package internal(set) var usesGraphics: Bool = true
  package internal(set) var reducesMotion: Bool = false
  package internal(set) var usesMouse: Bool = true
  package internal(set) var dragGain: Double = 1
  package internal(set) var ringsBell: Bool = false
  package internal(set) var reordersText: Bool = true

  /// The keys that actions have been given, by the actions' names.
  package var keys: [String: String] = [:]
  /// What the linked Anki profile says of the deck; nil for any other deck.
  package var linked: LinkedDeck?
  private let texts: [Setting: String]

  /// `texts` have been validated.
  package init(_ texts: [Setting: String] = [:]) {
    self.texts = texts
    for (setting, text) in texts { setting.definition.property.assign(text, &self) }
  }

  package static func == (a: Settings, b: Settings) -> Bool {
    a.texts == b.texts && a.keys == b.keys && a.linked == b.linked
  }

  /// Returns a setting's value as the settings file would have it.
  package func text(of setting: Setting) -> String { texts[setting] ?? setting.standard }

  package var isAnswerFirst: Bool { direction == .answer }
  package var isBothWays: Bool { direction == .both }

  package func hides(_ extra: Extra) -> Bool { hiddenExtras.contains { $0.caseFolded == extra.key.caseFolded } }
}
