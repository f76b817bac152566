import Content
import Platform
import UnicodeText

/// Picks wrong choices that are plausible and never right.
struct Distractors {
  /// What makes two answers look alike at a glance.
  private struct Shape {
    let script: Script?
    let length: Double
    let isVerb: Bool
    /// Lesser signs, which all weigh the same.
    let traits: [Bool]

    init(_ text: String) {
      script = text.script
      length = log(Double(text.unicodeScalars.count + 1))
      isVerb = text.begins("to ")
      traits = [
        text.first?.isUppercase == true,
        text.first?.isNumber == true,
        text.ends("?"),
        text.includes("("),
        text.includes(" "),
      ]
    }

    func distance(to other: Shape) -> Double {
      let byScript: Double = script == other.script ? 0 : 10
      let byLength = abs(length - other.length) * 1.5
      let byVerb: Double = isVerb == other.isVerb ? 0 : 2
      let byTraits = Double(zip(traits, other.traits).count { $0 != $1 }) * 0.5
      return byScript + byLength + (byVerb + byTraits)
    }
  }

  /// Another card's answer.
  private struct Candidate {
    let text: String
    let tags: [String]
    let shape: Shape
  }

  private static let count: Int = 3
  /// How much closer a candidate ranks if its card has the same tags as the card that is asked.
  private static let relatedBonus: Double = 0.75

  private let candidates: [Candidate]

  init(pool: [FlashCard]) {
    candidates = pool.compactMap { card in
      guard let text = card.challenge.choiceText else { return nil }
      return Candidate(text: text, tags: card.tags, shape: Shape(text))
    }
  }

  /// Up to three wrong choices. `alternatives` are the other cards that ask the same question.
  func pick(for card: FlashCard, alternatives: [Challenge], using random: inout SeededRandom) -> [String] {
    let rightAnswers = ([card.challenge] + alternatives).compactMap(\.choiceText)
    var taken = Set(rightAnswers.flatMap(Meanings.keys))
    var chosen: [String] = []
    for text in ranked(for: card, using: &random) where chosen.count < Self.count {
      let keys = Meanings.keys(of: text)
      guard keys.isDisjoint(with: taken) else { continue }
      taken.formUnion(keys)
      chosen.append(text)
    }
    return chosen
  }

  /// Returns the candidates, those most like the card's answer first, with some randomness so that the choices vary.
  private func ranked(for card: FlashCard, using random: inout SeededRandom) -> [String] {
    let shape = Shape(card.challenge.choiceText ?? "")
    let scored = candidates.map { candidate in
      let isRelated = !card.tags.isEmpty && candidate.tags == card.tags
      let bonus = isRelated ? Self.relatedBonus : 0
      return (text: candidate.text, distance: candidate.shape.distance(to: shape) + random.fraction() - bonus)
    }
    return scored.sorted { $0.distance < $1.distance }.map(\.text)
  }
}
