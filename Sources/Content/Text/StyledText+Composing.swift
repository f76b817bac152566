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

  /// What the clozes ask for, with a space between; nil if there are none.
  package var askedText: String? {
    spans.split { !$0.style.contains(.cloze) }.map { $0.map(\.text).joined() }.joined(separator: " ").nonEmpty
  }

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

  package func adding(_ style: TextStyle) -> StyledText {
    guard !style.isEmpty else { return self }
    var styled = StyledText(spans: spans.map { ($0.text, $0.style.union(style)) })
    for inlay in inlays { styled.setInlay(inlay.kind, bytes: inlay.bytes) }
    return styled
  }

  /// Without its furigana, but for any that a cloze asks for.
  package var withoutFurigana: StyledText {
    guard has(.furigana), !runs.contains(where: { $0.style.isSuperset(of: [.furigana, .cloze]) }) else { return self }
    var kept = StyledText()
    var start = 0
    for run in runs where run.style.contains(.furigana) {
      kept.append(slice(start..<run.bytes.lowerBound))
      start = run.bytes.upperBound
    }
    kept.append(slice(start..<text.utf8.count))
    return kept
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
