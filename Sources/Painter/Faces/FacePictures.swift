import Content
import PaintJobs

/// Makes figures of one face's pictures. A picture that cannot be drawn becomes the label "[picture]".
final class FacePictures {
  /// The most that a picture is enlarged on a card, where the picture itself is what is asked.
  private static let greatestScale: Double = 3
  /// The scale below which a diagram's labels are hard to read.
  private static let legibleScale: Double = 0.6
  /// The greatest height of a diagram, as a multiple of the content window's height.
  private static let tallestDiagram: Double = 1.7
  /// The line height, in pixels, that a deck's author is assumed to have seen beside its pictures.
  private static let usualLine: Double = 22

  private let face: Face
  private let frame: FaceFrame
  private let store: PictureStore
  private let fonts: Fonts
  private var inTexts: [Media: Figure] = [:]
  private(set) var trouble: String?

  init(of face: Face, in frame: FaceFrame, from store: PictureStore, fonts: Fonts) {
    (self.face, self.frame, self.store, self.fonts) = (face, frame, store, fonts)
  }

  private var unit: Double { Double(face.unit) }
  private var naturalScale: Double { unit * face.textScale / Self.usualLine }

  /// Places pictures side by side, each in an equal share of the width. If `mayScroll`, a diagram may exceed `height`
  /// to keep its labels legible.
  func row(of blocks: [Side.Block], height: Double, mayScroll: Bool) -> Figure {
    let widest = ((frame.width + unit) / Double(max(1, blocks.count)) - unit).rounded(.down)
    let figures = blocks.compactMap { block in
      block.media.map { media in
        let isNatural = face.layout.isPage && !media.isMasked
        let legible =
          mayScroll ? media.picture.flatMap(store.heightOfDiagram).map { $0 * naturalScale * Self.legibleScale } : nil
        let height =
          block.text.has(.icon)
          ? min(height, 2 * unit) : max(height, min(legible ?? 0, frame.room * Self.tallestDiagram))
        return figure(of: media, width: widest, height: height, scale: isNatural ? naturalScale * 1.2 : nil)
          .focused(like: block.text)
      }
    }
    return figures.count == 1 ? figures[0] : .row(figures.map { $0.raised(by: -$0.ascent / 2).padded(x: unit / 2) })
  }

  /// Returns a picture for a line of text or a table's cell, scaled in proportion to the text.
  func inText(_ media: Media) -> Figure {
    let figure = inTexts[media] ?? figure(of: media, width: frame.width, height: frame.room * 0.7, scale: naturalScale)
    inTexts[media] = figure
    return figure
  }

  /// Returns a picture fitted to a size, and enlarged by at most `scale`. With no `scale`, a vector drawing is as large
  /// as fits.
  private func figure(of media: Media, width: Double, height: Double, scale: Double?) -> Figure {
    do {
      guard let picture = media.picture else { return Figure() }
      return try store.figure(
        of: picture, width: width, height: height, greatestScale: scale ?? Self.greatestScale,
        limitsVectorScale: scale != nil, radius: scale == nil ? unit / 3 : unit / 8)
    } catch {
      trouble = "\(error)"
      let lettering = Lettering(size: unit * 0.57, tint: Tint(face.palette.ink, alpha: 0.75), style: .italic)
      return Typesetter(fonts: fonts).label("[picture]", lettering)
    }
  }
}
