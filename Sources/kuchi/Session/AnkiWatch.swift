import Platform

/// Says when Anki has closed the linked profile, so that what is waiting can be sent.
final class AnkiWatch {
  /// Anki closes and opens a profile again for a backup or a one-way sync, and must not find it taken.
  private let lookout: Lookout = Lookout(settling: 1.5)
  private var folder: String?
  /// Whether Anki has had it open since an exchange last began.
  private var wasOpen: Bool = false
  /// The collection's, when an exchange last ended.
  private var stamp: String?

  var descriptor: Descriptor? { lookout.descriptor }
  var deadline: Double { lookout.deadline }

  func watch(_ profile: String?) {
    folder = profile
    lookout.watch(profile.map { [$0] } ?? [])
  }

  func noteExchangeBegan() { wasOpen = isOpen }
  func noteExchangeEnded() { stamp = currentStamp }

  /// It must not be asked during an exchange, which opens the profile too.
  func hasClosed(at time: Double) -> Bool {
    guard lookout.hasSettledChanges(at: time) else { return false }
    if isOpen { wasOpen = true }
    return !isOpen && (wasOpen || stamp != currentStamp)
  }

  /// The log is there for as long as the collection is open, and after a crash.
  private var isOpen: Bool { folder.map { Files.exists("\($0)/collection.anki2-wal") } == true }
  private var currentStamp: String? { folder.map { Files.status(of: "\($0)/collection.anki2").stamp } }
}
