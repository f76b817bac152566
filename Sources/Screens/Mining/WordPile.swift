import Canvas
import Content
import Learning
import Platform
import UnicodeText

/// The unknown words of a text, each as the card that it would make, and what has been done with those before them.
final class WordPile: Pile {
  /// What one swipe did.
  struct Move {
    let place: Int
    let former: Vocabulary.Standing
    let choice: Int
    let step: Int?
  }

  private static let lookAhead: Int = 20

  private(set) var vocabulary: Vocabulary
  /// The words still to be dealt, as indices into the vocabulary's words, with the top one last.
  private var queue: [Int]
  private(set) var moves: [Move] = []
  private(set) var card: FlashCard?
  private(set) var nextCard: FlashCard?
  private(set) var shares: (known: Double, next: Double) = (0, 0)
  var deck: String { didSet { deal() } }
  /// The place of the top word's chosen sense.
  var choice: Int = 0 { didSet { deal() } }
  let outcomes: [Grade: Outcome] = [:]

  /// Deals the skipped words last, so that mining goes on where it stopped.
  init(_ vocabulary: Vocabulary, deck: String) {
    (self.vocabulary, self.deck) = (vocabulary, deck)
    let unknown = vocabulary.unknown
    queue = [Vocabulary.Standing.unknown, .skipped].flatMap { standing in
      unknown.filter { vocabulary.words[$0].standing == standing }
    }.reversed()
    deal()
  }

  var count: Int { queue.count }
  var aheadCount: Int { min(count, Self.lookAhead) }
  var word: Vocabulary.Word? { queue.last.map { vocabulary.words[$0] } }
  var sense: Sense? { word?.senses[safe: choice] }
  var madeCount: Int { moves.count { vocabulary.words[$0.place].standing == .hasCard } }

  /// The top word's sense, which is empty if it is in no dictionary, and its sentence.
  var note: (sense: Sense, example: String)? {
    queue.last.map { (sense(of: $0, choice: choice), vocabulary.example(of: $0).plain) }
  }

  func places(standing: Vocabulary.Standing) -> [Int] {
    vocabulary.words.indices.filter { vocabulary.words[$0].standing == standing }
  }

  /// Gives the top word its new standing, and takes it off the pile.
  func settle(as standing: Vocabulary.Standing, step: Int?) {
    guard let place = queue.popLast() else { return }
    moves.append(Move(place: place, former: vocabulary.words[place].standing, choice: choice, step: step))
    vocabulary.words[place].standing = standing
    choice = 0
  }

  func takeBack() {
    guard let move = moves.popLast() else { return }
    vocabulary.words[move.place].standing = move.former
    queue = queue.filter { $0 != move.place } + [move.place]
    choice = move.choice
  }

  /// Puts words that have already been dealt back on top of the pile.
  func dealAgain(_ places: [Int]) {
    let again = Set(places)
    queue = queue.filter { !again.contains($0) } + places.reversed()
    choice = 0
  }

  func badge(of card: FlashCard, isOpen: Bool) -> String { "" }

  func stamp(for action: LearningAction, isOpen: Bool) -> String {
    switch action {
    case .grade(.again): "+ NEW CARD"
    case .later: "↓ SKIP"
    default: "✓ I KNOW IT"
    }
  }

  func face(_ challenge: Challenge, of card: FlashCard, isOpen: Bool, in area: Rect) -> Challenge { challenge }

  private func deal() {
    card = queue.last.map { card(of: $0, choice: choice) }
    nextCard = queue.dropLast().last.map { card(of: $0, choice: 0) }
    shares = (
      vocabulary.knownShare, vocabulary.share(of: queue.suffix(Self.lookAhead).filter { !vocabulary.words[$0].isKnown })
    )
  }

  private func sense(of place: Int, choice: Int) -> Sense {
    let word = vocabulary.words[place]
    return word.senses[safe: choice]
      ?? Sense(word: word.text, reading: nil, text: "", dictionary: "", language: vocabulary.source.language)
  }

  /// Returns the card for a word. The senses are listed under the card, so it shows the sentence and has no answer.
  private func card(of place: Int, choice: Int) -> FlashCard {
    let (sense, example) = (sense(of: place, choice: choice), vocabulary.example(of: place))
    var challenge = Challenge(question: StyledText(sense.word), pronunciation: sense.reading, answer: StyledText())
    if !example.isEmpty { challenge.details.extras = [Extra(name: nil, place: 0, text: example)] }
    return FlashCard(
      id: CardID("word:\(place)"), challenge: challenge, deck: Languages.name(of: vocabulary.source.language))
  }
}
