import CPango

/// Pango, set up for cards: grey antialiasing and no hinting, since a card's bitmap will be rotated.
final class Fonts {
  static let text: String = "Noto Sans, sans-serif"
  static let code: String = "DejaVu Sans Mono, monospace"

  let context: OpaquePointer?
  /// The font for formulas, or nil if none is installed.
  private(set) lazy var math: MathFont? = MathFont(in: context)

  init() {
    context = pango_font_map_create_context(pango_cairo_font_map_get_default())
    let options = cairo_font_options_create()
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    pango_cairo_context_set_font_options(context, options)
    cairo_font_options_destroy(options)
    pango_context_set_round_glyph_positions(context, 0)
  }

  /// Sets the language of the text to come, which decides the forms of Han characters.
  func use(language: String) {
    pango_context_set_language(context, pango_language_from_string(language.isEmpty ? "en" : language))
  }
}
