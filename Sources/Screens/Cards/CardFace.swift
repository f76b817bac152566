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
  /// One row of cells. Text without an indent is centred.
  enum Row: Equatable {
    case text(TextLine, indent: Int?, attributes: Attributes)
    /// A row of large characters or of a picture.
    case painted(PaintJob, row: Int)
  }

  struct Sizes: Equatable {
    var least: Rect
    /// For large characters, and for pictures.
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
    /// Those of its pictures that can be drawn.
    var pictures: [Media: Picture]
    var language: String
    /// The question, if it is to be drawn large.
    var headword: String?
    var pronouncesOnFront: Bool
    var hidesFurigana: Bool
    /// Whether the extras that wait to be asked for have been.
    var isUnfolded: Bool = false
    /// Whether its last rows are kept for the grades.
    var hasGrades: Bool = false
    var sizes: Sizes
    var reorders: Bool
    var keys: KeyTable

    var pronunciation: String? { challenge.pronunciation.flatMap { $0 == challenge.question.plain ? nil : $0 } }

    var wantsRoom: Bool { headword != nil || !pictures.isEmpty }

    /// Typeset, a displayed formula, a table or code is larger than its text.
    fileprivate var startingSize: Rect {
      guard !wantsRoom else { return pictures.isEmpty ? sizes.roomy : sizes.pictured }
      let hasShapes = [challenge.question, challenge.answer].contains { text in
        text.inlays.contains {
          if case .formula(_, let isDisplayed) = $0.kind { isDisplayed } else { $0.kind == .table }
        }
          || (text.has(.code) && text.text.includes("\n"))
      }
      return hasShapes
        ? Rect(width: (sizes.least.width + sizes.roomy.width) / 4 * 2, height: sizes.roomy.height) : sizes.least
    }

    /// For a lesson, which also shows the hint.
    mutating func teach() {
      guard let hint = challenge.details.hint else { return }
      challenge.details.extras.insert(Extra(name: nil, place: 0, text: StyledText(hint)), at: 0)
    }

    func question(isRevealed: Bool) -> StyledText {
      hidesFurigana && !isRevealed ? challenge.question.withoutFurigana : challenge.question
    }

    /// An occlusion's picture stays where it is, and only its masks change.
    func media(isRevealed: Bool) -> (question: [Media], answer: [Media]) {
      let details = challenge.details
      guard isRevealed else { return (details.questionMedia, []) }
      let occluded = details.questionMedia.filter(\.isMasked).map(\.name)
      let inPlace = details.answerMedia.filter { occluded.contains($0.name) }
      return (
        details.questionMedia.filter { !$0.isMasked } + inPlace, details.answerMedia.filter { !inPlace.contains($0) }
      )
    }
  }

  private static let widestText: Int = 84
  private static let leastPictureRows: Int = 4

  let request: Request
  private(set) var size: Rect
  private(set) var front: [Row] = []
  /// The question once the answer shows, when it has nothing left to hide.
  private(set) var openFront: [Row] = []
  private(set) var back: [Row] = []
  /// The width that it would have for its text alone, which the distances of gestures go by.
  private(set) var gestureWidth: Int

  /// The card grows, first in width and then in height, until its text fits or it reaches its limit.
  init(_ request: Request) {
    self.request = request
    let sizes = request.sizes
    size = request.startingSize.union(sizes.least)
    gestureWidth = sizes.least.width
    let (leastWidth, leastHeight) = (size.width, size.height)
    let widest = max(size.width, min(sizes.most.width, Self.widestText))
    for width in [size.width, (size.width + widest) / 4 * 2, widest] where width >= size.width {
      size.width = width
      let rows = CardRows(request, width: width)
      layOut(rows)
      if neededHeight <= max(leastHeight, min(sizes.most.height, width / 3)), rows.keepsShapes { break }
    }
    size.height = neededHeight.clamped(to: leastHeight...max(leastHeight, sizes.most.height))
    if size.width > leastWidth { gestureWidth = size.width }
    if let headword = request.headword { enlarge(headword) }
    (front, openFront) = (contextRows + front, contextRows + openFront)
  }

  /// The painter's part in one side.
  func jobs(isRevealed: Bool) -> [PaintJob] {
    (isRevealed ? openFront + back : front).compactMap { if case .painted(let job, 0) = $0 { job } else { nil } }
  }

  /// Above and below the text, for the badge, the context and the grades.
  private var margins: Int { (!request.wantsRoom ? 5 : request.hasGrades ? 4 : 2) + contextRows.count }

  private var contextRows: [Row] {
    guard let context = request.challenge.details.context, request.sizes.most.height >= 9 else { return [] }
    return [
      .text(TextLine(context, fitting: size.width - 4), indent: nil, attributes: [.dim, .italic]), CardRows.blank,
    ]
  }
  private var neededHeight: Int { max(front.count, openFront.count + back.count) + margins }

  private mutating func layOut(_ rows: CardRows) {
    layOutText(rows)
    let (closed, open) = (request.media(isRevealed: false), request.media(isRevealed: true))
    let pictureCount = (open.question + open.answer).count { request.pictures[$0] != nil }
    let height = max(Self.leastPictureRows, (size.height - neededHeight) / max(1, pictureCount))
    let alone = (size.height - front.count - margins) / max(1, closed.question.count)
    front += rows.of(
      closed.question, height: closed.question.contains(where: \.isMasked) ? height : max(height, alone), isNamed: false
    )
    openFront += rows.of(open.question, height: height, isNamed: true)
    if front.isEmpty, request.challenge.details.questionSpeech != nil { front = rows.of(StyledText("♪"), []) }
    back += rows.of(open.answer, height: height, isNamed: true) + rows.extras
  }

  private mutating func layOutText(_ rows: CardRows) {
    let pronunciation = request.pronunciation.map { rows.of(StyledText($0), []) } ?? []
    let answer = rows.of(request.challenge.answer, [])
    let gap = request.sizes.most.height >= 9 && !answer.isEmpty ? [CardRows.blank] : []
    openFront = rows.of(request.question(isRevealed: true), .bold)
    front = request.hidesFurigana ? rows.of(request.question(isRevealed: false), .bold) : openFront
    if let both = rows.headwordWithPronunciation {
      (front, openFront, back) = (request.pronouncesOnFront ? both : front, both, gap + answer)
    } else if request.pronouncesOnFront {
      front += pronunciation
      openFront += pronunciation
      back = gap + answer
    } else {
      back = request.challenge.isReversed ? gap + answer + pronunciation : pronunciation + gap + answer
    }
  }

  /// Large characters take only the rows that the real text leaves, on each side.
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
      layOut(CardRows(request, width: size.width))
    }
    let closed = fitted(rows: taken + 1, width: size.width) ?? fitted(rows: taken, width: size.width)
    let needed = openFront.count + back.count + margins
    var open = fitted(rows: needed + 1, width: size.width) ?? fitted(rows: needed, width: size.width)
    if open == nil, case let tight = back.filter({ $0 != CardRows.blank }) {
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
