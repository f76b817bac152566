import Canvas
import Learning
import PaintJobs

/// Makes the faces of the cards that one screen shows, and gets them painted.
final class Studio {
  /// How far a card can scroll and which of its pictures is in view, whether it is in pixels or in cells.
  struct View {
    var scrolls: ClosedRange<Int> = 0...0
    var picture: String?

    fileprivate init(inCells sprite: CardSprite) {
      (scrolls, picture) = (sprite.scrolls, sprite.face.request.pictures.isEmpty ? nil : sprite.pictureInView)
    }
    fileprivate init(_ painting: Painting) { (scrolls, picture) = (painting.scrolls, painting.pictureInView) }
  }

  private static let keptFaces: Int = 4
  private static let stampUnits: Double = 1.4

  private let context: Context
  private var assets: [CardAssets] = []
  private var faces: [CardFace] = []
  /// The last painting of the card in sight, which stands in while another of it is made.
  private var last: (id: CardID, painting: Painting)?
  private var stamped: (face: Bitmap, stamp: Bitmap, x: Int, result: Bitmap)?

  private var paintQueue: PaintQueue { context.paintQueue }

  init(_ context: Context) { self.context = context }

  /// Fetches the assets of those cards that are new or changed, and forgets the assets of all other cards.
  func load(_ cards: [FlashCard?]) {
    assets = cards.compactMap { $0 }.map { card in
      assets.first { $0.areCurrent(for: card, context: context) } ?? CardAssets(card, context: context)
    }
  }

  func request(for card: FlashCard, sizes: CardFace.Sizes) -> CardFace.Request {
    let own = assets.first { $0.belong(to: card) }
    let language = own?.language ?? ""
    return CardFace.Request(
      id: card.id, challenge: context.media.shown(card),
      pictures: own?.pictures.filter { paintQueue.canPaint(.picture(path: $1.path)) } ?? [:], language: language,
      headword: headword(of: card).flatMap { paintQueue.canPaint(.glyphs($0, language: language)) ? $0 : nil },
      pronouncesOnFront: context.media.pronouncesOnFront(card), hidesFurigana: context.media.hidesFurigana(card),
      sizes: sizes,
      reorders: context.settings.reordersText, isOnLight: context.theme.isLight, keys: context.keys)
  }

  /// Returns the face for a request. Laying text out is the slow part of a frame, so the last few faces are cached.
  func face(for request: CardFace.Request) -> CardFace {
    if let known = faces.first(where: { $0.request == request }) { return known }
    let face = CardFace(request)
    faces = [face] + faces.prefix(Self.keptFaces - 1)
    return face
  }

  /// Gives the sprite in sight its bitmap, or failing that the bitmaps of its large characters and pictures.
  func attachBitmap(_ sprite: inout CardSprite, of card: FlashCard, on screen: Graphics.Display?) -> View {
    if context.hasPixels { paintQueue.explain(nil) }
    if let text = headword(of: card) { paintQueue.explain(.glyphs(text, language: sprite.face.request.language)) }
    let own = assets.first { $0.belong(to: card) }
    let (pictures, missing) = (own?.pictures ?? [:], own?.missing ?? [])
    for media in sprite.isRevealed ? card.challenge.media : card.challenge.question.media {
      if let path = pictures[media]?.path { paintQueue.explain(.picture(path: path)) }
      if missing.contains(media) { paintQueue.reportMissing(media) }
    }
    guard let screen, let job = job(for: sprite, isRevealed: sprite.isRevealed, scroll: sprite.scroll, on: screen)
    else {
      addParts(to: &sprite, isAhead: false)
      return View(inCells: sprite)
    }
    let painting = paintQueue.painting(of: job)
    if let blank = paintQueue.painting(of: blankJob(for: sprite, on: screen), isAhead: paintQueue.blank != nil)?.bitmap
    {
      paintQueue.blank = blank
    }
    if let painting, painting.bitmap == nil { addParts(to: &sprite, isAhead: false) }
    if let painting, paintQueue.blank != nil { last = (card.id, painting) }
    let standIn = last?.id == card.id ? last?.painting : Painting(paintQueue.blank)
    guard paintQueue.blank != nil, let shown = painting ?? (paintQueue.isOverdue(job) ? nil : standIn),
      let bitmap = shown.bitmap
    else { return View(inCells: sprite) }
    sprite.bitmap = withStamp(mixed(bitmap, of: sprite, on: screen), of: sprite, on: screen)
    return View(shown)
  }

