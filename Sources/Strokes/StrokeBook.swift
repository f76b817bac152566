import Gestures
import Platform
import UnicodeText

/// KanjiVG's strokes, from the file that `StrokePacker` makes.
///
/// After its first line, the file has the number of characters, the total size of their records, and a sorted table of
/// each one's code point and offset, all as little-endian 32-bit numbers. A record starts with a byte for the number of
/// strokes. Each stroke is a byte for the number of its cubic curves, its start, and three points for each curve. A
/// point is two bytes.
package struct StrokeBook: Sendable {
  private static let magic: [UInt8] = Array("kuchi strokes 1\n".utf8)
  private static let tableStart: Int = magic.count + 8
  private static let largestFile: Int = 20_000_000
  /// The rough length of the straight segments that a curve is cut into.
  private static let segmentLength: Double = 0.02
  private static let lookAlikeDistance: Double = 0.35
  /// Small kana and marks, which are left out of look-alikes, since alone on a pad they may be written at any size.
  private static let smallKana: String = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ゛゜ゝゞ"

  private let bytes: [UInt8]

  package init(path: String) throws(Failure) {
    bytes = try Files.bytes(of: path, atMost: Self.largestFile)
    guard bytes.starts(with: Self.magic), bytes.count >= Self.tableStart,
      bytes.count == recordsStart + number(at: Self.magic.count + 4)
    else { throw Failure("it is damaged, or for another version of kuchi", file: path) }
  }

  package func covers(_ word: String) -> Bool { word.allSatisfy { index(of: $0) != nil } }

  package func letter(_ character: Character) -> Letter? {
    guard let strokes = index(of: character).map(controlPoints), !strokes.isEmpty else { return nil }
    return Letter(character, strokes: strokes.map(Self.flattened))
  }

  /// Returns the characters that could be mistaken for `letter`. Among those with as many strokes, they are all kana,
  /// and for a kanji also the kanji whose strokes start and end in similar places.
  package func lookAlikes(of letter: Letter) -> [Letter] {
    guard !Self.smallKana.contains(letter.character) else { return [] }
    return (0..<count).compactMap { index in
      guard Int(record(at: index).first ?? 0) == letter.strokes.count, let other = Unicode.Scalar(code(at: index)),
        Character(other) != letter.character, !Self.smallKana.unicodeScalars.contains(other)
      else { return nil }
      if other.script?.isKana == true || other == "ー" { return self.letter(Character(other)) }
      guard other.script == .han, letter.script == .han else { return nil }
      let isNear = zip(controlPoints(at: index), letter.strokes).allSatisfy { points, own in
        max((points[0] - own.start).length, (points[points.count - 1] - own.end).length) < Self.lookAlikeDistance
      }
      return isNear ? self.letter(Character(other)) : nil
    }
  }

  private var count: Int { number(at: Self.magic.count) }
  private var recordsStart: Int { Self.tableStart + 8 * count }

  private func number(at place: Int) -> Int { bytes[place..<place + 4].reversed().reduce(0) { $0 << 8 | Int($1) } }

  private func code(at index: Int) -> Int { number(at: Self.tableStart + 8 * index) }

  private func index(of character: Character) -> Int? {
    guard character.unicodeScalars.count == 1, let wanted = character.unicodeScalars.first.map({ Int($0.value) })
    else { return nil }
    let index = (0..<count).partitionPoint { code(at: $0) >= wanted }
    return index < count && code(at: index) == wanted ? index : nil
  }

  private func record(at index: Int) -> ArraySlice<UInt8> {
    bytes.dropFirst(recordsStart + number(at: Self.tableStart + 8 * index + 4))
  }

  /// Returns the control points of each of a character's strokes, or none if its record is cut short.
  private func controlPoints(at index: Int) -> [[Point]] {
    var (rest, strokes) = (record(at: index), [[Point]]())
    for _ in 0..<(rest.popFirst() ?? 0) {
      guard let curves = rest.popFirst(), case let size = 2 + 6 * Int(curves), rest.count >= size else { return [] }
      let places = stride(from: rest.startIndex, to: rest.startIndex + size, by: 2)
      strokes.append(places.map { Point(x: Double(bytes[$0]) / 255, y: Double(bytes[$0 + 1]) / 255) })
      rest = rest.dropFirst(size)
    }
    return strokes
  }

  private static func flattened(_ controls: [Point]) -> Stroke {
    var points = [controls[0]]
    for first in stride(from: 0, to: controls.count - 1, by: 3) {
      let curve = Array(controls[first...first + 3])
      let steps = 1 + Int(Stroke(curve).length / segmentLength)
      for step in 1...steps {
        let (done, left) = (Double(step) / Double(steps), 1 - Double(step) / Double(steps))
        let weights = [left * left * left, 3 * left * left * done, 3 * left * done * done, done * done * done]
        points.append(zip(curve, weights).reduce(.zero) { $0 + $1.0 * $1.1 })
      }
    }
    return Stroke(points)
  }
}
