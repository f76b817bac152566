import Learning

/// The words that describe a card's schedule in its corner.
extension Schedule {
  var badge: String? {
    if isNew { return "New" }
    return lastWasMiss ? "Missed" : step == nil ? nil : "Learning"
  }

  /// "Known" or "Missed" if the card's last answer was in a cram or a quiz; otherwise nil.
  var practiceVerdict: String? { knewAtOnce.map { $0 ? "Known" : "Missed" } }
}

extension Outcome {
  /// The wait until the card comes back, such as "10m" or "3d", for a grade's label.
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
