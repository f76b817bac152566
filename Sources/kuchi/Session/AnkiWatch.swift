import Platform

/// Says when to send what is waiting: once Anki has closed the linked profile, and when the learner pauses, who may be
/// about to open it.
final class AnkiWatch {
  /// How many seconds without input count as a pause.
  private static let pause: Double = 30

  /// Anki closes and opens a profile again for a backup or a one-way sync, and must not find it taken.
  private let folderWatcher: FolderWatcher = FolderWatcher(settling: 1.5)
  private var folder: String?
  /// Whether Anki has had it open since an exchange last began.
  private var wasOpen: Bool = false
  /// The collection's, when an exchange last ended.
  private var stamp: String?
  private var pauseEnd: Double = .infinity

  var descriptor: Descriptor? { folderWatcher.descriptor }
  var deadline: Double { min(folderWatcher.deadline, pauseEnd) }

  func watch(_ profile: String?) {
    folder = profile
    folderWatcher.watch(profile.map { [$0] } ?? [])
  }

  func noteExchangeBegan() { wasOpen = isOpen }
  func noteExchangeEnded() { stamp = currentStamp }

  func noteInput(at time: Double) { if folder != nil { pauseEnd = time + Self.pause } }

  /// Whether the learner has just paused. True once for each pause, and never while Anki is open.
  func isInPause(at time: Double) -> Bool {
    guard time >= pauseEnd else { return false }
    pauseEnd = .infinity
    return !isOpen
  }

  /// Whether Anki has just closed the profile. Do not ask during an exchange, which opens the profile too.
  func hasClosed(at time: Double) -> Bool {
    guard folderWatcher.hasSettledChanges(at: time) else { return false }
    if isOpen { wasOpen = true }
    return !isOpen && (wasOpen || stamp != currentStamp)
  }

  /// The log is there for as long as the collection is open, and after a crash.
  private var isOpen: Bool { folder.map { Files.exists("\($0)/collection.anki2-wal") } == true }
  private var currentStamp: String? { folder.map { Files.status(of: "\($0)/collection.anki2").stamp } }
}
