/// Where a card stands, as its history gives it.
package struct Schedule: Equatable, Sendable {
  /// Nil for a new card.
  package var due: Day?
  package var memory: Memory?
  /// The days of the first and last reviews since any reset.
  package var firstDay: Day?
  package var lastDay: Day?
  /// Every graded answer in force, those before a reset too.
  package var reviews: Int = 0
  package var lastWasMiss: Bool = false
  /// If the last answer was in Challenge or cram, whether it was a miss.
  package var missedPractice: Bool?
  package var isActive: Bool = true

  package init() {}

  package var isNew: Bool { due == nil }

  /// Higher for a card that is more in need of practice: missed cards, then fading ones and new ones, then the rest.
  package func weakness(on today: Day, using model: MemoryModel) -> Double {
    let missed: Double = missedPractice.map { $0 ? 1 : -0.5 } ?? (lastWasMiss ? 1 : 0)
    guard let memory, let lastDay else { return missed + 0.5 }
    // Looking a week ahead tells apart cards that were all seen today.
    let recall = model.retrievability(after: max(0, today - lastDay) + 7, stability: memory.stability)
    return missed + (1 - recall) + memory.difficulty / 40
  }
}
