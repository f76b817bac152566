import Canvas
import Content
import Keymap
import Learning
import PaintJobs
import Platform
import UnicodeText

/// A card laid out in cells at one size: its rows before the answer is revealed, and after. Nothing in it waits for the
/// painter, and a card in pixels takes the same size, so a card never jumps when its painting comes.
struct CardFace: Equatable {
  typealias Row = CardRows.Row

  struct Sizes: Equatable {
    var least: Rect
    /// The starting size of a card with large characters. `pictured` is that of a card with pictures.
    var roomy: Rect
    var pictured: Rect
    var most: Rect

    init(least: Rect, roomy: Rect, pictured: Rect? = nil, most: Rect) {
      self.least = least
      self.roomy = roomy.intersection(most)
      self.pictured = (pictured ?? roomy).intersection(most)
      self.most = most
    }

    init(exactly size: Rect) { self.init(least: size, roomy: size, most: size) }
  }

  /// What the layout depends on.
  struct Request: Equatable {
    var id: CardID
    var challenge: Challenge
    /// The card's pictures that can be drawn.
    var pictures: [Media: Picture]
    var language: String
    /// The question, if it is to be drawn large.
    var headword: String?
    var pronouncesOnFront: Bool
    var hidesFurigana: Bool
    /// Whether the learner has unfolded the folded extras.
    var isUnfolded: Bool = false
    /// How many of the card's gaps have been filled by hints.
    var uncovered: Int = 0
    /// Whether the card's last rows are reserved for the grades.
    var hasGrades: Bool = false
    var sizes: Sizes
    var reorders: Bool
    var isOnLight: Bool
    var keys: KeyTable

    var pronunciation: String? { challenge.pronunciation.flatMap { $0 == challenge.question.plain ? nil : $0 } }

    /// Whether the question has gaps. Both sides then share one layout, so that a gap is filled where it stands.
    var fillsGaps: Bool { challenge.question.has([.cloze, .blank]) }
    var wantsRoom: Bool { headword != nil || !pictures.isEmpty }

    /// Adds the card's hint as its first extra, since a lesson shows the hint too.
    mutating func teach() {
      guard let hint = challenge.details.hint else { return }
      challenge.details.extras.insert(Extra(name: nil, place: 0, text: StyledText(hint)), at: 0)
    }
  }

  private static let widestText: Int = 84
  private static let leastPictureRows: Int = 4

  private static let pagePictureRows: Int = 9
  /// The size of the longest card that is painted in pixels. A longer one is drawn in cells.
  private static let mostPaintedBytes: Int = 40_000

  let request: Request
  private var pages: (front: CardPage, back: CardPage)
  /// What the painter is given of each side; nil for a card that is too long for it.
  private var painted: (front: [Face.Part], back: [Face.Part])?
  /// The rows that are to be in sight on each side.
  private var focus: (front: Range<Int>?, back: Range<Int>?)
  private(set) var size: Rect
  private(set) var front: [Row] = []
  /// The question's rows once the answer shows, when nothing in them is hidden.
  private(set) var openFront: [Row] = []
  private(set) var back: [Row] = []
  /// The width that the card would have for its text alone. The distances of gestures are scaled by it.
  private(set) var gestureWidth: Int

  /// The card grows, first in width and then in height, until its text fits or it reaches its limit.
  init(_ request: Request) {
    self.request = request
    let sizes = request.sizes
    pages = (CardPage(request, isRevealed: false), CardPage(request, isRevealed: true))
    if request.fillsGaps { pages.front.layout = pages.back.layout }
    size = Self.startingSize(of: pages.back, for: request).union(sizes.least)
    gestureWidth = sizes.least.width
    let (leastWidth, leastHeight) = (size.width, size.height)
    let widest = max(size.width, min(sizes.most.width, Self.widestText))
    var keepsShapes = false
    let widths = [
      size.width, (size.width + widest) / 4 * 2, widest, (widest + sizes.most.width) / 4 * 2, sizes.most.width,
    ]
    // Only code, a table or a formula takes a card past the width at which prose is easy to read.
    for width in widths.uniqued() where width >= size.width && (width <= widest || !keepsShapes) {
      size.width = width
      keepsShapes = layOut()
      if keepsShapes, neededHeight <= max(leastHeight, min(sizes.most.height, width / (isPage ? 4 : 3))) { break }
    }
    size.height = neededHeight.clamped(to: leastHeight...max(leastHeight, sizes.most.height))
    if size.width > leastWidth { gestureWidth = size.width }
    if let headword = request.headword { enlarge(headword) }
    (front, openFront) = (contextRows + front, contextRows + openFront)
    focus = (Self.focus(in: front), Self.focus(in: openFront + back))
    guard request.challenge.byteCount <= Self.mostPaintedBytes else { return }
    let context = request.challenge.details.context.map { [Face.Part(.heading, StyledText($0))] } ?? []
    painted = (context + pages.front.divided(inPixels: true), context + pages.back.divided(inPixels: true))
  }

  /// Compares only the requests, since the rest of a face is computed from its request.
  static func == (a: CardFace, b: CardFace) -> Bool { a.request == b.request }

