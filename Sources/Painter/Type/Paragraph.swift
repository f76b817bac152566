import CPango
import Canvas
import Content
import PaintJobs
import UnicodeText

/// How a text is to be set.
struct Lettering {
  /// The font size, in pixels.
  var size: Double
  var tint: Tint
  var palette: Palette = .sheet(isLight: true)
  var style: TextStyle = []

  func scaled(by factor: Double) -> Lettering {
    var scaled = self
    scaled.size *= factor
    return scaled
  }
}

/// One paragraph, laid out by Pango. Styles are given as attributes, so no text is ever read as markup.
final class Paragraph {
  enum Piece {
    case text(String, TextStyle)
    /// A figure that takes the place of one character in the line.
    case figure(Figure, ground: RGB? = nil)
  }

  private typealias Attribute = UnsafeMutablePointer<PangoAttribute>?

  private static let unit: Double = Double(PANGO_SCALE)
  /// Cairo keeps a bitmap of each glyph that it shows, so larger ones are filled as outlines.
  private static let largestCachedSize: Double = 40
  private static let scales: [(style: TextStyle, factor: Double)] = [
    (.furigana, 0.6), (.small, 0.78), (.huge, 2.2), (.large, 1.3),
  ]
  private static let placeholder: String = "\u{FFFC}"

  private let layout: OpaquePointer?
  private let lettering: Lettering
  private var figures: [(offset: Int32, figure: Figure)] = []
  /// The bytes from the first text in focus to the last.
  private var focus: Range<Int>?
  /// Whether the paragraph is all in one colour, and so can be filled as an outline.
  private var isPlain: Bool = true

