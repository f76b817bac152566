import CFonts
import Canvas
import PaintJobs
import UnicodeText

/// Renders characters at the low resolution of a terminal's block characters. They are hinted for that exact size,
/// since scaling down would merge their strokes. This needs no Pango, and so starts sooner.
final class BlockFonts {
  private static let ink: UInt32 = 0xFFFF_FFFF
  /// The share of the em that lies above the baseline in East Asian fonts.
  private static let ascent: Double = 0.88

  private var library: FT_Library?
  private var faces: [String: FT_Face] = [:]

  init() { FT_Init_FreeType(&library) }

  /// Renders text `rows` cells high. A wide character takes twice as many columns as rows, so its pixels are twice as
  /// high as they are wide.
  func bitmap(of text: String, language: String, rows: Int) throws -> Bitmap {
    let face = try face(for: language)
    guard text.nfc.unicodeScalars.allSatisfy({ $0.cellWidth == 0 || FT_Get_Char_Index(face, FT_ULong($0.value)) != 0 })
    else { throw PaintError("The font for large characters lacks one of this card's.") }
    let scalars = text.nfc.unicodeScalars.map { (value: $0.value, width: ($0.cellWidth ?? 0) * rows * 2) }
    let (width, height) = (max(1, scalars.reduce(0) { $0 + $1.width }), rows * 2)
    var pixels = [UInt32](repeating: 0, count: width * height)
    // The glyphs are made slightly narrow, to leave a gap between characters.
    FT_Set_Pixel_Sizes(face, FT_UInt(rows * 4 - 2), FT_UInt(height))
    var start = 0
    for scalar in scalars where scalar.width > 0 {
      defer { start += scalar.width }
      guard FT_Load_Char(face, FT_ULong(scalar.value), KUCHI_LOAD_MONOCHROME) == 0,
        let glyph = face.pointee.glyph?.pointee, glyph.bitmap.pixel_mode == FT_PIXEL_MODE_MONO.rawValue
      else { continue }
      let left = start + (scalar.width - Int(glyph.advance.x >> 6)) / 2 + Int(glyph.bitmap_left)
      let lowest = max(0, height - Int(glyph.bitmap.rows))
      let top = max(0, min(lowest, Int((Double(height) * Self.ascent).rounded()) - Int(glyph.bitmap_top)))
      for y in 0..<min(Int(glyph.bitmap.rows), height - top) {
        for x in 0..<Int(glyph.bitmap.width) where (0..<width).contains(left + x) {
          let byte = glyph.bitmap.buffer[y * Int(glyph.bitmap.pitch) + x / 8]
          if byte << (x % 8) & 0x80 != 0 { pixels[(top + y) * width + left + x] = Self.ink }
        }
      }
    }
    return Bitmap(width: width, height: height, pixels: pixels)
  }

  private func face(for language: String) throws -> FT_Face {
    if let known = faces[language] { return known }
    let probe: Unicode.Scalar = language.begins("ko") ? "가" : language.begins("ja") ? "あ" : "中"
    let pattern = FcNameParse("sans-serif:charset=\(String(probe.value, radix: 16))".substituting("-", "\\-"))
    defer { FcPatternDestroy(pattern) }
    FcPatternAddString(pattern, FC_LANG, language)
    FcConfigSubstitute(nil, pattern, FcMatchPattern)
    FcDefaultSubstitute(pattern)
    var result = FcResultNoMatch
    var (path, index, face): (UnsafeMutablePointer<FcChar8>?, Int32, FT_Face?) = (nil, 0, nil)
    if let match = FcFontMatch(nil, pattern, &result) {
      FcPatternGetString(match, FC_FILE, 0, &path)
      FcPatternGetInteger(match, FC_INDEX, 0, &index)
      if let path { FT_New_Face(library, String(cString: path), FT_Long(index), &face) }
      FcPatternDestroy(match)
    }
    guard let face, FT_Get_Char_Index(face, FT_ULong(probe.value)) != 0 else {
      throw PaintError(Painting.lackOfFont)
    }
    faces[language] = face
    return face
  }
}
