import Content
import UnicodeText

/// A formula, a sound or speech, which Anki finds in a card's text rather than in its HTML.
struct AnkiTag {
  enum Kind {
    case maths(LaTeX.Mode)
    case sound, speech
  }

  private static let delimiters: [(opener: String, closer: String, kind: Kind)] = [
    ("\\(", "\\)", .maths(.inline)), ("\\[", "\\]", .maths(.displayed)), ("[$]", "[/$]", .maths(.inline)),
    ("[$$]", "[/$$]", .maths(.displayed)), ("[latex]", "[/latex]", .maths(.prose)), ("[sound:", "]", .sound),
    ("[anki:tts", "[/anki:tts]", .speech),
  ]

  let kind: Kind
  let bytes: Range<Int>
  /// The bytes between the tag's delimiters.
  let content: Range<Int>

  static func all(in text: String) -> [AnkiTag] {
    // Where each kind's opener comes next. An opener that has no closer is not looked for again.
    var starts = delimiters.map { text.offset(of: $0.opener) }
    var tags: [AnkiTag] = []
    while let start = starts.compactMap({ $0 }).min(), let index = starts.firstIndex(of: start) {
      let (opener, closer, kind) = delimiters[index]
      guard let close = text.offset(of: closer, from: start + opener.utf8.count) else {
        starts[index] = nil
        continue
      }
      let end = close + closer.utf8.count
      tags.append(AnkiTag(kind: kind, bytes: start..<end, content: start + opener.utf8.count..<close))
      for other in starts.indices where starts[other].map({ $0 < end }) == true {
        starts[other] = text.offset(of: delimiters[other].opener, from: end)
      }
    }
    return tags
  }

  /// Parses a speech tag's content, such as ` lang=es_ES speed=1]perro`.
  static func utterance(in content: String) -> Utterance? {
    guard let (options, marked) = content.cut(at: "]") else { return nil }
    let words = marked.replacingEnclosed(from: "\(Marker.clozeStart)\\text{", to: "}\(Marker.clozeEnd)") { _, _ in "…" }
      .withoutClozeMarks
    let language = options.words.lazy.compactMap { $0.after("lang=") }.first ?? ""
    return words.collapsed.nonEmpty.map { Utterance($0, language: language.keeping { $0 != "\"" }) }
  }
}
