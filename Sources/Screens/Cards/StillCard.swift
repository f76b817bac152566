import Canvas
import Learning

/// One side of a card that does not move, and scrolls if it is long.
final class StillCard {
  private let studio: Studio
  private let card: FlashCard
  private let isRevealed: Bool
  var scroll: ScrollOffset = ScrollOffset()
  private(set) var pictureInView: String?

  init(_ card: FlashCard, isRevealed: Bool, context: Context) {
    self.card = card
    self.isRevealed = isRevealed
    studio = Studio(context)
    studio.load([card])
  }

  var wantsRoom: Bool { studio.request(for: card, sizes: CardFace.Sizes(exactly: Rect(width: 0, height: 0))).wantsRoom }

  func face(sizes: CardFace.Sizes, adjust: (inout CardFace.Request) -> Void) -> CardFace {
    var request = studio.request(for: card, sizes: sizes)
    adjust(&request)
    return studio.face(for: request)
  }

  /// Lays the card out in `frame`. Its shadow may fall anywhere in `area`.
  func layOut(_ face: CardFace, named name: String, in frame: Rect, within area: Rect, scene: inout Scene) {
    var sprite = CardSprite(face, in: frame)
    (sprite.isRevealed, sprite.reveal) = (isRevealed, isRevealed ? 1 : 0)
    sprite.scroll = scroll.clamped
    let view = studio.attachBitmap(&sprite, of: card, on: scene.pixels)
    scroll.fit(overflow: view.scrolls.upperBound)
    (sprite.scroll, pictureInView) = (scroll.rows, view.picture)
    scene.add(name, in: frame, model: sprite) { [theme = scene.theme] in
      if sprite.bitmap == nil { sprite.draw(on: &$0, theme: theme) }
    }
    if let screen = scene.pixels, let image = sprite.image(on: screen) { scene.show([image], in: area) }
  }

  /// Lays the card out as a preview at the top of `area`, if there is room. Returns the rows that it takes.
  @discardableResult
  func layOut(fitting area: Rect, scene: inout Scene) -> Int {
    guard area.height >= 5, area.width >= 20 else { return 0 }
    let most = Rect(width: min(area.width - 2, 70), height: min(area.height, 24))
    let sizes = CardFace.Sizes(
      least: Rect(width: 44, height: 11).intersection(most), roomy: Rect(width: 64, height: 15), pictured: most,
      most: most)
    let face = face(sizes: sizes) { $0.isUnfolded = true }
    layOut(
      face, named: "preview", in: area.row(0, height: face.size.height).centered(width: face.size.width), within: area,
      scene: &scene)
    return face.size.height
  }
}
