import Platform

/// Notices changes in folders, and tells of them once they have settled, since an editor saves in several steps.
final class FolderWatcher {
  /// How many seconds after a change it is told of.
  private let settling: Double

  private var folders: [String] = []
  private var watch: FolderWatch?
  private(set) var deadline: Double = .infinity

  init(settling: Double = 0.15) { self.settling = settling }

  var descriptor: Descriptor? { watch?.descriptor }

  func watch(_ wanted: [String]) {
    guard wanted != folders else { return }
    folders = wanted
    watch = wanted.isEmpty ? nil : FolderWatch(wanted)
  }

  func hasSettledChanges(at time: Double) -> Bool {
    if watch?.takeChanges() == true { deadline = min(deadline, time + settling) }
    guard time >= deadline else { return false }
    deadline = .infinity
    return true
  }
}
