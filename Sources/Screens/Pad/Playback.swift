import Platform
import Strokes

/// Some characters being drawn stroke by stroke, as a pure function of time.
struct Playback {
  /// In seconds: the pen's rest before a stroke, and after a character.
  private static let rests: (stroke: Double, letter: Double) = (0.15, 0.7)

  private let letters: ArraySlice<Letter>
  private let start: Double

  init(_ letters: ArraySlice<Letter>, from start: Double) { (self.letters, self.start) = (letters, start) }

  var end: Double { start + letters.reduce(0) { $0 + Self.seconds(for: $1) } }

  /// Returns how long a stroke takes to play, including the pen's rest before it.
  static func seconds(for stroke: Stroke) -> Double { rests.stroke + 0.15 + 0.5 * stroke.length }

  /// How much of a stroke is drawn after so long. The pen starts and stops gently.
  static func share(of stroke: Stroke, after elapsed: Double) -> Double {
    let share = ((elapsed - rests.stroke) / (seconds(for: stroke) - rests.stroke)).clamped(to: 0...1)
    return share * share * (3 - 2 * share)
  }

  /// Returns the index of the character in sight, how many of its strokes are finished, and how much of the next. Nil
  /// once the playback is over.
  func state(at time: Double) -> (place: Int, finished: Int, share: Double)? {
    var elapsed = time - start
    for (place, letter) in zip(letters.indices, letters) {
      for (index, stroke) in letter.strokes.enumerated() {
        if elapsed < Self.seconds(for: stroke) { return (place, index, Self.share(of: stroke, after: elapsed)) }
        elapsed -= Self.seconds(for: stroke)
      }
      if elapsed < Self.rests.letter { return (place, letter.strokes.count, 0) }
      elapsed -= Self.rests.letter
    }
    return nil
  }

  private static func seconds(for letter: Letter) -> Double {
    letter.strokes.reduce(rests.letter) { $0 + seconds(for: $1) }
  }
}
