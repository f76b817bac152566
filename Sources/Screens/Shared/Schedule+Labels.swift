import Learning

/// The word in a card's corner.
extension Schedule {
  var badge: String? {
    if isNew { return "New" }
    return lastWasMiss ? "Missed" : nil
  }

  /// How the last answer went, if it was in a cram or a quiz.
  var practiceVerdict: String? { missedPractice.map { $0 ? "Missed" : "Known" } }
}
