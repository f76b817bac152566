import Canvas
import Content
import Markup
import PaintJobs
import Platform
import UnicodeText

/// Lays a card's texts out as figures, and records whether glyphs or the maths font were missing.
final class Typesetter {
  /// Blocks laid out at one font size.
  struct TypesetBlocks {
    let figure: Figure
    /// The number of lines that wrapping added.
    let wraps: Int
  }

  private static let mostCentredLines: Int = 3

  private let fonts: Fonts
  /// Gives a picture that stands in a line or in a cell.
  private let picture: (Media) -> Figure
  private(set) var hasUnknownGlyphs: Bool = false
  private(set) var lacksMathFont: Bool = false

  init(fonts: Fonts, picture: @escaping (Media) -> Figure = { _ in Figure() }) {
    (self.fonts, self.picture) = (fonts, picture)
  }

  /// Lays plain text out on one line.
  func label(_ text: String, _ lettering: Lettering) -> Figure {
    checked(Paragraph([.text(text.printable, [])], lettering, fonts: fonts)).figure
  }

  /// Lays blocks out in a width. Unless `squeezes`, a word, a formula or a table that is too wide is left too wide, so
  /// that the caller can try a smaller size.
  func set(_ blocks: [Side.Block], _ lettering: Lettering, width: Double, squeezes: Bool, mayCenter: Bool = true)
    -> TypesetBlocks
  {
    let widest = squeezes ? width : .infinity
    var paragraphs: [Int: Paragraph] = [:]
    for (place, block) in blocks.enumerated() where block.lead != nil {
      // An ordinary space is too narrow to show a list's depth, so the indent is made of en spaces.
      let indent = block.lead?.prefix { $0 == " " }.count ?? 0
      let text = block.text.replacing(
        indent == 0 ? [] : [(0..<indent, StyledText(String(repeating: "\u{2002}", count: indent)))])
      let paragraph = paragraph(text, lettering, widest: widest)
      // Give up if a glyph is missing: with no font at all, Pango's measurements mean nothing.
      guard !checked(paragraph).hasUnknownGlyphs else { return TypesetBlocks(figure: Figure(), wraps: 0) }
      paragraph.wrap(to: width, isCentered: false, breaksWords: squeezes)
      paragraphs[place] = paragraph
    }
    let lineCount = paragraphs.values.reduce(0) { $0 + $1.lineCount }
    let isCentered = mayCenter && lineCount <= Self.mostCentredLines && blocks.allSatisfy { $0.lead ?? "" == "" }
    var wraps = lineCount - paragraphs.count
    let rows = blocks.enumerated().map { place, block -> (Figure, Double) in
      switch block.kind {
      case .space: return (Figure(ascent: lettering.size * 0.6), 0)
      case .rule: return (rule(lettering, width: min(width, lettering.size * 6)), mayCenter ? 0.5 : 0)
      case .paragraph, .item:
        guard let paragraph = paragraphs[place] else { return (Figure(), 0) }
        let hanging = block.lead?.nonEmpty.map { min(width / 2, label(Self.widened($0), lettering).width) } ?? 0
        paragraph.wrap(to: width, isCentered: isCentered, breaksWords: squeezes, hanging: hanging)
        if isCentered { paragraph.balance() }
        // Where lines wrap, a little padding shows where each paragraph ends.
        let figure = checked(paragraph).figure
        let isRightToLeft = block.text.text.script?.isRightToLeft == true
        return (
          wraps > 0 && !mayCenter ? figure.padded(y: lettering.size * 0.1) : figure,
          isCentered ? 0.5 : isRightToLeft ? 1 : 0
        )
      case .code: return (code(block.text.lines, lettering, width: widest), isCentered ? 0.5 : 0)
      case .table: return (table(Tabulation(block), lettering, width: width, squeezes: squeezes), mayCenter ? 0.5 : 0)
      case .media(let media): return (figure(of: media, at: block.text, lettering, widest: width), 0)
      case .formula(let source, _):
        let pieces = formula(source, standingFor: block.text, lettering, isDisplayed: true, widest: widest)
        let paragraph = Paragraph(pieces, lettering, fonts: fonts)
        if squeezes { paragraph.wrap(to: width, isCentered: true, breaksWords: true) }
        wraps += paragraph.lineCount - 1
        var figure = checked(paragraph).figure.trimmed.padded(y: lettering.size * 0.3)
        figure.slack = (lettering.size * 0.3, lettering.size * 0.3)
        return (figure, 0.5)
      }
    }
    return TypesetBlocks(figure: .column(rows), wraps: wraps)
  }

  func rule(_ lettering: Lettering, width: Double) -> Figure {
    Figure.rule(width: width, height: 1, lettering.tint.faded(0.3)).padded(y: lettering.size * 0.4)
  }

  private static func widened(_ lead: String) -> String {
    String(repeating: "\u{2002}", count: lead.prefix { $0 == " " }.count) + lead.drop { $0 == " " }
  }

  private func checked(_ paragraph: Paragraph) -> Paragraph {
    if paragraph.hasUnknownGlyphs { hasUnknownGlyphs = true }
    return paragraph
  }

  private static func pieces(of text: StyledText) -> [Paragraph.Piece] {
    text.spans.filter { !$0.style.contains(.anchor) }.map {
      .text($0.text.substituting("\t", "    ").printable, $0.style)
    }
  }

