import Content
import Platform
import UnicodeText

/// Every setting, in the order of the Settings tab. The file, the command, the manual and the tab all come from
/// `definition`, and its default from its property in `Settings`.
package enum Setting: String, CaseIterable, Sendable {
  case name
  case rememberedSide = "remembered_side"
  case syncFolder = "sync_folder"
  case lessons, ask, direction
  case roundSize = "round_size"
  case steps
  case relearningSteps = "relearning_steps"
  case leechMisses = "leech_misses"
  case newPerDay = "new_per_day"
  case cardsPerDay = "cards_per_day"
  case minutesPerDay = "minutes_per_day"
  case daysOff = "days_off"
  case rolloverHour = "rollover_hour"
  case newOrder = "new_order"
  case newCards = "new_cards"
  case retention
  case examDate = "exam_date"
  case examQuery = "exam_query"
  case cardColor = "card_color"
  case cardScale = "card_scale"
  case pronunciation
  case largeText = "large_text"
  case hiddenExtras = "hidden_extras"
  case autoplay, language
  case speechCommand = "speech_command"
  case challengeMode = "challenge_mode"
  case challengeAsks = "challenge_asks"
  case challengeQuestions = "challenge_questions"
  case appearance, graphics, motion, mouse, space
  case dragGain = "drag_gain"
  case sound, bidi

  /// The settings that a newcomer is shown. The Settings tab folds the others away under Advanced.
  package static let basic: [Setting] = [
    .name, .newPerDay, .lessons, .ask, .direction, .rememberedSide, .autoplay, .cardColor, .appearance, .syncFolder,
  ]

  package enum Group: String, CaseIterable, Sendable {
    case you = "You"
    case learning = "Learning"
    case eachDay = "Each day"
    case cards = "Cards"
    case challenge = "Challenge"
    case terminal = "Terminal"
  }

  package struct Definition {
    package let group: Group
    package let title: String
    package let property: SettingProperty
    package let summary: String
    package let isPerDeck: Bool

    init(_ group: Group, _ title: String, _ property: SettingProperty, _ summary: String, isPerDeck: Bool = false) {
      (self.group, self.title, self.property, self.summary, self.isPerDeck) = (
        group, title, property, summary, isPerDeck
      )
    }
  }

  package var definition: Definition {
    switch self {
    case .name: Definition(.you, "Your name", .text(\.name), "What kuchi calls you")
    case .rememberedSide:
      Definition(
        .you, "Remembered side", .flag(\.remembersRight, "right", or: "left"),
        "The swipe and the arrow for a card that you knew")
    case .space:
      Definition(
        .terminal, "Space", .flag(\.spaceGrades, "good", or: "show"),
        "Good has Space show the answer, and then grade it")
    case .syncFolder:
      Definition(.you, "Sync folder", .text(\.syncFolder), "A shared folder for your answers and your decks")
    case .lessons:
      Definition(.learning, "Lessons", .flag(\.givesLessons), "Teach new cards before asking them", isPerDeck: true)
    case .ask:
      Definition(
        .learning, "Answer by", .choice(\.ask), "In Learn, grade yourself, type, or write kana and kanji",
        isPerDeck: true)
    case .direction:
      Definition(
        .learning, "Direction", .choice(\.direction), "The side that is shown first; both learns each way",
        isPerDeck: true)
    case .roundSize:
      Definition(.learning, "Round size", .whole(\.roundSize, 1...9999, step: 5), "The most cards in one round")
    case .steps:
      Definition(
        .learning, "Learning steps", .parsed(\.steps), "Waits before a new card's days begin, such as 1m 10m",
        isPerDeck: true)
    case .relearningSteps:
      Definition(
        .learning, "Relearning steps", .parsed(\.relearningSteps), "Waits after a learnt card is missed, such as 10m",
        isPerDeck: true)
    case .leechMisses:
      Definition(
        .learning, "Leech after", .whole(\.leechMisses, 1...999, step: 1),
        "Misses, on different days, after which a card is a leech", isPerDeck: true)
    case .newPerDay:
      Definition(
        .eachDay, "New cards a day", .whole(\.newPerDay, 0...999_999, step: 5), "New cards a day, for each deck",
        isPerDeck: true)
    case .cardsPerDay:
      Definition(
        .eachDay, "Most cards a day", .limit(\.cardsPerDay, step: 10),
        "The most cards a day in a deck with its subdecks", isPerDeck: true)
    case .minutesPerDay:
      Definition(
        .eachDay, "Minutes a day", .limit(\.minutesPerDay, step: 5),
        "A limit in time, at your own pace. Due cards come first", isPerDeck: true)
    case .daysOff:
      Definition(.eachDay, "Days off", .parsed(\.daysOff), "Weekdays and dates, such as sun 2027-03-01..2027-03-14")
    case .rolloverHour:
      Definition(.eachDay, "New day at", .whole(\.rolloverHour, 0...23, step: 1), "The hour at which a new day starts")
    case .newOrder:
      Definition(
        .eachDay, "Order of new cards", .flag(\.shufflesNewCards, "random", or: "file"), "The order of new cards",
        isPerDeck: true)
    case .newCards:
      Definition(
        .eachDay, "New cards come", .choice(\.newCards), "Where new cards stand among the due ones", isPerDeck: true)
    case .retention:
      Definition(
        .eachDay, "Retention", .number(\.retention, 0.7...0.99, step: 0.01),
        "The share of due cards that you aim to remember", isPerDeck: true)
    case .examDate:
      Definition(.eachDay, "Exam date", .parsed(\.examDate), "Plan for that morning, as YYYY-MM-DD", isPerDeck: true)
    case .examQuery:
      Definition(
        .eachDay, "Exam covers", .parsed(\.examQuery), "A query for the cards that the exam covers", isPerDeck: true)
    case .cardColor: Definition(.cards, "Card colour", .color(\.cardColor), "The colour of the cards")
    case .cardScale:
      Definition(.cards, "Card size", .number(\.cardScale, 0.5...3, step: 0.1), "The size of the cards")
    case .pronunciation:
      Definition(
        .cards, "Pronunciation side", .flag(\.pronouncesOnFront, "front", or: "back"),
        "The side that shows the pronunciation", isPerDeck: true)
    case .largeText:
      Definition(
        .cards, "Large text", .flag(\.drawsLargeText, "auto"),
        "Without pixels, draw a short Japanese or Chinese question large", isPerDeck: true)
    case .hiddenExtras:
      Definition(
        .cards, "Hidden extras", .list(\.hiddenExtras), "The extras that are not shown, with commas between",
        isPerDeck: true)
    case .autoplay:
      Definition(
        .cards, "Autoplay", .choice(\.autoplay), "Play a side's sounds; speech also speaks the rest", isPerDeck: true)
    case .language:
      Definition(
        .cards, "Voice language", .text(\.language), "The voice for speech, such as ja or es; empty goes by the deck",
        isPerDeck: true)
    case .speechCommand:
      Definition(
        .cards, "Speech command", .text(\.speechCommand),
        "A program that speaks its standard input; {language} is filled in")
    case .challengeMode: Definition(.challenge, "Mode", .choice(\.challengeMode), "How a challenge asks")
    case .challengeAsks:
      Definition(
        .challenge, "Ask for", .flag(\.challengeAsksPronunciation, "pronunciation", or: "answer"),
        "What a challenge asks for")
    case .challengeQuestions:
      Definition(.challenge, "Questions", .whole(\.challengeQuestions, 1...999, step: 5), "The length of a challenge")
    case .appearance:
      Definition(.terminal, "Appearance", .choice(\.appearance), "Follow the terminal's background, or paint one")
    case .graphics:
      Definition(
        .terminal, "Graphics", .flag(\.usesGraphics, "auto"), "Draw cards in pixels, where the terminal has them")
    case .motion:
      Definition(
        .terminal, "Motion", .flag(\.reducesMotion, "reduced", or: "full"),
        "Reduced motion has no tilt, springs or flights")
    case .mouse:
      Definition(.terminal, "Mouse", .flag(\.usesMouse), "Off leaves the mouse to the terminal, for selecting text")
    case .dragGain:
      Definition(
        .terminal, "Drag speed", .number(\.dragGain, 1...5, step: 0.5), "The card's speed over the pointer's, sideways")
    case .sound: Definition(.terminal, "Bell", .flag(\.ringsBell), "Ring the terminal's bell on a tap and a tickle")
    case .bidi:
      Definition(
        .terminal, "Right-to-left text", .flag(\.reordersText), "Off if your terminal reorders Hebrew and Arabic itself"
      )
    }
  }

  package static func named(_ key: String) throws(Failure) -> Setting {
    if let setting = Setting(rawValue: key) { return setting }
    let advice = closest(to: key, among: allCases.map(\.rawValue)).map { "did you mean \($0)?" }
    throw Failure("there is no setting '\(key.prefix(40))'; \(advice ?? "`kuchi config` lists them")")
  }

  package var standard: String { definition.property.standard }
  package var values: SettingValues { definition.property.values }
  package var summary: String { definition.summary }
  package var isPerDeck: Bool { definition.isPerDeck }
  /// Whether the setting decides which cards are dealt and when, so that all of a learner's machines need the same
  /// value.
  package var affectsScheduling: Bool { [.learning, .eachDay].contains(definition.group) }

  /// The value as it is stored, or a failure that says what is allowed.
  package func validated(_ text: String) throws(Failure) -> String {
    do { return try values.validated(text) } catch {
      throw Failure("\(rawValue) cannot be '\(text.prefix(40))'; \(error.message)")
    }
  }

  /// A number as it is stored: to three places at most, and with no point if it is whole.
  package static func text(_ number: Double) -> String {
    let rounded = (number * 1000).rounded() / 1000
    return rounded == rounded.rounded() ? String(Int(rounded)) : String(rounded)
  }
}
