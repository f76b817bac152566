import Canvas
import Content
import Markup
import Platform
import UnicodeText

/// Sets a card's texts as figures, and remembers what it could not do.
final class Typesetter {
  /// A passage at one size.
  struct Setting {
    let figure: Figure
    /// The lines that wrapping added.
    let wraps: Int
  }

  private static let mostCentredLines: Int = 3
  private static let codeGround: Tint = Tint(RGB(0x14151C), alpha: 0.86)
  private static let codeInk: Tint = Tint(RGB(0xF0F0F4))

  private let fonts: Fonts
  private(set) var hasUnknownGlyphs: Bool = false
  private(set) var lacksMathFont: Bool = false

  init(fonts: Fonts) { self.fonts = fonts }

  /// On one line.
  func label(_ text: String, _ lettering: Lettering) -> Figure {
    checked(Paragraph([.text(text.printable, [])], lettering, fonts: fonts)).figure
  }

  /// Unless `squeezes`, a word, a formula or a table that is too wide is left so, for a smaller size to be tried.
  func set(_ passage: Passage, _ lettering: Lettering, width: Double, squeezes: Bool, mayCenter: Bool = true) -> Setting
  {
    var paragraphs: [Int: Paragraph] = [:]
    for case (let place, .line(let text, _)) in passage.blocks.enumerated() {
      let paragraph = paragraph(text, lettering, widest: squeezes ? width : .infinity)
      // With no font at all, its measures mean nothing.
      guard !checked(paragraph).hasUnknownGlyphs else { return Setting(figure: Figure(), wraps: 0) }
      paragraph.wrap(to: width, isCentered: false, breaksWords: squeezes)
      paragraphs[place] = paragraph
    }
    let lineCount = paragraphs.values.reduce(0) { $0 + $1.lineCount }
    let isCentered = mayCenter && lineCount <= Self.mostCentredLines && !passage.hasLeads
    var wraps = lineCount - paragraphs.count
    let rows = passage.blocks.enumerated().map { place, block -> (Figure, Double) in
      switch block {
      case .gap: return (Figure(ascent: lettering.size * 0.6), 0)
      case .line(let text, let lead):
        guard let paragraph = paragraphs[place] else { return (Figure(), 0) }
        let hanging = lead.isEmpty ? 0 : min(width / 2, label(lead, lettering).width)
        paragraph.wrap(to: width, isCentered: isCentered, breaksWords: squeezes, hanging: hanging)
        if isCentered { paragraph.balance() }
        return (checked(paragraph).figure, isCentered ? 0.5 : [.hebrew, .arabic].contains(text.text.script) ? 1 : 0)
      case .code(let lines): return (code(lines, lettering, width: squeezes ? width : .infinity), isCentered ? 0.5 : 0)
      case .table(let rows): return (table(rows, lettering, width: width, squeezes: squeezes), 0.5)
      case .formula(let text, let source):
        let pieces = formula(
          source, standingFor: text, lettering, isDisplayed: true, widest: squeezes ? width : .infinity)
        let paragraph = Paragraph(pieces, lettering, fonts: fonts)
        if squeezes { paragraph.wrap(to: width, isCentered: true, breaksWords: true) }
        wraps += paragraph.lineCount - 1
        var figure = checked(paragraph).figure.trimmed.padded(y: lettering.size * 0.3)
        figure.slack = (lettering.size * 0.3, lettering.size * 0.3)
        return (figure, 0.5)
      }
    }
    return Setting(figure: .column(rows), wraps: wraps)
  }

  private func checked(_ paragraph: Paragraph) -> Paragraph {
    if paragraph.hasUnknownGlyphs { hasUnknownGlyphs = true }
    return paragraph
  }

  private static func pieces(of text: StyledText) -> [Paragraph.Piece] {
    text.spans.map { .text($0.text.substituting("\t", "    ").printable, $0.style) }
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
      case .table, .cell: pieces += Self.pieces(of: content)
      }
    }
    return Paragraph(pieces + Self.pieces(of: text.slice(start..<text.text.utf8.count)), lettering, fonts: fonts)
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

  /// In pieces between which a line may break, if it is too wide for one. Without a font for it, the formula is its text.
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
    if text.commonStyle.contains(.cloze) { own.tint = own.highlight }
    let layout = MathLayout(font: font, lettering: own, level: isDisplayed ? .display : .text, words: label)
    let parts = layout.pieces(of: nodes)
    let whole = Figure.row(parts)
    let pieces = (whole.width <= widest * 1.1 ? [whole] : parts).map {
      Paragraph.Piece.figure($0.shrunk(toWidth: widest))
    }
    // Isolated, so that its pieces keep their order in right-to-left text.
    return [.text("\u{2066}", [])] + pieces + [.text("\u{2069}", [])]
  }

  private func code(_ lines: [StyledText], _ lettering: Lettering, width: Double) -> Figure {
    let own = Lettering(size: lettering.size, tint: Self.codeInk, highlight: Tint(RGB(0xFFE08A)), style: .code)
    let padding = lettering.size * 0.6
    let rows = lines.map { line -> (Figure, Double) in
      let paragraph = Paragraph(line.isEmpty ? [.text(" ", [])] : Self.pieces(of: line), own, fonts: fonts)
      // A line that is a little too long is better small than broken.
      if width.isFinite {
        paragraph.wrap(to: (width - 2 * padding) * 1.3, isCentered: false, breaksWords: true, hanging: own.size)
      }
      return (checked(paragraph).figure, 0)
    }
    let block = Figure.column(rows, gap: own.size * 0.15).padded(x: padding, y: padding * 0.8)
    return block.onGround(Self.codeGround, radius: padding * 0.6).shrunk(toWidth: width).padded(y: own.size * 0.25)
  }

  private func table(_ rows: [[StyledText]], _ lettering: Lettering, width: Double, squeezes: Bool) -> Figure {
    var own = lettering
    own.style.remove(.bold)
    let passages = rows.map { $0.map(Passage.init) }
    let layout = TableLayout(rows: passages.map(\.count), lettering: own) { [self] row, column, width in
      set(passages[row][column], own, width: width, squeezes: false, mayCenter: false).figure
    }
    let hasHeader = rows.count > 1 && rows[0].allSatisfy { $0.isEmpty || $0.commonStyle.contains(.bold) }
    guard squeezes else { return layout.figure(width: .infinity, hasHeader: hasHeader) }
    return layout.figure(width: width, hasHeader: hasHeader).shrunk(toWidth: width)
  }
}
