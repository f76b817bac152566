import UnicodeText

/// The parts that a side's words play.
extension StyledText {
  /// The lines that hold the answer, on a back that a template has filled in. Any other side is returned whole.
  package var answerProper: StyledText {
    has(.answer) ? keepingLines { $0.has(.answer) || $0.plain.trimmed.isEmpty && $0.media.isEmpty } : self
  }

  package var commentary: StyledText {
    has(.answer) ? keepingLines { $0.has(.commentary) && !$0.has(.answer) } : StyledText()
  }

  /// The text without the lines of small print that a template puts beside a word, such as the name of its direction.
  package var withoutLabels: StyledText {
    guard has(.small), case let rest = keepingLines(where: { !$0.trimmed.commonStyle.contains(.small) }), rest.hasWords
    else { return self }
    return rest
  }

  /// The words with only their emphasis, colours and concealment, for comparing how two texts look.
  var look: StyledText { StyledText(spans: seenSpans) }

  private var seenSpans: [(text: String, style: TextStyle)] {
    let seen: TextStyle = [.bold, .italic, .underline, .struck, .concealed, .concealedOnLight]
    let unseen: TextStyle = [.anchor, .furigana]
    return spans.filter { $0.style.isDisjoint(with: unseen) }.map { text, style in
      (text, TextStyle(flags: style.flags & seen.flags, ink: style.ink, highlight: style.highlight))
    }
  }

  /// Whether the text has more distinct styles than `other`, and so sets apart words that `other` does not.
  package func marksMore(than other: StyledText) -> Bool {
    func looks(_ text: StyledText) -> Int {
      Set(text.seenSpans.filter { !$0.text.trimmed.isEmpty }.map(\.style)).count
    }
    return looks(self) > looks(other)
  }

  /// Returns the text with a bar in place of words that their author made unreadable, unless nothing else would be
  /// left.
  package func concealing(onLight isLight: Bool) -> StyledText {
    let hiding: TextStyle = isLight ? [.concealed, .concealedOnLight] : .concealed
    let hidden = runs.filter { !$0.style.isDisjoint(with: hiding) }.map(\.bytes)
    guard !hidden.isEmpty, !removing(hidden).trimmed.isEmpty else { return self }
    return replacing(hidden.map { ($0, StyledText("▒▒▒", style: TextStyle(ink: .muted))) })
  }

  private func keepingLines(where isKept: (StyledText) -> Bool) -> StyledText {
    var start = 0
    let dropped = lines.compactMap { line -> Range<Int>? in
      defer { start += line.text.utf8.count + 1 }
      return isKept(line) ? nil : start..<min(start + line.text.utf8.count + 1, text.utf8.count)
    }
    return removing(dropped).trimmed
  }
}
