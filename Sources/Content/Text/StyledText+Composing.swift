import UnicodeText

/// Making styled text out of other styled text.
extension StyledText {
  package init(_ text: String, style: TextStyle) {
    self.init()
    append(text, style: style)
  }

  /// The separator has whatever style all the parts share.
  package init(joining parts: [StyledText], with separator: String) {
    self.init()
    let style = parts.reduce(parts.first?.commonStyle ?? []) { $0.intersection($1.commonStyle) }
    for (index, part) in parts.enumerated() {
      if index > 0 { append(separator, style: style) }
      append(part)
    }
  }

  /// What all of the text is.
  package var commonStyle: TextStyle {
    guard let first = runs.first, runs.reduce(0, { $0 + $1.bytes.count }) == text.utf8.count else { return [] }
    return runs.reduce(first.style) { $0.intersection($1.style) }
  }

  package func has(_ style: TextStyle) -> Bool { runs.contains { $0.style.contains(style) } }

  /// Those that no other holds, in the order of the text.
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

  /// The same text, in other styles.
  func respanned(_ spans: [(text: String, style: TextStyle)]) -> StyledText {
    var styled = StyledText(spans: spans)
    for inlay in inlays { styled.setInlay(inlay.kind, bytes: inlay.bytes) }
    return styled
  }

  /// A table, a cell, ruby or code that holds the stretch holds its replacement.
  package func replacing(_ bytes: Range<Int>, with other: StyledText) -> StyledText {
    var result = StyledText(
      spans: slice(0..<bytes.lowerBound).spans + other.spans + slice(bytes.upperBound..<text.utf8.count).spans)
    let growth = other.text.utf8.count - bytes.count
    let kept = inlays.compactMap { inlay -> Inlay? in
      guard inlay.bytes.overlaps(bytes) else {
        return inlay.moved(by: inlay.bytes.lowerBound >= bytes.upperBound ? growth : 0)
      }
      guard inlay.bytes.spanning(bytes) == inlay.bytes, !inlay.isFormula, inlay.media == nil else { return nil }
      return Inlay(inlay.kind, bytes: inlay.bytes.lowerBound..<inlay.bytes.upperBound + growth)
    }
    let all = other.inlays.map { $0.moved(by: bytes.lowerBound) } + kept
    for inlay in all.sorted(by: { ($0.bytes.upperBound, $0.bytes.count) < ($1.bytes.upperBound, $1.bytes.count) }) {
      result.setInlay(inlay.kind, bytes: inlay.bytes)
    }
    return result
  }

  package var lines: [StyledText] {
    var start = 0
    return text.pieces("\n").map { line in
      defer { start += line.utf8.count + 1 }
      return slice(start..<start + line.utf8.count)
    }
  }

  /// Without its furigana, but for any that a cloze asks for.
  package var withoutFurigana: StyledText {
    guard has(.furigana), !runs.contains(where: { $0.style.contains([.furigana, .cloze]) }) else { return self }
    var kept = StyledText(spans: spans)
    for inlay in inlays where inlay.kind != .ruby { kept.setInlay(inlay.kind, bytes: inlay.bytes) }
    return kept.removing(runs.filter { $0.style.contains(.furigana) }.map(\.bytes))
  }

  /// Between two texts, which take the style that all of this has.
  package func enclosed(_ opener: String, _ closer: String) -> StyledText {
    let style = commonStyle
    var enclosed = StyledText(opener, style: style)
    enclosed.append(self)
    enclosed.append(closer, style: style)
    return enclosed
  }

  /// In round brackets.
  package func enclosed(if isNeeded: Bool = true) -> StyledText { isNeeded ? enclosed("(", ")") : self }
}