  private func paragraph(_ text: StyledText, _ lettering: Lettering, widest: Double) -> Paragraph {
    var pieces: [Paragraph.Piece] = []
    var start = 0
    for inlay in text.outermostInlays {
      pieces += Self.pieces(of: text.slice(start..<inlay.bytes.lowerBound))
      start = inlay.bytes.upperBound
      let content = text.content(of: inlay)
      switch inlay.kind {
      case .ruby: pieces += ruby(content, lettering, widest: widest)
      case .formula(let source, _):
        pieces += formula(source, standingFor: content, lettering, isDisplayed: false, widest: widest)
      case .media(let media):
        let figure = figure(of: media, at: content, lettering, widest: widest)
        pieces.append(.figure(figure.raised(by: min(0, lettering.size * 0.32 - figure.height / 2))))
      case .table, .cell, .code, .rule, .tag: pieces += Self.pieces(of: content)
      }
    }
    return Paragraph(pieces + Self.pieces(of: text.slice(start..<text.text.utf8.count)), lettering, fonts: fonts)
  }

  private func figure(of media: Media, at anchor: StyledText, _ lettering: Lettering, widest: Double) -> Figure {
    let whole = picture(media)
    let asIcon = anchor.has(.icon) ? whole.width * lettering.size * 1.3 / max(1, whole.height) : .infinity
    return whole.shrunk(toWidth: min(widest, asIcon)).focused(like: anchor)
  }

  /// Pango has no ruby, so the reading is a layout of its own, centred over its base.
  private func ruby(_ text: StyledText, _ lettering: Lettering, widest: Double) -> [Paragraph.Piece] {
    let spans = text.spans.filter { !$0.style.contains(.ornament) }
    let readings = spans.filter { $0.style.contains(.furigana) }.map { span in
      Paragraph.Piece.text(
        span.text.printable.keeping { !"()（）".unicodeScalars.contains($0) }, span.style.subtracting(.furigana))
    }
    let bases = Self.pieces(of: StyledText(spans: spans.filter { !$0.style.contains(.furigana) }))
    guard !readings.isEmpty, !bases.isEmpty else { return Self.pieces(of: text) }
    var small = lettering.scaled(by: (0.2 + 7 / lettering.size).clamped(to: 0.26...0.56))
    small.style.remove(.bold)
    let base = checked(Paragraph(bases, lettering, fonts: fonts)).figure
    let reading = checked(Paragraph(readings, small, fonts: fonts)).figure.trimmed
    let width = max(base.width, reading.width)
    let rise = lettering.size * 0.9 + small.size * 0.32
    let both = Figure.group([(base.trimmed, (width - base.width) / 2, 0), (reading, (width - reading.width) / 2, rise)])
    return [.figure(both.shrunk(toWidth: widest))]
  }

  /// Lays a formula out, in pieces between which a line may break if it is too wide. Falls back to `text` if there is
  /// no maths font or the source does not parse.
  private func formula(
    _ source: String, standingFor text: StyledText, _ lettering: Lettering, isDisplayed: Bool, widest: Double
  ) -> [Paragraph.Piece] {
    var latex = LaTeX()
    guard let font = fonts.math, let nodes = try? latex.tree(of: source, as: .inline) else {
      lacksMathFont = fonts.math == nil
      return Self.pieces(of: text)
    }
    var own = lettering.scaled(by: MathFont.sizeBesideText)
    own.style = []
    let style = text.commonStyle.subtracting([.code, .monospace])
    if let ink = own.palette.ink(of: style) { own.tint = Tint(ink) }
    let layout = MathLayout(font: font, lettering: own, level: isDisplayed ? .display : .text, words: label)
    let parts = layout.pieces(of: nodes)
    let whole = Figure.row(parts)
    let pieces = (whole.width <= widest * 1.1 ? [whole] : parts).map {
      Paragraph.Piece.figure($0.shrunk(toWidth: widest).focused(like: text), ground: own.palette.ground(of: style))
    }
    // Unicode's isolate marks keep the formula's pieces in order within right-to-left text.
    return [.text("\u{2066}", [])] + pieces + [.text("\u{2069}", [])]
  }

  private func code(_ lines: [StyledText], _ lettering: Lettering, width: Double) -> Figure {
    let palette = lettering.palette.code
    let own = Lettering(size: lettering.size, tint: Tint(palette.ink), palette: palette, style: .code)
    let padding = lettering.size * 0.6
    let rows = lines.map { line -> (Figure, Double) in
      let paragraph = Paragraph(line.text.isEmpty ? [.text(" ", [])] : Self.pieces(of: line), own, fonts: fonts)
      // A line that is a little too long is better small than broken.
      if width.isFinite {
        paragraph.wrap(to: (width - 2 * padding) * 1.2, isCentered: false, breaksWords: true, hanging: own.size)
      }
      return (checked(paragraph).figure, 0)
    }
    let block = Figure.column(rows, gap: own.size * 0.15).padded(x: padding, y: padding * 0.8)
    return block.withBackground(Tint(palette.ground), radius: padding * 0.6).shrunk(toWidth: width).padded(
      y: own.size * 0.25)
  }

  private func table(_ table: Tabulation, _ lettering: Lettering, width: Double, squeezes: Bool) -> Figure {
    var own = lettering
    own.style.remove(.bold)
    let cells = table.cells.map { $0.map { Side($0).blocks } }
    let layout = TableLayout(table: table, lettering: own) { [self] row, column, width in
      set(cells[row][column], own, width: width, squeezes: false, mayCenter: false).figure
    }
    return squeezes ? layout.figure(width: width).shrunk(toWidth: width) : layout.figure(width: .infinity)
  }
}
