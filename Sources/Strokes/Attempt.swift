/// One go at writing a word, a character at a time, with the slips that were made.
package struct Attempt {
  /// After so many slips on one stroke, it is shown.
  private static let slipsBeforeHelp: Int = 3
  /// In cells. A press that moves less is a click, which can stand only for a stroke that is shorter than `longestDot`.
  private static let longestClick: Double = 0.6
  private static let longestDot: Double = 3

  package let letters: [Letter]
  private let lookAlikes: [[Letter]]
  private var judge: StrokeJudge
  private var slipsOnStroke: Int = 0

  /// Of the character that is being written. It stays on the last.
  package private(set) var place: Int = 0
  package private(set) var slips: Int = 0
  /// How many strokes were shown before they were written, and whether the next one is among them.
  package private(set) var shownStrokes: Int = 0
  package private(set) var isNextShown: Bool = false
  /// The last character that was written more like another, with that other.
  package private(set) var mistaken: (wanted: Character, written: Character)?

  /// Nil if the book lacks one of its characters.
  package init?(_ word: String, from book: StrokeBook) {
    letters = word.compactMap(book.letter)
    guard let first = letters.first, letters.count == word.count else { return nil }
    (judge, lookAlikes) = (StrokeJudge(first), letters.map(book.lookAlikes))
  }

  package var letter: Letter { letters[place] }
  /// How many of that character's strokes are written.
  package var written: Int { judge.count }
  package var isComplete: Bool { judge.isComplete }
  package var isBegun: Bool { place + written + slips + shownStrokes > 0 }
  package var strokeCount: Int { letters.reduce(0) { $0 + $1.strokes.count } }

  /// Returns nil for a stray click, which is no slip. `grain` is the height of a cell, as a share of the pad's.
  package mutating func write(_ stroke: Stroke, grain: Double) -> StrokeJudge.Ruling? {
    guard !isComplete else { return nil }
    let ruling = judge.ruling(on: stroke, grain: grain)
    let isDot = letter.strokes[written].length < Self.longestDot * grain
    guard stroke.length >= Self.longestClick * grain || (isDot && ruling == .accepted) else { return nil }
    guard ruling == .accepted else {
      (slips, slipsOnStroke) = (slips + 1, slipsOnStroke + 1)
      if slipsOnStroke >= Self.slipsBeforeHelp { showNext() }
      return ruling
    }
    judge.take(stroke)
    (slipsOnStroke, isNextShown) = (0, false)
    if judge.isComplete { finishLetter(grain: grain) }
    return ruling
  }

  package mutating func showNext() {
    if !isComplete, !exchange(&isNextShown, with: true) { shownStrokes += 1 }
  }

  private mutating func finishLetter(grain: Double) {
    if let other = judge.likelier(among: lookAlikes[place], grain: grain) {
      mistaken = (letter.character, other.character)
    }
    guard place + 1 < letters.count else { return }
    place += 1
    judge = StrokeJudge(letter)
  }
}
