import Anki
import Platform

/// Owns this run's one connection to the linked collection's replica, which it opens on first use.
final class ReplicaHandle {
  private let path: String
  private var isLinked: Bool
  private var open: Replica?

  init(path: String, isLinked: Bool) { (self.path, self.isLinked) = (path, isLinked) }

  /// Nil without a link, or until the replica has been made.
  var replica: Replica? {
    if open == nil, isLinked, Files.exists(path) { open = try? Replica(path: path) }
    return open
  }

  /// Lets go of the connection, since the replica may have been made afresh or removed with its link.
  func reset(isLinked: Bool) { (self.isLinked, open) = (isLinked, nil) }
}
