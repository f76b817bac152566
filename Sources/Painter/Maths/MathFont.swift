import CPango
import Platform

/// An OpenType font for formulas: its glyphs, their larger forms, and the distances that it prescribes. Lengths are in
/// ems.
final class MathFont {
  /// How much a formula is enlarged beside text, since a maths font's letters are smaller than a sans-serif's.
  static let sizeBesideText: Double = 1.18
  private static let families: [String] = ["Latin Modern Math", "STIX Two Math", "DejaVu Math TeX Gyre"]
  /// Light strokes on a colour look thinner than they are, so outlines are thickened by this many pixels.
  private static let thickening: Double = 0.5

  private let font: OpaquePointer?
  private let face: OpaquePointer?
  private let unitsPerEm: Double

  init?(in context: OpaquePointer?) {
    let description = pango_font_description_from_string(Self.families.joined(separator: ",") + " 12")
    defer { pango_font_description_free(description) }
    // The loaded font is never released, since it is needed for as long as the painter runs.
    guard let loaded = pango_context_load_font(context, description),
      case let shapes = hb_font_get_face(pango_font_get_hb_font(loaded)), hb_ot_math_has_data(shapes) != 0
    else { return nil }
    font = hb_font_create(shapes)
    face = cairo_scaled_font_get_font_face(pango_cairo_font_get_scaled_font(OpaquePointer(loaded)))
    unitsPerEm = Double(hb_face_get_upem(shapes))
  }

  subscript(constant: hb_ot_math_constant_t) -> Double { ems(hb_ot_math_get_constant(font, constant)) }

  func glyph(for scalar: Unicode.Scalar) -> UInt32? {
    var glyph: UInt32 = 0
    return hb_font_get_nominal_glyph(font, scalar.value, &glyph) != 0 ? glyph : nil
  }

  /// Returns how far a glyph's top leans out past its advance.
  func italicCorrection(of glyph: UInt32) -> Double { ems(hb_ot_math_get_glyph_italics_correction(font, glyph)) }

  /// Returns the distance from a glyph's left at which an accent is centred.
  func accentPlace(of glyph: UInt32) -> Double { ems(hb_ot_math_get_glyph_top_accent_attachment(font, glyph)) }

  /// Returns the first size variant of a glyph that is at least `length` long, or else the longest.
  func variant(of glyph: UInt32, atLeast length: Double, isVertical: Bool) -> UInt32 {
    var variants = [hb_ot_math_glyph_variant_t](repeating: hb_ot_math_glyph_variant_t(), count: 16)
    var count = UInt32(variants.count)
    hb_ot_math_get_glyph_variants(font, glyph, isVertical ? HB_DIRECTION_TTB : HB_DIRECTION_LTR, 0, &count, &variants)
    let found = variants.prefix(Int(count))
    return (found.first { ems($0.advance) >= length } ?? found.last)?.glyph ?? glyph
  }

  /// Returns a glyph as a figure. With `isInkOnly` its width is that of its outline, for a glyph with no advance, such
  /// as an accent.
  func figure(of glyph: UInt32, size: Double, _ tint: Tint, isInkOnly: Bool = false) -> Figure {
    var ink = hb_glyph_extents_t()
    hb_font_get_glyph_extents(font, glyph, &ink)
    let width = ems(isInkOnly ? ink.width : hb_font_get_glyph_h_advance(font, glyph)) * size
    let shift = isInkOnly ? ems(ink.x_bearing) * size : 0
    return Figure(width: width, ascent: ems(ink.y_bearing) * size, descent: -ems(ink.y_bearing + ink.height) * size) {
      [face] surface, x, baseline in
      var placed = cairo_glyph_t(index: UInt(glyph), x: x - shift, y: baseline)
      cairo_set_font_face(surface.cairo, face)
      cairo_set_font_size(surface.cairo, size)
      cairo_glyph_path(surface.cairo, &placed, 1)
      surface.use(tint)
      cairo_fill_preserve(surface.cairo)
      cairo_set_line_join(surface.cairo, CAIRO_LINE_JOIN_ROUND)
      surface.stroke(tint, width: Self.thickening)
    }
  }

  private func ems(_ units: hb_position_t) -> Double { Double(units) / unitsPerEm }
}
