import Canvas
import Learning
import Platform
import UnicodeText

/// What is known about a card: its standing, its memory, its answers over time and where it is written.
struct CardFacts: Equatable {
  static let height: Int = 4

  private let standing: String
  private let memory: String
  private let answers: [Answer]
  private let place: String

  init(_ card: FlashCard, context: Context) {
    let schedule = card.schedule
    var facts = [card.status(on: context.today), counted(schedule.reviews, "review")]
    if schedule.tally.lapses > 0 { facts.append(counted(schedule.tally.lapses, "lapse")) }
    if schedule.tally.isLeech(after: context.settings(for: card.deck).leechMisses) { facts.append("leech") }
    standing = (facts + card.tags.map { "#" + $0 }).joined(separator: " · ")
    if let own = schedule.memory,
      let recall = schedule.recall(on: context.today, using: context.library.study.memoryModel(for: card.deck))
    {
      memory =
        "recall \(Int((recall * 100).rounded()))% · stability \(decimal(own.stability, places: 1))d · difficulty \(decimal(own.difficulty, places: 1))"
    } else {
      memory = ""
    }
    answers = (try? context.library.cards.answers(to: card.id)) ?? []
    place = card.origin.file.begins("/") ? "\(card.origin.file):\(card.origin.line)" : "Built in"
  }

  func layOut(in frame: Rect, scene: inout Scene) {
    scene.add("facts", in: frame, model: self) { [theme = scene.theme] grid in
      grid.draw(standing, in: frame.row(0), .center, theme.text)
      grid.draw(memory, in: frame.row(1), .center, theme.muted)
      drawAnswers(in: frame.row(2), theme: theme, on: &grid)
      grid.draw(place.keepingEnd(width: frame.width), in: frame.row(answers.isEmpty ? 1 : 3), .center, theme.muted)
    }
  }

  /// Draws the latest answers that fit, with the days between them: `2026-03-01 ✗ ✓ 2d ✓ 9d ✓`.
  private func drawAnswers(in line: Rect, theme: Theme, on grid: inout Grid) {
    var pieces: [(text: String, style: Style)] = []
    var (first, width) = (answers.endIndex, 11)
    while first > 0, width + 9 < line.width {
      first -= 1
      if let next = answers[safe: first + 1], next.day > answers[first].day {
        pieces.append(("\(next.day - answers[first].day)d", theme.muted))
      }
      pieces.append(answers[first].grade.isRemembered ? ("✓", theme.good) : ("✗", theme.bad))
      width = pieces.reduce(11) { $0 + $1.text.count + 1 }
    }
    guard let start = answers[safe: first] else { return }
    var rest = line.centered(width: width - 1)
    for (text, style) in [(start.day.description, theme.muted)] + pieces.reversed() {
      grid.draw(text, in: rest, .left, style)
      rest = rest.column(text.count + 1, width: rest.width - text.count - 1)
    }
  }
}

extension FlashCard {
  func status(on today: Day) -> String {
    guard isActive else { return "aside" }
    guard schedule.tally.buriedDay != today else { return "buried" }
    guard let due = schedule.due else { return schedule.practiceVerdict?.lowercased() ?? "new" }
    return due <= today ? "due" : "in \(due - today)d"
  }
}
