import Learning

/// The word in a card's corner.
extension Schedule {
  var badge: String? {
    if isNew { return "New" }
    return lastWasMiss ? "Missed" : step == nil ? nil : "Learning"
  }

  /// How it went the last time, if that was in a cram or a quiz.
  var practiceVerdict: String? { knewAtOnce.map { $0 ? "Known" : "Missed" } }
}

extension Outcome {
  /// When it would bring the card back, for a grade's label.
  var label: String {
    func tenths(_ count: Int, per unit: Double) -> String { Setting.text((Double(count) / unit * 10).rounded() / 10) }
    return switch (days, seconds) {
    case (0, 0): isPreview ? "end" : "today"
    case (0, ..<60): "\(seconds)s"
    case (0, ..<3600): "\((seconds + 30) / 60)m"
    case (0, _): tenths(seconds, per: 3600) + "h"
    case (..<60, _): "\(days)d"
    case (..<365, _): tenths(days, per: 30.4) + "mo"
    default: tenths(days, per: 365) + "y"
    }
  }
}
