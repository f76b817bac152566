import Platform
import UnicodeText

/// Making styled text out of other styled text.
extension StyledText {
  package init(_ text: String, style: TextStyle) {
    self.init()
    append(text, style: style)
  }

  /// Joins texts with a separator, which gets whatever style all of them share.
  package init(joining parts: [StyledText], with separator: String) {
    self.init()
    let style = parts.reduce(parts.first?.commonStyle ?? []) { $0.intersection($1.commonStyle) }
    for (index, part) in parts.enumerated() {
      if index > 0 { append(separator, style: style) }
      append(part)
    }
  }

  /// The style that all of the text has.
  package var commonStyle: TextStyle {
    guard let first = runs.first, runs.reduce(0, { $0 + $1.bytes.count }) == text.utf8.count else { return [] }
    return runs.reduce(first.style) { $0.intersection($1.style) }
  }

  package func has(_ style: TextStyle) -> Bool { runs.contains { $0.style.contains(style) } }

  /// The inlays that lie inside no other, in the order of the text.
  package var outermostInlays: [Inlay] {
    var outermost: [Inlay] = []
    for inlay in inlays {
      while let last = outermost.last, last.bytes.upperBound > inlay.bytes.lowerBound { outermost.removeLast() }
      outermost.append(inlay)
    }
    return outermost
  }

  /// The text of an outermost inlay, with only the inlays that it holds.
  package func content(of inlay: Inlay) -> StyledText {
    let whole = slice(inlay.bytes)
    var content = StyledText(spans: whole.spans)
    for inner in whole.inlays.dropLast() { content.setInlay(inner.kind, bytes: inner.bytes) }
    return content
  }

  package func adding(_ style: TextStyle) -> StyledText { style.isEmpty ? self : restyled { $0.union(style) } }

  package func adding(_ style: TextStyle, in bytes: Range<Int>) -> StyledText {
    guard !bytes.isEmpty else { return self }
    let inside = slice(bytes).spans.map { ($0.text, $0.style.union(style)) }
    return respanned(slice(0..<bytes.lowerBound).spans + inside + slice(bytes.upperBound..<text.utf8.count).spans)
  }

  package func restyled(_ change: (TextStyle) -> TextStyle) -> StyledText {
    respanned(spans.map { ($0.text, change($0.style)) })
  }

  /// Returns the text with its inlays, in the styles of `spans`, which must spell the same text.
  func respanned(_ spans: [(text: String, style: TextStyle)]) -> StyledText {
    var styled = StyledText(spans: spans)
    for inlay in inlays { styled.setInlay(inlay.kind, bytes: inlay.bytes) }
    return styled
  }

  /// Replaces byte ranges, which must be in order and must not overlap. A formula or media inside a range is removed
  /// with it, and any other inlay stays round the replacement.
  package func replacing(_ changes: [(bytes: Range<Int>, text: StyledText)]) -> StyledText {
    guard !changes.isEmpty else { return self }
    var (result, position, starts, brought) = (StyledText(), 0, [Int](), [Inlay]())
    for (bytes, other) in changes + [(text.utf8.count..<text.utf8.count, StyledText())] {
      for span in slice(position..<bytes.lowerBound).spans { result.append(span.text, style: span.style) }
      starts.append(result.text.utf8.count)
      brought += other.inlays.map { $0.moved(by: result.text.utf8.count) }
      for span in other.spans { result.append(span.text, style: span.style) }
      position = bytes.upperBound
    }
    func moved(_ offset: Int) -> Int {
      let next = changes.partitionPoint { $0.bytes.upperBound > offset }
      return starts[next] - max(0, (changes[safe: next]?.bytes.lowerBound ?? text.utf8.count) - offset)
    }
    let kept = inlays.filter { inlay in
      let change = changes[safe: changes.partitionPoint { $0.bytes.upperBound > inlay.bytes.lowerBound }]?.bytes
      return change?.spanning(inlay.bytes) != change || change == nil || !(inlay.isFormula || inlay.media != nil)
    }.map { Inlay($0.kind, bytes: moved($0.bytes.lowerBound)..<moved($0.bytes.upperBound)) }
    let all = (brought + kept).sorted { ($0.bytes.upperBound, $0.bytes.count) < ($1.bytes.upperBound, $1.bytes.count) }
    for inlay in all { result.setInlay(inlay.kind, bytes: inlay.bytes) }
    return result
  }

  /// Removes byte ranges, which must be in order and must not overlap.
  package func removing(_ ranges: [Range<Int>]) -> StyledText { replacing(ranges.map { ($0, StyledText()) }) }

  package var lines: [StyledText] {
    var start = 0
    return text.pieces("\n").map { line in
      defer { start += line.utf8.count + 1 }
      return slice(start..<start + line.utf8.count)
    }
  }

  /// The text without its furigana, or unchanged if a cloze asks for any of the furigana.
  package var withoutFurigana: StyledText {
    guard has(.furigana), !runs.contains(where: { $0.style.contains([.furigana, .cloze]) }) else { return self }
    var kept = StyledText(spans: spans)
    for inlay in inlays where inlay.kind != .ruby { kept.setInlay(inlay.kind, bytes: inlay.bytes) }
    return kept.removing(runs.filter { $0.style.contains(.furigana) }.map(\.bytes))
  }

  /// Returns the text between `opener` and `closer`, which get its `commonStyle`.
  package func enclosed(_ opener: String, _ closer: String) -> StyledText {
    let style = commonStyle
    var enclosed = StyledText(opener, style: style)
    enclosed.append(self)
    enclosed.append(closer, style: style)
    return enclosed
  }

  /// Returns the text in round brackets, if they are needed.
  package func enclosed(if isNeeded: Bool = true) -> StyledText { isNeeded ? enclosed("(", ")") : self }
}
