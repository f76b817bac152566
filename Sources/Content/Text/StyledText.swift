import Platform
import UnicodeText

/// All that a side of a card says, as it is stored: text with styles and inlays over ranges of it, and its pictures and
/// sounds anchored in their places. Most text has none of these, and then costs no more than its string.
package struct StyledText: Hashable, Sendable {
  /// A style over a range of UTF-8 offsets.
  package struct Run: Hashable, Sendable {
    package var bytes: Range<Int>
    package var style: TextStyle
  }

  /// The characters, including ornament and anchors.
  package private(set) var text: String
  package private(set) var runs: [Run] = []
  /// An inlay is listed after the inlays that it holds.
  package private(set) var inlays: [Inlay] = []

  package init(_ text: String = "") { self.text = text }

  package init(spans: some Sequence<(text: String, style: TextStyle)>) {
    text = ""
    for span in spans { append(span.text, style: span.style) }
  }

  /// Whether the text has neither words nor media.
  package var isEmpty: Bool { !hasWords && !inlays.contains { $0.media != nil } }

  /// The text without markup or ornament.
  package var plain: String { text(without: .ornament) }

  package func text(without styles: TextStyle) -> String {
    guard runs.contains(where: { !$0.style.isDisjoint(with: styles) }) else { return text }
    return stretches(without: styles).map { text.slice($0) }.joined()
  }

  func stretches(without styles: TextStyle) -> [Range<Int>] {
    var (stretches, start) = ([Range<Int>](), 0)
    for run in runs where !run.style.isDisjoint(with: styles) {
      if start < run.bytes.lowerBound { stretches.append(start..<run.bytes.lowerBound) }
      start = run.bytes.upperBound
    }
    return start < text.utf8.count ? stretches + [start..<text.utf8.count] : stretches
  }

  /// The text with its furigana in the place of the kanji; nil if it has none.
  package var withFuriganaForKanji: String? {
    guard runs.contains(where: { $0.style.contains(.furigana) }) else { return nil }
    var reading = ""
    for span in spans where !span.style.contains(.ornament) {
      if span.style.contains(.furigana) {
        while reading.unicodeScalars.last?.script == .han { reading.removeLast() }
        reading += span.text.keeping { $0 != "(" && $0 != ")" }
      } else {
        reading += span.text
      }
    }
    return reading
  }

  /// The whole text in pieces of one style each.
  package var spans: [(text: String, style: TextStyle)] {
    var spans: [(text: String, style: TextStyle)] = []
    var position = 0
    for run in runs {
      if position < run.bytes.lowerBound { spans.append((text.slice(position..<run.bytes.lowerBound), [])) }
      spans.append((text.slice(run.bytes), run.style))
      position = run.bytes.upperBound
    }
    if position < text.utf8.count { spans.append((text.slice(from: position), [])) }
    return spans
  }

  package mutating func append(_ piece: String, style: TextStyle = []) {
    let start = text.utf8.count
    text += piece
    guard !style.isEmpty, !piece.isEmpty else { return }
    if let last = runs.last, last.style == style, last.bytes.upperBound == start {
      runs[runs.count - 1].bytes = last.bytes.lowerBound..<text.utf8.count
    } else {
      runs.append(Run(bytes: start..<text.utf8.count, style: style))
    }
  }

  package mutating func append(_ other: StyledText) {
    let start = text.utf8.count
    if other.runs.isEmpty {
      text += other.text
    } else {
      for span in other.spans { append(span.text, style: span.style) }
    }
    for inlay in other.inlays { inlays.append(inlay.moved(by: start)) }
  }

  /// Adds an inlay over `bytes`, or over the whole text.
  package mutating func setInlay(_ kind: Inlay.Kind, bytes: Range<Int>? = nil) {
    let bytes = (bytes ?? 0..<text.utf8.count).clamped(to: 0..<text.utf8.count)
    if !bytes.isEmpty { inlays.append(Inlay(kind, bytes: bytes)) }
  }

  package mutating func mapMedia(_ transform: (Media) -> Media) {
    for index in inlays.indices {
      if let media = inlays[index].media { inlays[index].kind = .media(transform(media)) }
    }
  }

  package func slice(_ bytes: Range<Int>) -> StyledText {
    var slice = StyledText(text.slice(bytes))
    guard !bytes.isEmpty else { return slice }
    let firstRun = runs.partitionPoint { $0.bytes.upperBound > bytes.lowerBound }
    for run in runs[firstRun...].prefix(while: { $0.bytes.lowerBound < bytes.upperBound }) {
      let kept = run.bytes.clamped(to: bytes)
      let shifted = (kept.lowerBound - bytes.lowerBound)..<(kept.upperBound - bytes.lowerBound)
      slice.runs.append(Run(bytes: shifted, style: run.style))
    }
    let firstInlay = inlays.partitionPoint { $0.bytes.upperBound > bytes.lowerBound }
    // A cut inlay is kept only if all that it loses is white space at its ends.
    for inlay in inlays[firstInlay...].prefix(while: { $0.bytes.lowerBound < bytes.upperBound }) {
      let kept = inlay.bytes.clamped(to: bytes)
      guard kept == inlay.bytes || text.slice(kept).trimmed == text.slice(inlay.bytes).trimmed else { continue }
      slice.inlays.append(Inlay(inlay.kind, bytes: kept).moved(by: -bytes.lowerBound))
    }
    return slice
  }

  /// The text without white space at its ends. White space between the words and an anchor at either end stays, as part
  /// of that anchor.
  package var trimmed: StyledText { has(.anchor) ? withMarginsAnchored.withoutOuterSpace : withoutOuterSpace }

  private var withoutOuterSpace: StyledText {
    let kept = text.trimmed
    guard !runs.isEmpty || !inlays.isEmpty, let start = text.offset(of: kept) else { return StyledText(kept) }
    return kept.utf8.count == text.utf8.count ? self : slice(start..<start + kept.utf8.count)
  }
}
