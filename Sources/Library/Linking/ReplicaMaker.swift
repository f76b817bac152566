import Anki
import Learning
import Platform
import SQLite

/// Makes the replica, with the link's state in it, from a copy of the collection.
struct ReplicaMaker: Sendable {
  let profile: AnkiProfile
  let now: Moment

  /// Turns a copy of the collection into the replica at `path`. `fill` writes whatever is known of the last exchange.
  func make(
    from copy: String, at path: String, names: [(card: Int, name: Replica.Name)], fill: (LinkState) throws -> Void
  ) throws {
    try Replica.convert(copy: copy, names: names) { replica in
      try LinkState(replica: replica).create()
      try fill(LinkState(replica: replica))
    }
    for suffix in ["-wal", "-shm"] { Files.remove(path + suffix) }
    Files.makePrivate(copy)
    try Files.moveToAnyDisk(copy, to: path)
  }

  /// Returns a `fill` that writes the state which an exchange with the copy would have left, had nothing been done in
  /// kuchi.
  func agreement(with copy: String) throws -> (LinkState) throws -> Void {
    let open = try OpenProfile(copy: copy, of: profile, at: now)
    var memos: [(card: Int, memo: LinkState.Memo)] = []
    try open.forEachCard { memos.append(($0.id, LinkState.Memo($0, logLength: $1))) }
    let cursor = LinkState.SyncCursor(
      profile: open.stamp, shapes: try open.typesAndDecksDigest(), day: open.collection.today.number)
    return { [memos, unsent = try open.unsentNotes()] state in
      try state.keep(memos)
      try state.set(cursor)
      try state.set(unsentNotes: unsent)
    }
  }
}
