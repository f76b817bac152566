import Platform
import UnicodeText

/// Pictures, sounds and rules in their places. Each is one character of ornament, so it moves with the text round it.
extension StyledText {
  package static let anchorStyle: TextStyle = [.anchor, .ornament]

  package init(anchoring kind: Inlay.Kind, style: TextStyle = []) {
    self.init("\u{FFFC}", style: Self.anchorStyle.union(style))
    setInlay(kind)
  }

  package init(_ media: [Media]) {
    self.init()
    for item in media { append(StyledText(anchoring: .media(item))) }
  }

  /// The pictures and sounds, in the author's order.
  package var media: [Media] { inlays.isEmpty ? [] : inlays.compactMap(\.media) }

  package var hasWords: Bool {
    runs.reduce(text.utf8.count) { $1.style.contains(.anchor) ? $0 - $1.bytes.count : $0 } > 0
  }

  /// The text that is drawn, with its ornament.
  package var wording: String { text(without: .anchor) }

  /// The wording as a single line, without a table's rule, which would only be noise there.
  package var oneLine: String {
    wording.pieces("\n").filter { !$0.includes("─┼─") }.joined(separator: " ").collapsed
  }

  package var withoutAnchors: StyledText { removing(runs.filter { $0.style.contains(.anchor) }.map(\.bytes)) }

  /// The plain text with the tags that coloured it, from which a card's id is made.
  package var identifyingText: String {
    guard !inlays.isEmpty else { return plain }
    var (text, position) = ("", 0)
    for inlay in inlays {
      guard case .tag(let tag) = inlay.kind else { continue }
      text += slice(position..<inlay.bytes.lowerBound).plain + tag
      position = inlay.bytes.upperBound
    }
    text += position == 0 ? plain : slice(position..<self.text.utf8.count).plain
    // Ids do not depend on whether a formula's letter is in `\mathcal` or `\mathscr`.
    return inlays.contains(where: \.isFormula) ? text.substituting(String(Unicode.Scalar.roundhand), "") : text
  }

  /// Returns the text without the media that `isGone` accepts. It is called once for each, in order.
  package func removingMedia(where isGone: (Media) -> Bool) -> StyledText {
    removing(inlays.filter { $0.media.map(isGone) == true }.map(\.bytes))
  }

  /// Returns the text without the first `count` bytes of its wording. The anchors among them stay.
  package func droppingWording(_ count: Int) -> StyledText { removing(stretches(ofWording: count)) }

  package func prefix(wording count: Int) -> StyledText {
    slice(0..<(stretches(ofWording: count).last?.upperBound ?? 0))
  }

  private func stretches(ofWording count: Int) -> [Range<Int>] {
    var (ranges, left) = ([Range<Int>](), count)
    for stretch in stretches(without: .anchor) where left > 0 {
      ranges.append(stretch.prefix(left))
      left -= stretch.count
    }
    return ranges
  }

  /// Returns the bytes from the first word to the last, not counting text in `style`. Empty if there are no words.
  func extentOfWords(besides style: TextStyle) -> Range<Int> {
    var (first, last) = (Int?.none, 0)
    for stretch in stretches(without: style) {
      let piece = text.slice(stretch)
      guard let words = piece.trimmed.nonEmpty, let offset = piece.offset(of: words) else { continue }
      let start = stretch.lowerBound + offset
      (first, last) = (first ?? start, start + words.utf8.count)
    }
    return (first ?? 0)..<last
  }

  /// The text with everything before its first word and after its last styled as an anchor.
  var withMarginsAnchored: StyledText {
    let words = extentOfWords(besides: .anchor)
    return adding(Self.anchorStyle, in: 0..<words.lowerBound)
      .adding(Self.anchorStyle, in: words.upperBound..<text.utf8.count)
  }
}
