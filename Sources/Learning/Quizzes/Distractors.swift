import Platform
import UnicodeText

/// Picks wrong choices that are plausible and never right.
struct Distractors {
  /// What makes two answers look alike at a glance.
  private struct Shape {
    let script: Script?
    let length: Double
    let traits: [Bool]

    init(_ text: String) {
      script = text.script
      length = log(Double(text.unicodeScalars.count + 1))
      traits = [
        text.begins("to "), text.first?.isUppercase == true, text.ends("?"), text.includes("("), text.includes(" "),
        text.first?.isNumber == true,
      ]
    }

    func distance(to other: Shape) -> Double {
      let unlike = zip(traits, other.traits).enumerated().filter { $1.0 != $1.1 }.map { $0.offset == 0 ? 2 : 0.5 }
      return (script == other.script ? 0 : 10) + abs(length - other.length) * 1.5 + unlike.reduce(0, +)
    }
  }

  private let candidates: [(text: String, tags: [String], shape: Shape)]

  init(pool: [FlashCard]) {
    candidates = pool.compactMap { card in
      card.challenge.choiceText.map { ($0, card.tags, Shape($0)) }
    }
  }

  /// Up to three wrong choices. `alternatives` are the other cards that ask the same question.
  func pick(for card: FlashCard, alternatives: [Challenge], using random: inout SeededRandom) -> [String] {
    let own = card.challenge.extras.wrongChoices
    guard own.isEmpty else { return Array(Set(own).sorted().shuffled(using: &random).prefix(3)) }
    let shape = Shape(card.challenge.choiceText ?? "")
    var taken = Set(([card.challenge] + alternatives).compactMap(\.choiceText).flatMap(Meanings.keys))
    let ranked = candidates.map { candidate in
      let isRelated = !card.tags.isEmpty && candidate.tags == card.tags
      return (candidate.text, candidate.shape.distance(to: shape) + random.fraction() - (isRelated ? 0.75 : 0))
    }
    var chosen: [String] = []
    for (text, _) in ranked.sorted(by: { $0.1 < $1.1 }) where chosen.count < 3 {
      let keys = Meanings.keys(of: text)
      guard keys.isDisjoint(with: taken) else { continue }
      taken.formUnion(keys)
      chosen.append(text)
    }
    return chosen
  }
}

extension Challenge {
  /// The answer on one line, to be chosen among others; nil if it is only a picture or a sound.
  package var choiceText: String? { expected.text.collapsed.nonEmpty }

  /// What two cards share if they ask the same.
  package var questionKey: String {
    question.plain.collapsed.caseFolded + extras.questionMedia.map(\.name).joined()
  }
}
