import Canvas
import Content
import PaintJobs

/// Does paint jobs. It knows no terminal.
package final class Painter {
  /// The longest side, in pixels, of a copy for text recognition. tesseract misses small print, and is slow on a large
  /// picture.
  private static let textRecognitionSide: Double = 2400

  private lazy var fonts: Fonts = Fonts()
  private lazy var blockFonts: BlockFonts = BlockFonts()
  private lazy var pictures: PictureStore = PictureStore { [unowned self] text, size in
    Typesetter(fonts: fonts).label(text, Lettering(size: size, tint: .black))
  }
  private lazy var faces: FacePainter = FacePainter(fonts: fonts, pictures: pictures)

  package init() {}

  package func paint(_ job: PaintJob) -> Painting {
    do {
      switch job {
      case .face(let face): return try faces.paint(face)
      case .tile(let tile): return Painting(try TilePainter(fonts: fonts).bitmap(of: tile))
      case .stamp(let text, let paints, let height): return Painting(faces.stamp(text, paints, height: height))
      case .glyphs(let text, let language, let rows):
        return Painting(try blockFonts.bitmap(of: text, language: language, rows: rows))
      case .picture(let picture, let size):
        let surface = Surface(width: size.width, height: size.height)
        let figure = try pictures.figure(
          of: picture, width: Double(size.width), height: Double(size.height), greatestScale: .infinity)
        figure.draw(on: surface, centerX: Double(size.width) / 2, top: (Double(size.height) - figure.height) / 2)
        return Painting(surface.bitmap)
      case .copy(let picture, let path, let isForReading):
        let side = isForReading ? Self.textRecognitionSide : Double(PictureFile.longestSide)
        let figure = try pictures.figure(of: picture, width: side, height: side, greatestScale: isForReading ? 3 : 1)
        let surface = Surface(width: Int(figure.width), height: Int(figure.height))
        figure.draw(on: surface, left: 0, top: 0)
        guard surface.writePNG(to: path) else {
          throw PaintError("The picture's copy cannot be saved; free some space.")
        }
        return Painting(nil)
      }
    } catch {
      return Painting(nil, trouble: "\(error)")
    }
  }
}

/// Why something cannot be drawn, in a line for the learner.
struct PaintError: Error, CustomStringConvertible {
  static let missingGlyphs: PaintError = PaintError("No font here has this card's characters; fonts-noto has most.")

  let description: String

  init(_ description: String) { self.description = description }
}
