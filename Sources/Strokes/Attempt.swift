import Gestures

/// One go at writing a word, a character at a time, with the slips that were made.
package struct Attempt {
  /// The number of slips on one stroke after which that stroke is shown.
  private static let slipsBeforeHelp: Int = 3
  /// Lengths in cell heights. A press that moves less than `longestClick` is a click, which can stand only for a stroke
  /// that is shorter than `longestDot`.
  private static let longestClick: Double = 0.6
  private static let longestDot: Double = 3

  package let letters: [Letter]
  private let lookAlikes: [[Letter]]
  private var judges: [StrokeJudge]
  /// For each character, the look-alike that the writing resembled more, if any.
  private var likelier: [Letter?]
  private var slipsOnStroke: Int = 0
  /// Whether the learner has swiped or begun the word again since finishing it. Further strokes are then ignored.
  private var isOver: Bool = false

  /// The index of the character being written. It stays on the last character once the word is complete.
  package private(set) var place: Int = 0
  package private(set) var slips: Int = 0
  /// How many strokes were shown before they were written, and whether the next one is among them.
  package private(set) var shownStrokes: Int = 0
  package private(set) var isNextShown: Bool = false
  /// Whether a stroke came after the last, as the ticks of ば do where は was asked.
  package private(set) var hasExtraStroke: Bool = false

  /// Returns nil if the word is empty, or the book lacks one of its characters.
  package init?(_ word: String, from book: StrokeBook) {
    letters = word.compactMap(book.letter)
    guard !letters.isEmpty, letters.count == word.count else { return nil }
    (judges, lookAlikes) = (letters.map(StrokeJudge.init), letters.map(book.lookAlikes))
    likelier = letters.map { _ in nil }
  }

  package var letter: Letter { letters[place] }
  /// How many strokes of the current character are written.
  package var written: Int { judges[place].count }
  package var isComplete: Bool { judges[place].isComplete }
  package var isBlank: Bool { place + written == 0 }
  package var strokeCount: Int { letters.reduce(0) { $0 + $1.strokes.count } }

  /// The characters that were written more like others, with those others.
  package var mistaken: [(wanted: Letter, written: Letter)] {
    zip(letters, likelier).compactMap { wanted, written in written.map { (wanted, $0) } }
  }

  /// Judges a stroke and records the result. Returns nil for input that is no part of the word, such as a click.
  /// `grain` is the height of a cell, as a share of the pad's.
  package mutating func write(_ stroke: Stroke, grain: Double) -> StrokeJudge.Ruling? {
    let ruling = judges[place].ruling(on: stroke, grain: grain)
    let isDot = ruling == .accepted && letter.strokes[written].length < Self.longestDot * grain
    guard stroke.length >= Self.longestClick * grain || isDot else { return nil }
    if isComplete {
      isOver = isOver || isSwipeOrRestart(stroke, grain: grain)
      guard !isOver else { return nil }
      hasExtraStroke = true
    } else if ruling == .accepted {
      take(stroke, grain: grain)
    } else {
      (slips, slipsOnStroke) = (slips + 1, slipsOnStroke + 1)
      if slipsOnStroke >= Self.slipsBeforeHelp { showNext() }
    }
    return ruling
  }

  package mutating func showNext() {
    if !isComplete, !exchange(&isNextShown, with: true) { shownStrokes += 1 }
  }

  /// Takes the last stroke off the pad. Earlier slips still count, and undoing a surplus stroke or a look-alike adds
  /// one.
  package mutating func takeBack() {
    guard !exchange(&hasExtraStroke, with: false) else {
      slips += 1
      return
    }
    if written == 0, place > 0 { place -= 1 }
    if likelier[place].take() != nil { slips += 1 }
    judges[place].takeBack()
    (slipsOnStroke, isNextShown, isOver) = (0, false, false)
  }

  /// Whether a stroke after the finished word is a swipe to the left, which no real stroke resembles, or the word begun
  /// again.
  private func isSwipeOrRestart(_ stroke: Stroke, grain: Double) -> Bool {
    let way = stroke.end - stroke.start
    return -way.x > 3 * abs(way.y) || StrokeJudge(letters[0]).ruling(on: stroke, grain: grain) == .accepted
  }

  private mutating func take(_ stroke: Stroke, grain: Double) {
    judges[place].take(stroke)
    (slipsOnStroke, isNextShown) = (0, false)
    guard isComplete else { return }
    likelier[place] = judges[place].likelier(among: lookAlikes[place], grain: grain)
    place = min(place + 1, letters.count - 1)
  }
}