  init(_ pieces: [Piece], _ lettering: Lettering, fonts: Fonts) {
    self.lettering = lettering
    layout = pango_layout_new(fonts.context)
    let font = pango_font_description_new()
    pango_font_description_set_family(font, Fonts.text)
    pango_font_description_set_absolute_size(font, lettering.size * Self.unit)
    pango_layout_set_font_description(layout, font)
    pango_font_description_free(font)
    let list = pango_attr_list_new()
    var text = ""
    for piece in pieces {
      let start = text.utf8.count
      let attributes: [Attribute]
      switch piece {
      case .text(let words, let style):
        text += words
        let hasEmoji = words.unicodeScalars.contains { $0.value > 0xFF && $0.properties.isEmoji || $0.value == 0xFE0F }
        if hasEmoji || lettering.palette.ink(of: style) ?? lettering.palette.ground(of: style) != nil {
          isPlain = false
        }
        if style.contains(.focus) { focus = (focus?.lowerBound ?? start)..<text.utf8.count }
        attributes = self.attributes(for: style.union(lettering.style))
      case .figure(let figure, let ground):
        if ground != nil { isPlain = false }
        text += Self.placeholder
        figures.append((Int32(start), figure))
        if figure.focus != nil { focus = (focus?.lowerBound ?? start)..<text.utf8.count }
        var box = PangoRectangle(
          x: 0, y: Self.units(-figure.ascent), width: Self.units(figure.width), height: Self.units(figure.height))
        var ink = box
        attributes = [pango_attr_shape_new(&ink, &box)] + Self.attribute(pango_attr_background_new, of: ground)
      }
      for attribute in attributes {
        attribute?.pointee.start_index = UInt32(start)
        attribute?.pointee.end_index = UInt32(text.utf8.count)
        pango_attr_list_insert(list, attribute)
      }
    }
    pango_layout_set_text(layout, text, Int32(text.utf8.count))
    pango_layout_set_attributes(layout, list)
    pango_attr_list_unref(list)
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

  var lineCount: Int { Int(pango_layout_get_line_count(layout)) }
  var hasUnknownGlyphs: Bool { pango_layout_get_unknown_glyphs_count(layout) > 0 }

  var figure: Figure {
    var (ink, box) = (PangoRectangle(), PangoRectangle())
    pango_layout_get_extents(layout, &ink, &box)
    let (left, ascent) = (Double(box.x) / Self.unit, Double(pango_layout_get_baseline(layout)) / Self.unit)
    var figure = Figure(
      width: Double(box.width) / Self.unit, ascent: ascent, descent: Double(box.height) / Self.unit - ascent
    ) { [self] surface, x, baseline in draw(on: surface, left: x - left, top: baseline - ascent) }
    figure.focus = focus.flatMap { [$0.lowerBound, $0.upperBound - 1].map(extentOfLine).spanning?.moved(by: -ascent) }
    guard ink.height > 0 else { return figure }
    figure.slack = (Double(ink.y) / Self.unit, Double(box.height - ink.y - ink.height) / Self.unit)
    return figure
  }

  /// Wraps the paragraph, indenting lines after the first by `hanging`. A word that is too long sticks out, unless
  /// `breaksWords`.
  func wrap(to width: Double, isCentered: Bool, breaksWords: Bool, hanging: Double = 0) {
    pango_layout_set_width(layout, Self.units(width))
    pango_layout_set_wrap(layout, breaksWords ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD)
    pango_layout_set_alignment(layout, isCentered ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT)
    pango_layout_set_indent(layout, -Self.units(hanging))
  }

  /// Narrows the paragraph as far as it can without adding a line, so that the last line is not left with one word.
  func balance() {
    let (lines, full) = (lineCount, pango_layout_get_width(layout))
    guard lines > 1 else { return }
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD)
    guard lineCount == lines else { return pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR) }
    var (narrow, wide) = (full / 2, full)
    for _ in 0..<4 {
      pango_layout_set_width(layout, (narrow + wide) / 2)
      if lineCount > lines { narrow = (narrow + wide) / 2 } else { wide = (narrow + wide) / 2 }
    }
    pango_layout_set_width(layout, wide)
  }

  /// Returns the top and bottom of the line that holds a byte, measured from the paragraph's top.
  private func extentOfLine(at offset: Int) -> ClosedRange<Double> {
    var (number, box) = (Int32(0), PangoRectangle())
    pango_layout_index_to_line_x(layout, Int32(max(0, offset)), 0, &number, nil)
    let lines = pango_layout_get_iter(layout)
    defer { pango_layout_iter_free(lines) }
    for _ in 0..<max(0, number) { pango_layout_iter_next_line(lines) }
    pango_layout_iter_get_line_extents(lines, nil, &box)
    return Double(box.y) / Self.unit...Double(box.y + max(0, box.height)) / Self.unit
  }

  private static func units(_ pixels: Double) -> Int32 { Int32(max(-1e9, min(1e9, pixels * unit))) }

  private func attributes(for style: TextStyle) -> [Attribute] {
    // A hyphen that Pango added would look like part of the word.
    var attributes = [pango_attr_insert_hyphens_new(0)]
    if style.isMonospaced { attributes.append(pango_attr_family_new(Fonts.code)) }
    if !style.isDisjoint(with: [.bold, .cloze]) { attributes.append(pango_attr_weight_new(PANGO_WEIGHT_BOLD)) }
    if style.contains(.italic) { attributes.append(pango_attr_style_new(PANGO_STYLE_ITALIC)) }
    if style.contains(.underline) { attributes.append(pango_attr_underline_new(PANGO_UNDERLINE_SINGLE)) }
    if style.contains(.struck) { attributes.append(pango_attr_strikethrough_new(1)) }
    let size: Double =
      Self.scales.first { style.contains($0.style) }?.factor ?? 1
    if size != 1 || style.isMonospaced {
      attributes.append(pango_attr_scale_new(size * (style.isMonospaced ? 0.88 : 1)))
    }
    return attributes + Self.attribute(pango_attr_background_new, of: lettering.palette.ground(of: style))
      + Self.attribute(pango_attr_foreground_new, of: lettering.palette.ink(of: style))
  }

  private static func attribute(_ make: (UInt16, UInt16, UInt16) -> Attribute, of color: RGB?) -> [Attribute] {
    color.map { [make(UInt16($0.red * 257), UInt16($0.green * 257), UInt16($0.blue * 257))] } ?? []
  }

  private func draw(on surface: Surface, left: Double, top: Double) {
    surface.use(lettering.tint)
    cairo_move_to(surface.cairo, left, top)
    if lettering.size > Self.largestCachedSize, isPlain {
      pango_cairo_layout_path(surface.cairo, layout)
      cairo_fill(surface.cairo)
    } else {
      pango_cairo_show_layout(surface.cairo, layout)
    }
    cairo_new_path(surface.cairo)
    guard !figures.isEmpty, let lines = pango_layout_get_iter(layout) else { return }
    defer { pango_layout_iter_free(lines) }
    var baselines: [Int32] = []
    repeat { baselines.append(pango_layout_iter_get_baseline(lines)) } while pango_layout_iter_next_line(lines) != 0
    for (offset, figure) in figures {
      var (place, line) = (PangoRectangle(), Int32(0))
      pango_layout_index_to_pos(layout, offset, &place)
      pango_layout_index_to_line_x(layout, offset, 0, &line, nil)
      // In right-to-left text the width is negative.
      let x = Double(min(place.x, place.x + place.width)) / Self.unit
      figure.drawing(surface, left + x, top + Double(baselines[Int(line)]) / Self.unit)
    }
  }
}
