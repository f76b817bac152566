import Anki
import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// A note that kuchi has written to the profile. It is kept for a while, since a restored backup may take that back, and
/// so may a sync with a phone that has changed the note too.
struct SentNote {
  /// What has become of the writing.
  enum Fate {
    case stands
    /// It is to be written again, as an edit of this text.
    case undone(base: NoteText)
    /// Someone has put another text in its place, and unless `knowingly`, perhaps without having seen it.
    case replaced(knowingly: Bool)
  }

  private static let mostEarlier: Int = 8
  /// In seconds. Whoever changes a note this long after a sync has sent it is taken to have seen it.
  private static let timeToReachPhone: Int = 12 * 3600

  /// The `mod` that it got.
  var modified: Int
  /// The second at which it was last written.
  private(set) var written: Int
  /// For a note that kuchi added: the place for the next new card, before it had taken one.
  var position: Int?
  /// Digests of the fields, and the tags, that it had before each writing.
  private var earlier: [NoteText] = []
  /// The places of the fields, and the tags, that those writings changed. The others came from Anki.
  private var ownFields: Set<Int> = []
  private var ownTags: Set<String> = []
  /// The second of the first sync after which it was seen in the profile.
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

  /// Once the note has been changed by someone who has seen the writing.
  mutating func forgetTexts() { (earlier, ownFields, ownTags) = ([], [], []) }

  /// `ours` is what Anki had after the writing. Without a sync since, whoever has changed the note has seen that.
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
    // A later note that is an earlier one in every way has been changed back on purpose.
    guard wentBack || !earlier.contains(theirs) else { return lost.isEmpty ? .stands : .replaced(knowingly: true) }
    let isAsBefore = lost.allSatisfy { place in
      earlier.isEmpty || earlier.contains { $0.fields[safe: place] == theirs.fields[safe: place] }
    }
    guard isAsBefore else { return .replaced(knowingly: synced != nil && !wentBack) }
    // A phone that had not synced for longer would leave the same, so a field that goes back is mentioned.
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
