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

  /// In the author's order.
  package var media: [Media] { inlays.isEmpty ? [] : inlays.compactMap(\.media) }

  package var hasWords: Bool {
    runs.reduce(text.utf8.count) { $1.style.contains(.anchor) ? $0 - $1.bytes.count : $0 } > 0
  }

  /// The text that is drawn, with its ornament.
  package var wording: String { text(without: .anchor) }

  /// For where there is one line, in which a table's rule would only be noise.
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
    // Which of two scripts a formula's letter is in was never part of an id.
    return inlays.contains(where: \.isFormula) ? text.substituting(String(Unicode.Scalar.roundhand), "") : text
  }

  /// `isGone` is asked about each in turn.
  package func removingMedia(where isGone: (Media) -> Bool) -> StyledText {
    removing(inlays.filter { $0.media.map(isGone) == true }.map(\.bytes))
  }

  /// Without the first so many bytes of its wording. The anchors among them stay.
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

  /// From its first word to its last, not counting text in the style given. It is empty if there is none.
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

  /// With the white space outside its first and last word counted among the anchors.
  var withMarginsAnchored: StyledText {
    let words = extentOfWords(besides: .anchor)
    return adding(Self.anchorStyle, in: 0..<words.lowerBound)
      .adding(Self.anchorStyle, in: words.upperBound..<text.utf8.count)
  }
}
