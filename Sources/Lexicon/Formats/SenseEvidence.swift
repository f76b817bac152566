import Platform
import UnicodeText

/// Ranks the senses of an unranked dictionary by its own phrases: the more of its lines have a German word and an
/// English one in the same pair of phrases, the likelier it is that one means the other.
struct SenseEvidence {
  /// The hash of a word without its ending.
  private typealias Stem = UInt32
  /// A German stem and an English one, and how far to trust that they stand for a sense.
  private typealias Clue = (pair: UInt64, share: Double)

  private static let germanEndings: [[UInt8]] = "ten te en em er es st et e t n s".words.map { Array($0.utf8) }
  private static let englishEndings: [[UInt8]] = "ing ed es ly e s".words.map { Array($0.utf8) }
  private static let fillers: Set<Stem> = Set(
    stems(
      in: "to a an the sb sth be of in on at for with up out off so one your yourself oneself s it and or by from",
      without: englishEndings))
  private static let longestPhrase: Int = 30

  private var phrases: [(line: Int, german: [Stem], english: [Stem])] = []

  mutating func note(german: String, english: String, line: Int) {
    phrases.append(
      (line, Self.stems(in: german, without: Self.germanEndings), Self.stems(in: english, without: Self.englishEndings))
    )
  }

  /// Returns the amount to add to each entry's weight. A rare English word earns less, being of less use to a learner.
  func weights(of entries: [Entry]) -> [Int] {
    let clues = entries.map(Self.clues)
    var counts = Dictionary(clues.joined().map { ($0.pair, (lines: 0.0, last: -1)) }) { first, _ in first }
    var uses: [Stem: Double] = [:]
    for (line, german, english) in phrases {
      for right in english {
        uses[right, default: 0] += 1
        for case let place? in german.lazy.map({ counts.index(forKey: Self.pair($0, right)) }) {
          // Repeats within one line count for little, since its forms and examples mostly restate its first phrase.
          counts.values[place] = (counts.values[place].lines + (counts.values[place].last == line ? 0.15 : 1), line)
        }
      }
    }
    return clues.map { own in
      let evidence = own.map { clue in
        let commonness = min(5, log(1 + uses[Stem(truncatingIfNeeded: clue.pair), default: 0]))
        return clue.share * (16 * log(1 + (counts[clue.pair]?.lines ?? 0)) + 4 * commonness)
      }
      return Int(evidence.max() ?? 0)
    }
  }

  /// Returns a clue for each of the entry's English synonyms. `to go for` has the same stems as `to go`, so a synonym
  /// of several words gets a smaller share.
  private static func clues(to entry: Entry) -> [Clue] {
    guard case let own = stems(in: entry.word, without: germanEndings), own.count == 1 else { return [] }
    return entry.meanings[0].text.pieces("; ").enumerated().compactMap { place, synonym in
      let words = Gloss.removing("()", from: synonym).words.filter { $0 != "to" && !$0.ends(".") }
      let all = stems(in: words.joined(separator: " "), without: englishEndings)
      guard let word = words == ["be"] ? all.first : all.last(where: { !fillers.contains($0) }) else { return nil }
      return (pair(own[0], word), (words.count == 1 ? 1 : 0.7) * (place == 0 ? 1 : 0.9))
    }
  }

  private static func pair(_ german: Stem, _ english: Stem) -> UInt64 { UInt64(german) << 32 | UInt64(english) }

  private static func stems(in phrase: String, without endings: [[UInt8]]) -> [Stem] {
    Gloss.removing("(){}[]<>", from: phrase).withBytes { bytes in
      var stems: [Stem] = []
      for word in bytes.split(whereSeparator: { $0 < 0x80 && !(0x61...0x7A).contains($0 | 0x20) })
      where stems.count < longestPhrase {
        let ending = endings.first { word.count >= $0.count + 3 && word.suffix($0.count).elementsEqual($0) }
        // FNV-1a, of the letters in lower case.
        let stem = word.dropLast(ending?.count ?? 0).reduce(Stem(2_166_136_261)) {
          ($0 ^ Stem($1 | 0x20)) &* 16_777_619
        }
        if !stems.contains(stem) { stems.append(stem) }
      }
      return stems
    }
  }
}
