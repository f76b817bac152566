import Gestures

/// One go at writing a word, a character at a time, with the slips that were made.
package struct Attempt {
  /// After so many slips on one stroke, it is shown.
  private static let slipsBeforeHelp: Int = 3
  /// In cells. A press that moves less is a click, which can stand only for a stroke that is shorter than `longestDot`.
  private static let longestClick: Double = 0.6
  private static let longestDot: Double = 3

  package let letters: [Letter]
  private let lookAlikes: [[Letter]]
  private var judges: [StrokeJudge]
  /// For each character, any other that it was written more like.
  private var likelier: [Letter?]
  private var slipsOnStroke: Int = 0
  /// Whether the hand has gone on to something else since the last stroke.
  private var isOver: Bool = false

  /// Of the character that is being written. It stays on the last.
  package private(set) var place: Int = 0
  package private(set) var slips: Int = 0
  /// How many strokes were shown before they were written, and whether the next one is among them.
  package private(set) var shownStrokes: Int = 0
  package private(set) var isNextShown: Bool = false
  /// Whether a stroke came after the last, as the ticks of ば do where は was asked.
  package private(set) var hasSurplus: Bool = false

  /// Nil if the book lacks one of its characters.
  package init?(_ word: String, from book: StrokeBook) {
    letters = word.compactMap(book.letter)
    guard !letters.isEmpty, letters.count == word.count else { return nil }
    (judges, lookAlikes) = (letters.map(StrokeJudge.init), letters.map(book.lookAlikes))
    likelier = letters.map { _ in nil }
  }

  package var letter: Letter { letters[place] }
  /// How many of that character's strokes are written.
  package var written: Int { judges[place].count }
  package var isComplete: Bool { judges[place].isComplete }
  package var isBlank: Bool { place + written == 0 }
  package var strokeCount: Int { letters.reduce(0) { $0 + $1.strokes.count } }

  /// The characters that were written more like others, with those others.
  package var mistaken: [(wanted: Letter, written: Letter)] {
    zip(letters, likelier).compactMap { wanted, written in written.map { (wanted, $0) } }
  }

  /// Returns nil for what is no part of the word, such as a click. `grain` is the height of a cell, as a share of the pad's.
  package mutating func write(_ stroke: Stroke, grain: Double) -> StrokeJudge.Ruling? {
    let ruling = judges[place].ruling(on: stroke, grain: grain)
    let isDot = ruling == .accepted && letter.strokes[written].length < Self.longestDot * grain
    guard stroke.length >= Self.longestClick * grain || isDot else { return nil }
    if isComplete {
      isOver = isOver || isAfterthought(stroke, grain: grain)
      guard !isOver else { return nil }
      hasSurplus = true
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

  /// Takes the last stroke off the pad. Slips stay, and a fault that is mended in this way becomes one.
  package mutating func takeBack() {
    guard !exchange(&hasSurplus, with: false) else {
      slips += 1
      return
    }
    if written == 0, place > 0 { place -= 1 }
    if likelier[place].take() != nil { slips += 1 }
    judges[place].takeBack()
    (slipsOnStroke, isNextShown, isOver) = (0, false, false)
  }

  /// A swipe to the left, which no stroke is like, or the word begun again.
  private func isAfterthought(_ stroke: Stroke, grain: Double) -> Bool {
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
