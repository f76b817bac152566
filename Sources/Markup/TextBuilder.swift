import Content
import UnicodeText

/// Puts text together as a page does: white space collapses, and is dropped at either end of a line. Anchors change
/// nothing of the plain text round them.
struct TextBuilder {
  private(set) var text: StyledText = StyledText()
  private var hasWords: Bool = false
  /// The style of the space to put before the next words, or nil if there is to be none.
  private var owedSpace: TextStyle?
  private var breaks: Int = 0
  private var indent: Int = 0
  /// Whether a line has ended since the last thing was added, be that words or an anchor.
  private var owesLine: Bool = false
  /// Whether the last thing added was a bullet, which stays with its item.
  private var followsBullet: Bool = false
  private var followsAnchor: Bool = false

  mutating func addSpace(style: TextStyle = []) { owedSpace = owedSpace ?? style.intersection(.cloze) }

  /// Starts a new line, unless one has just been started.
  mutating func endLine() { (breaks, owesLine) = (max(breaks, 1), true) }

  mutating func addLineBreak() { (breaks, indent, owesLine) = (breaks + 1, 0, true) }

  /// Adds text in which white space collapses, except for no-break spaces that indent a line.
  mutating func add(running source: String, style: TextStyle) {
    // Most of a template's text is the white space between its tags.
    guard source.isEmpty || source.containsByte(where: { $0 != 0x20 && $0 != 0x0A }) else { return addSpace() }
    let leading = source.unicodeScalars.prefix(while: \.isSpace)
    if !leading.isEmpty { addSpace() }
    if breaks > 0 || !hasWords, let first = leading.firstIndex(of: "\u{A0}") { indent += leading[first...].count }
    add(StyledText(source.collapsed, style: style))
    if source.unicodeScalars.last?.isSpace == true { addSpace() }
  }

  mutating func add(_ piece: StyledText, onOwnLines: Bool = false) {
    guard !piece.text.isEmpty else { return }
    if onOwnLines { endLine() }
    let isAnchor = !piece.hasWords
    if !isAnchor { appendPendingSpace(before: piece) }
    if followsAnchor || (isAnchor && !followsBullet), !text.text.isEmpty, !text.text.ends("\n") {
      text.append(owesLine ? "\n" : isAnchor && owedSpace != nil ? " " : "", style: StyledText.anchorStyle)
    }
    text.append(piece)
    (owesLine, followsAnchor) = (false, isAnchor)
    if !isAnchor { (hasWords, followsBullet) = (true, piece.commonStyle.contains(.ornament) && piece.text.ends(" ")) }
    if onOwnLines { endLine() }
  }

  /// Makes an inlay of what has been added since the text had `start` bytes. Code keeps the indent of its first line.
  mutating func setInlay(_ kind: Inlay.Kind, from start: Int) {
    let space = text.text.withBytes { $0[start...].prefix { kind == .ruby ? $0 <= 0x20 : $0 == 0x0A }.count }
    text.setInlay(kind, bytes: start + space..<text.text.utf8.count)
  }

  /// Returns the gap or the highlight that continues from the text into `piece`, for the space between them.
  private func ground(before piece: StyledText) -> TextStyle {
    guard let last = text.runs.last, last.bytes.upperBound == text.text.utf8.count, let next = piece.runs.first,
      next.bytes.lowerBound == 0
    else { return [] }
    var ground = last.style.intersection(TextStyle(flags: TextStyle.cloze.flags, highlight: next.style.highlight))
    if last.style.gap == 0 || last.style.gap != next.style.gap { ground.remove(.cloze) }
    return ground
  }

  private mutating func appendPendingSpace(before piece: StyledText) {
    defer { (owedSpace, breaks, indent) = (nil, 0, 0) }
    guard hasWords, !followsBullet || piece.commonStyle.contains(.ornament) else { return }
    if breaks > 0 {
      text.append(String(repeating: "\n", count: min(breaks, 2)))
    } else if let owedSpace {
      text.append(" ", style: owedSpace.union(ground(before: piece)))
    }
    // A single no-break space is no indent, since editors leave them anywhere.
    if indent > 1 { text.append(String(repeating: " ", count: indent)) }
  }
}