  /// Asks in advance for the front of a card that is not on top, and gives the sprite whatever is ready.
  func attachBitmapAhead(_ sprite: inout CardSprite, on screen: Graphics.Display?) {
    guard let screen, let job = job(for: sprite, isRevealed: false, scroll: 0, on: screen) else {
      return addParts(to: &sprite, isAhead: true)
    }
    sprite.bitmap = paintQueue.painting(of: job, isAhead: true)?.bitmap
  }

  @discardableResult
  func stamp(_ text: String, on screen: Graphics.Display) -> Bitmap? {
    let job = PaintJob.stamp(
      text, context.theme.paints(on: screen), height: Int(Double(screen.cell.height) * Self.stampUnits))
    return paintQueue.painting(of: job, isAhead: true)?.bitmap
  }

  /// Gives a card in cells the bitmaps of its large characters and pictures. Does nothing until it is known whether the
  /// terminal has pixels.
  func addParts(to sprite: inout CardSprite, isAhead: Bool) {
    guard !context.awaitsGraphics, sprite.face.request.headword != nil || !sprite.face.request.pictures.isEmpty else {
      return
    }
    for isRevealed in isAhead ? [false] : [sprite.isRevealed, !sprite.isRevealed] {
      for job in sprite.face.jobs(isRevealed: isRevealed) {
        let painting = paintQueue.painting(of: job, isAhead: isAhead || isRevealed != sprite.isRevealed)
        if let bitmap = painting?.bitmap { sprite.parts.append(CardSprite.Part(job: job, bitmap: bitmap)) }
      }
    }
  }

  private func headword(of card: FlashCard) -> String? {
    guard let headword = assets.first(where: { $0.belong(to: card) })?.headword else { return nil }
    return context.settings(for: card.deck).drawsLargeText ? headword : nil
  }

  private func emptyFace(for sprite: CardSprite, on screen: Graphics.Display) -> Face {
    Face(
      size: screen.cell.pixels(of: sprite.face.size), unit: screen.cell.height, paints: context.theme.paints(on: screen)
    )
  }

  private func blankJob(for sprite: CardSprite, on screen: Graphics.Display) -> PaintJob {
    .face(emptyFace(for: sprite, on: screen))
  }

  private func job(for sprite: CardSprite, isRevealed: Bool, scroll: Int, on screen: Graphics.Display) -> PaintJob? {
    let request = sprite.face.request
    guard let parts = sprite.face.parts(isRevealed: isRevealed) else { return nil }
    var face = emptyFace(for: sprite, on: screen)
    (face.parts, face.scroll, face.tightness) = (parts, scroll, sprite.face.tightness)
    (face.layout, face.hasFooter) = (sprite.face.page(isRevealed: isRevealed).layout, request.hasGrades)
    (face.language, face.badge, face.textScale) = (request.language, sprite.badge, context.settings.cardScale)
    if isRevealed, !sprite.outcomes.isEmpty {
      face.grades = sprite.outcomes.map { [$0.label, $0.interval] }
      face.gradesWidth = sprite.footerWidth * screen.cell.width
    }
    return .face(face)
  }

  /// Returns the bitmap cross-faded with the other side's during a reveal. Also has the other side painted in advance.
  private func mixed(_ bitmap: Bitmap, of sprite: CardSprite, on screen: Graphics.Display) -> Bitmap {
    guard sprite.face.request.hasGrades,
      let job = job(for: sprite, isRevealed: !sprite.isRevealed, scroll: 0, on: screen),
      let other = paintQueue.painting(of: job, isAhead: true)?.bitmap, screen.pace == .turns
    else { return bitmap }
    let share = sprite.isRevealed ? 1 - sprite.reveal : sprite.reveal
    return share > 0 ? bitmap.mixed(with: other, share) : bitmap
  }

  /// Returns the bitmap with the sprite's stamp, if it has one, in the corner that stays in the window longest.
  private func withStamp(_ face: Bitmap, of sprite: CardSprite, on screen: Graphics.Display) -> Bitmap {
    guard let text = sprite.stamp, let stamp = stamp(text, on: screen) else {
      stamped = nil
      return face
    }
    let inset = screen.cell.height * 8 / 5
    let x = sprite.isStampOnRight ? face.width - inset - stamp.width : inset
    if let stamped, stamped.face == face, stamped.stamp == stamp, stamped.x == x { return stamped.result }
    let result = face.overlaid(with: stamp, x: x, y: inset)
    stamped = (face, stamp, x, result)
    return result
  }
}