  /// The painter's `Face.tightness` for a long card with gaps, whose sides must share one size of type; otherwise nil.
  var tightness: Double? {
    guard request.fillsGaps, isPage else { return nil }
    // A line of the largest type is a third higher than a row, and the sheet's edges take less than `margins`.
    return neededHeight > size.height ? 1 : (neededHeight - margins) * 4 > (size.height - 4) * 3 ? 0.6 : 0
  }

  func page(isRevealed: Bool) -> CardPage { isRevealed ? pages.back : pages.front }
  func parts(isRevealed: Bool) -> [Face.Part]? { isRevealed ? painted?.back : painted?.front }
  func focus(isRevealed: Bool) -> Range<Int>? { isRevealed ? focus.back : focus.front }

  /// Returns the paint jobs for the large characters and pictures in one side's rows.
  func jobs(isRevealed: Bool) -> [PaintJob] {
    (isRevealed ? openFront + back : front).compactMap { if case .painted(let job, 0, _) = $0 { job } else { nil } }
  }

  /// Returns the size from which the card grows. A displayed formula gets extra room, being larger typeset than as
  /// text.
  private static func startingSize(of page: CardPage, for request: Request) -> Rect {
    let sizes = request.sizes
    if !request.pictures.isEmpty {
      return page.layout.isPage
        ? Rect(width: min(sizes.most.width, max(widestText, sizes.pictured.width)), height: sizes.pictured.height)
        : sizes.pictured
    }
    guard !request.wantsRoom else { return sizes.roomy }
    let hasShapes =
      page.layout.isPage || page.blocks.contains { if case .formula(_, true) = $0.kind { true } else { false } }
    return hasShapes
      ? Rect(
        width: (sizes.least.width + sizes.roomy.width) / 4 * 2,
        height: page.layout.isPage ? sizes.least.height : sizes.roomy.height)
      : sizes.least
  }

  private static func focus(in rows: [Row]) -> Range<Int>? {
    rows.firstIndex(where: \.isInFocus).flatMap { first in rows.lastIndex(where: \.isInFocus).map { first..<$0 + 1 } }
  }

  private var isPage: Bool { pages.back.layout.isPage }

  /// The rows above and below the text, which are kept for the badge, the context and the grades.
  private var margins: Int { (!request.wantsRoom || isPage ? 5 : request.hasGrades ? 4 : 2) + contextRows.count }

  private var contextRows: [Row] {
    guard let context = request.challenge.details.context, request.sizes.most.height >= 9 else { return [] }
    return [
      .text(TextLine(context, fitting: size.width - 6), indent: isPage ? 3 : nil, attributes: [.dim, .italic]), .blank,
    ]
  }
  private var neededHeight: Int { max(front.count, openFront.count + back.count) + margins }

  /// Lays both sides out at the current width, and returns whether no formula, table or code had to be wrapped.
  /// Pictures share the rows that the text leaves.
  @discardableResult
  private mutating func layOut() -> Bool {
    let closed = CardRows(pages.front, of: request, width: size.width)
    let open = CardRows(pages.back, of: request, width: size.width)
    func pictureRows(of side: CardRows) -> Int {
      let least = isPage ? min(Self.pagePictureRows, request.sizes.most.height - 5) : 0
      return max(
        Self.leastPictureRows, least, (size.height - side.textRowCount - margins) / max(1, side.mainPictureCount))
    }
    // The picture of an occlusion or a cloze keeps its size when the answer shows.
    let keepsSize = !request.challenge.isReversible
    let (asking, answering) = closed.rows(pictureRows: pictureRows(of: keepsSize ? open : closed))
    front = asking + answering
    (openFront, back) = open.rows(pictureRows: pictureRows(of: open))
    return closed.keepsShapes && open.keepsShapes
  }

  /// Adds the headword in large characters above each side, in the rows that the ordinary text leaves free.
  private mutating func enlarge(_ headword: String) {
    func fitted(rows: Int, width: Int) -> LargeText? {
      LargeText(headword, width: width - 4, height: size.height - rows)
    }
    let taken = front.count + 2 + contextRows.count
    let usual = fitted(rows: taken, width: size.width)
    if usual?.rows ?? 0 < LargeText.rows(for: headword).clear,
      let wide = fitted(rows: taken, width: request.sizes.most.width),
      wide.rows > usual?.rows ?? 0
    {
      size.width = max(size.width, (wide.width + 5) / 2 * 2)
      layOut()
    }
    let closed = fitted(rows: taken + 1, width: size.width) ?? fitted(rows: taken, width: size.width)
    let needed = openFront.count + back.count + margins
    var open = fitted(rows: needed + 1, width: size.width) ?? fitted(rows: needed, width: size.width)
    if open == nil, case let tight = back.filter({ $0 != .blank }) {
      open = fitted(rows: openFront.count + tight.count + margins, width: size.width)
      if open != nil { back = tight }
    }
    // Where it costs little, the characters keep their size when the answer shows.
    let isNearly = open?.lines == closed?.lines && (open?.rows ?? 0) * 4 >= (closed?.rows ?? 0) * 3 - 1
    front = rows(of: isNearly ? open : closed) + front
    openFront = rows(of: open) + openFront
  }

  private func rows(of text: LargeText?) -> [Row] {
    guard let text else { return [] }
    return text.lines.flatMap { line in
      (0..<text.rows).map { .painted(.glyphs(line, language: request.language, rows: text.rows), row: $0) }
    }
  }
}
