import Content
import Platform
import UnicodeText

/// A page's content in reading order. Anki's tags for maths, sounds and speech are found here, since each may span
/// several elements.
struct Flow {
  enum Piece {
    case text(String, Appearance, isBlank: Bool)
    case ready(StyledText)
    case bullet(String)
    case anchor(Inlay.Kind, TextStyle)
    case lineBreak, blockEdge
    /// The start of ruby or code, which `inlayEnd` ends.
    case inlayStart
    case inlayEnd(Inlay.Kind)

    /// The piece as text in which to look for Anki's tags. Backslashes in code are masked, as MathJax leaves code
    /// alone.
    fileprivate var searchText: String {
      switch self {
      case .text(let text, let look, _): look.style.contains(.code) ? text.substituting("\\", "/") : text
      case .lineBreak, .blockEdge: "\n"
      default: " "
      }
    }
  }

  private var pieces: [Piece] = []
  private var builder: TextBuilder = TextBuilder()
  private var inlayStarts: [Int] = []

  var count: Int { pieces.count }

  mutating func add(_ piece: Piece) { pieces.append(piece) }

  mutating func add(_ text: String, _ look: Appearance, isBlank: Bool = false) {
    pieces.append(.text(text, look, isBlank: isBlank))
  }

  /// Returns the pieces as styled text, and stores any speech in `side`.
  mutating func text(latex: inout LaTeX, side: inout CardSide) throws -> StyledText {
    let texts = pieces.map(\.searchText)
    var tags = AnkiTag.all(in: texts.joined())[...]
    var content = ""
    var tagLook = Appearance()
    var end = 0
    for (piece, text) in zip(pieces, texts) {
      let start = end
      end += text.utf8.count
      var position = start
      while let tag = tags.first, tag.bytes.lowerBound < end, position < end {
        if position <= tag.bytes.lowerBound {
          put(piece, bytes: position - start..<tag.bytes.lowerBound - start)
          if case .text(_, let look, _) = piece { tagLook = look }
        }
        if case .anchor = piece { put(piece, bytes: 0..<1) }
        let inside = tag.content.clamped(to: start..<end)
        content += Self.source(of: piece, bytes: inside.lowerBound - start..<inside.upperBound - start, in: tagLook)
        position = min(end, tag.bytes.upperBound)
        guard position == tag.bytes.upperBound else { break }
        try put(tags.removeFirst().kind, content: exchange(&content, with: ""), tagLook, latex: &latex, side: &side)
      }
      if position < end { put(piece, bytes: position - start..<end - start) }
    }
    return builder.text
  }

  /// Returns some bytes of a piece as a formula's source, with marks round a cloze.
  private static func source(of piece: Piece, bytes: Range<Int>, in formula: Appearance) -> String {
    guard !bytes.isEmpty else { return "" }
    guard case .text(let whole, let look, let isBlank) = piece else {
      if case .ready(let text) = piece { return text.plain }
      return piece.searchText
    }
    let text = whole.slice(bytes)
    if isBlank { return LaTeX.blank(text) }
    let isAsked = look.style.contains(.cloze) && !formula.style.contains(.cloze)
    return isAsked ? "\(Marker.clozeStart)\(text)\(Marker.clozeEnd)" : text
  }

  private mutating func put(_ piece: Piece, bytes: Range<Int>) {
    guard !bytes.isEmpty else { return }
    switch piece {
    case .text(let text, let look, _): if !look.hidesText { put(text.slice(bytes), look) }
    case .ready(let text): builder.add(text)
    case .bullet(let bullet): builder.add(StyledText(bullet, style: .ornament))
    case .anchor(let kind, let style): builder.add(StyledText(anchoring: kind, style: style))
    case .lineBreak: builder.addLineBreak()
    case .blockEdge: builder.endLine()
    case .inlayStart: inlayStarts.append(builder.text.text.utf8.count)
    case .inlayEnd(let kind): if let start = inlayStarts.popLast() { builder.setInlay(kind, from: start) }
    }
  }

  private mutating func put(_ text: String, _ look: Appearance) {
    guard look.whiteSpace != .collapsed else { return builder.add(running: text, style: look.style) }
    for (number, line) in text.pieces("\n").enumerated() {
      if number > 0 { builder.addLineBreak() }
      if look.whiteSpace == .kept {
        builder.add(StyledText(line.substituting("\t", "    ").substituting("\u{A0}", " "), style: look.style))
      } else {
        builder.add(running: line, style: look.style)
      }
    }
  }

  private mutating func put(
    _ tag: AnkiTag.Kind, content: String, _ look: Appearance, latex: inout LaTeX, side: inout CardSide
  )
    throws
  {
    // A template may put a whole field, sounds and all, inside its tags.
    let content = content.replacingEnclosed(from: "[sound:", to: "]") { _, name in
      builder.add(StyledText([Media(name: name)]).adding(look.style.role))
      return ""
    }
    switch tag {
    case .sound: if !content.trimmed.isEmpty { builder.add(StyledText([Media(name: content)]).adding(look.style.role)) }
    case .speech:
      guard let spoken = AnkiTag.utterance(in: content) else { return }
      if side.speech == nil {
        side.speech = spoken
      } else if side.speech?.language == spoken.language {
        side.speech?.text += ". " + spoken.text
      }
    case .maths(let mode):
      guard !look.hidesText else { return latex.learn(from: content) }
      let text = try latex.text(of: content, as: mode).adding(look.style.subtracting([.code, .monospace]))
      builder.add(text, onOwnLines: mode == .displayed || text.text.includes("\n"))
    }
  }
}

extension TextStyle {
  /// The style reduced to the part that the text plays in a card, without its look.
  var role: TextStyle { intersection([.cloze, .restated, .answer, .commentary, .example]) }
}
