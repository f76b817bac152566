import Anki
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
  /// The second of the first sync after which it was seen in the profile.
  var synced: Int?

  init(modified: Int, position: Int?) { (self.modified, written, self.position) = (modified, modified, position) }

  init?(packed: String) {
    guard let json = try? JSON(parsing: packed) else { return nil }
    self.init(modified: json["mod"]?.integer ?? 0, position: json["position"]?.integer)
    (written, synced) = (json["written"]?.integer ?? modified, json["synced"]?.integer)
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
    ]).encoded
  }

  mutating func noteWriting(over text: NoteText, giving modified: Int, at second: Int) {
    earlier = earlier.suffix(Self.mostEarlier - 1) + [Self.digests(of: text)]
    (self.modified, written, synced) = (modified, second, nil)
  }

  /// Whether some field of `text` was typed here.
  func hasWrittenFields(of text: NoteText) -> Bool {
    earlier.contains { [own = Self.digests(of: text)] in $0.fields != own.fields }
  }

  /// Once the note has been changed by someone who has seen the writing.
  mutating func forgetTexts() { earlier = [] }

  /// `ours` is what Anki had after the writing. Without a sync since, whoever has changed the note has seen that.
  func fate(of ours: NoteText, in incoming: AnkiNote, afterSync: Bool) -> Fate {
    let wentBack = incoming.modified < modified
    guard wentBack || afterSync else { return .stands }
    let (own, theirs) = (Self.digests(of: ours), Self.digests(of: NoteText(incoming)))
    let lost = own.fields.indices.filter { place in
      own.fields[place] != theirs.fields[safe: place]
        && (earlier.isEmpty ? wentBack : earlier.contains { $0.fields[safe: place] != own.fields[place] })
    }
    func isLost(_ tag: String) -> Bool {
      own.tags.contains(tag) != theirs.tags.contains(tag)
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
