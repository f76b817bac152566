import Anki
import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// A note that kuchi has written to the profile. It is kept for a while, since a restored backup may take that back,
/// and so may a sync with a phone that has changed the note too.
struct SentNote {
  /// What has become of the text that kuchi wrote.
  enum Fate {
    case stands
    /// The write was lost, and is to be made again as an edit of `base`.
    case undone(base: NoteText)
    /// Someone has replaced the text. `knowingly` says that they had probably seen it.
    case replaced(knowingly: Bool)
  }

  private static let mostEarlier: Int = 8
  /// Whoever changes a note this many seconds after a sync has sent it is taken to have seen kuchi's text.
  private static let timeToReachPhone: Int = 12 * 3600

  /// The modification time, Anki's `mod`, that the write gave the note.
  var modified: Int
  /// When the note was last written, in Unix seconds.
  private(set) var written: Int
  /// Anki's position for the next new card, just before kuchi added this note. Nil if kuchi did not add it.
  var position: Int?
  /// The note as it was before each recent write: digests of its fields, and its tags.
  private var earlier: [NoteText] = []
  /// The indices of the fields that kuchi's writes changed. The other fields came from Anki.
  private var ownFields: Set<Int> = []
  /// The tags that kuchi's writes added or removed.
  private var ownTags: Set<String> = []
  /// The time, in Unix seconds, of the first sync after which the written text was still in the profile.
  var synced: Int?

  init(modified: Int, position: Int?) { (self.modified, written, self.position) = (modified, modified, position) }

  init?(packed: String) {
    guard let json = try? JSON(parsing: packed) else { return nil }
    self.init(modified: json["mod"]?.integer ?? 0, position: json["position"]?.integer)
    (written, synced) = (json["written"]?.integer ?? modified, json["synced"]?.integer)
    ownFields = Set((json["fields"]?.elements ?? []).compactMap(\.integer))
    ownTags = Set(json["tags"]?.text?.words ?? [])
    earlier = (json["earlier"]?.elements ?? []).map {
      NoteText(fields: $0["fields"]?.text?.words ?? [], tags: $0["tags"]?.text?.words ?? [])
    }
  }

  var packed: String {
    let texts = earlier.map {
      JSON(["fields": .text($0.fields.joined(separator: " ")), "tags": .text($0.tags.joined(separator: " "))])
    }
    return JSON([
      "mod": .integer(modified), "position": JSON(position), "written": .integer(written), "synced": JSON(synced),
      "earlier": .array(texts),
      "fields": .array(ownFields.sorted().map(JSON.integer)), "tags": .text(ownTags.sorted().joined(separator: " ")),
    ]).encoded
  }

  mutating func noteWriting(_ text: NoteText, over old: NoteText, giving modified: Int, at second: Int) {
    let (before, after) = (Self.digests(of: old), Self.digests(of: text))
    earlier = earlier.suffix(Self.mostEarlier - 1) + [before]
    ownFields.formUnion(after.fields.indices.filter { after.fields[$0] != before.fields[safe: $0] })
    ownTags.formUnion(Set(after.tags).symmetricDifference(before.tags))
    (self.modified, written, synced) = (modified, second, nil)
  }

  var hasWrittenFields: Bool { !ownFields.isEmpty }

  /// Forgets what the writes changed, once someone who has seen them has changed the note.
  mutating func forgetTexts() { (earlier, ownFields, ownTags) = ([], [], []) }

  /// Returns what has become of the write, given `ours`, the text that Anki had just after it. Without a sync since,
  /// whoever has changed the note has seen that text.
  func fate(of ours: NoteText, in incoming: AnkiNote, afterSync: Bool) -> Fate {
    let wentBack = incoming.modified < modified
    guard wentBack || afterSync else { return .stands }
    let (own, theirs) = (Self.digests(of: ours), Self.digests(of: NoteText(incoming)))
    let lost = own.fields.indices.filter { place in
      own.fields[place] != theirs.fields[safe: place]
        && (earlier.isEmpty ? wentBack : ownFields.contains(place))
    }
    func isLost(_ tag: String) -> Bool {
      ownTags.contains(tag) && own.tags.contains(tag) != theirs.tags.contains(tag)
        && earlier.contains { $0.tags.contains(tag) == theirs.tags.contains(tag) }
    }
    guard !lost.isEmpty || (own.tags + theirs.tags).contains(where: isLost) else { return .stands }
    // A note that is newer than the write, yet equals an earlier text in every way, has been changed back on purpose.
    guard wentBack || !earlier.contains(theirs) else { return lost.isEmpty ? .stands : .replaced(knowingly: true) }
    let isAsBefore = lost.allSatisfy { place in
      earlier.isEmpty || earlier.contains { $0.fields[safe: place] == theirs.fields[safe: place] }
    }
    guard isAsBefore else { return .replaced(knowingly: synced != nil && !wentBack) }
    // A late change back is probably meant, but a phone that had not synced for long would leave the same, so a
    // reverted field is reported to the learner.
    if let synced, incoming.modified > synced + Self.timeToReachPhone { return .replaced(knowingly: lost.isEmpty) }
    var base = ours
    for place in lost { base.fields[place] = incoming.fields[safe: place] ?? "" }
    base.tags = ours.tags.filter { !isLost($0.caseFolded) } + incoming.tags.filter { isLost($0.caseFolded) }
    return .undone(base: base)
  }

  private static func digests(of text: NoteText) -> NoteText {
    NoteText(
      fields: text.fields.map { String(Digest.number($0.collapsed.nfc), radix: 36) },
      tags: text.tags.map(\.caseFolded).sorted())
  }
}
