import Canvas
import Content
import Learning
import PaintJobs
import UnicodeText

/// Turns a card's texts, media and extras into rows of one width.
struct CardRows {
  typealias Row = CardFace.Row

  static let blank: Row = .text(TextLine("", fitting: 0), indent: nil, attributes: [])
  private static let mostCentredLines: Int = 3
  private static let extraPictureRows: Int = 10

  private let request: CardFace.Request
  private let width: Int

  init(_ request: CardFace.Request, width: Int) {
    self.request = request
    self.width = width
  }

  private var textWidth: Int { width - (width >= 30 ? 6 : 2) }

  /// Whether no formula, table or code has to be wrapped.
  var keepsShapes: Bool {
    [request.challenge.question, request.challenge.answer].allSatisfy { text in
      let shapes =
        text.inlays.filter { $0.kind != .ruby }.map(\.bytes)
        + text.runs.filter { $0.style.contains(.code) }.map(\.bytes)
      return shapes.allSatisfy { text.text.slice($0).pieces("\n").allSatisfy { $0.cellWidth <= textWidth } }
    }
  }

  /// Under large characters the two share a row; nil if they cannot.
  var headwordWithPronunciation: [Row]? {
    guard request.headword != nil, !request.challenge.isReversed, let pronunciation = request.pronunciation else {
      return nil
    }
    let both = of(
      StyledText(
        joining: [request.challenge.question.adding(.bold), StyledText(pronunciation)], with: "\u{A0}\u{A0} "), [])
    return both.count == 1 ? both : nil
  }

  /// Each under its name, and then one line for those that are folded.
  var extras: [Row] {
    let all = request.challenge.extras
    let open = all.filter { !$0.isFolded || request.isUnfolded }.flatMap { extra -> [Row] in
      let body = of(extra.text, []) + of(extra.shownMedia, height: Self.extraPictureRows, isNamed: true)
      return body.isEmpty ? [] : [Self.blank] + (extra.label.map { of($0, [.dim, .italic]) } ?? []) + body
    }
    guard !request.isUnfolded, let line = all.foldedLine(keys: request.keys) else { return open }
    return open + [Self.blank, .text(TextLine(line, fitting: textWidth), indent: nil, attributes: [.dim, .italic])]
  }

  /// A few lines are centred. Prose, lists, code and rows that line up keep a straight left edge.
  func of(_ text: StyledText, _ attributes: Attributes) -> [Row] {
    guard !text.isEmpty else { return [] }
    let lines = TextLine.wrap(text, width: textWidth, reorders: request.reorders)
    var indent: Int?
    if lines.count > Self.mostCentredLines || (lines.count > 1 && Self.hasStructure(text)),
      !Self.isRightToLeft(text.text.script)
    {
      indent = (width - (lines.map(\.width).max() ?? 0)) / 2
    }
    // Bold on everything would hide the words that the card itself makes bold.
    let hasOwnBold = text.has(.bold) || text.text.unicodeScalars.contains { $0.withoutMathsBold != nil }
    return lines.map { .text($0, indent: indent, attributes: hasOwnBold ? attributes.subtracting(.bold) : attributes) }
  }

  /// A picture is given its rows before its shape is known, and lies in the middle of them.
  func of(_ media: [Media], height: Int, isNamed: Bool) -> [Row] {
    media.prefix(CardAssets.mostMedia).flatMap { item -> [Row] in
      guard let picture = request.pictures[item] else {
        return [
          .text(
            TextLine(item.caption(isNamed: isNamed, keys: request.keys), fitting: width - 4), indent: nil,
            attributes: .italic)
        ]
      }
      let labels = of(StyledText(picture.masks.map(\.label).filter { !$0.isEmpty }.joined(separator: " · ")), .italic)
      let rows = max(height / 2, height - labels.count)
      let job = PaintJob.picture(picture, size: Rect(width: width - 8, height: rows * 2))
      return (0..<rows).map { .painted(job, row: $0) } + labels
    }
  }

  private static func hasStructure(_ text: StyledText) -> Bool {
    text.runs.contains { $0.style.contains(.code) || ($0.style.contains(.ornament) && !$0.style.contains(.furigana)) }
      || text.text.includes("\n  ") || text.inlays.contains { text.text.slice($0.bytes).includes("\n") }
  }

  private static func isRightToLeft(_ script: Script?) -> Bool { script == .hebrew || script == .arabic }
}
