import Canvas
import Learning
import Platform
import UnicodeText

/// A card laid out at one size: the rows of its front and of its back.
struct CardFace: Equatable {
  enum Row: Equatable {
    case text(TextLine, indent: Int?, attributes: Attributes)
    /// The upper and lower halves of each cell.
    case pixels([Color], [Color])
  }

  /// What the layout depends on.
  struct Request: Equatable {
    var id: CardID
    var content: [StyledText]
    var media: [Media]
    var pronouncesOnFront: Bool
    var least: Rect
    var most: Rect
    var theme: Theme
    var reorders: Bool

    init(_ card: FlashCard, least: Rect, most: Rect, context: Context) {
      (id, media) = (card.id, card.challenge.media)
      content = [card.challenge.question, StyledText(card.challenge.pronunciation ?? ""), card.challenge.answer]
      // Answer-first, the pronunciation is the answer's.
      pronouncesOnFront = context.library.settings(for: card.deck).pronouncesOnFront && !card.challenge.isReversed
      (self.least, self.most, theme, reorders) = (least, most, context.theme, context.settings.isOn(.bidi))
    }
  }

  private static let blank: Row = .text(TextLine("", fitting: 0), indent: nil, attributes: [])
  /// Above and below the text, for the badge and the grades.
  private static let margins: Int = 5
  private static let widestText: Int = 84

  let request: Request
  private(set) var size: Rect
  private(set) var front: [Row] = []
  private(set) var back: [Row] = []

  /// The card grows, first in width and then in height, until its text fits or it reaches its limit.
  init(_ card: FlashCard, _ request: Request, library: any DeckShelf) {
    (self.request, size) = (request, request.least)
    var pictures: [Media: Picture] = [:]
    for media in card.challenge.media.prefix(8) where media.kind == .picture {
      pictures[media] = library.picture(media)
    }
    let widest = max(size.width, min(request.most.width, Self.widestText))
    for width in [size.width, (size.width + widest) / 4 * 2, widest] where width >= size.width {
      size.width = width
      layOut(card.challenge, pictures: pictures)
      if front.count + back.count + Self.margins <= max(request.least.height, min(request.most.height, width / 3)) {
        break
      }
    }
    size.height = (front.count + back.count + Self.margins).clamped(
      to: request.least.height...max(request.least.height, request.most.height))
  }

  private mutating func layOut(_ challenge: Challenge, pictures: [Media: Picture]) {
    let extras = challenge.extras
    let pronunciation =
      challenge.pronunciation.flatMap { $0 == challenge.question.plain ? nil : rows(StyledText($0), []) } ?? []
    front = rows(challenge.question, .bold) + (request.pronouncesOnFront ? pronunciation : [])
    let answer = rows(challenge.answer, [])
    let gap = request.most.height >= 9 ? [Self.blank] : []
    back =
      request.pronouncesOnFront
      ? gap + answer : challenge.isReversed ? gap + answer + pronunciation : pronunciation + gap + answer
    let room = (request.most.height - Self.margins - front.count - back.count) / max(1, pictures.count)
    front += extras.questionMedia.prefix(8).flatMap { rows($0, picture: pictures[$0], height: max(4, room)) }
    back += extras.answerMedia.prefix(8).flatMap { rows($0, picture: pictures[$0], height: max(4, room)) }
  }

  /// A few lines are centred. Prose, lists and code keep a straight left edge.
  private func rows(_ text: StyledText, _ attributes: Attributes) -> [Row] {
    guard !text.isEmpty else { return [] }
    let lines = TextLine.wrap(text, width: size.width - (size.width >= 30 ? 6 : 2), reorders: request.reorders)
    let hasStructure = lines.count > 1 && text.runs.contains { $0.style == .ornament || $0.style.contains(.code) }
    let isBlock = (lines.count > 3 || hasStructure) && ![.hebrew, .arabic].contains(text.text.script)
    let indent = isBlock ? (size.width - (lines.map(\.width).max() ?? 0)) / 2 : nil
    // Bold on everything would hide the words that the card itself makes bold.
    let attributes = text.runs.contains { $0.style.contains(.bold) } ? [] : attributes
    return lines.map { .text($0, indent: indent, attributes: attributes) }
  }

  private func rows(_ media: Media, picture: Picture?, height: Int) -> [Row] {
    guard let picture else {
      let name = Path.name(of: media.name)
      return [
        .text(
          TextLine(media.kind == .sound ? "♪ \(name)" : "[picture: \(name)]", fitting: size.width - 4), indent: nil,
          attributes: .italic)
      ]
    }
    let scale = min(
      Double(size.width - 8) / Double(picture.width), Double(min(height, 24) * 2) / Double(picture.height), 8)
    let (columns, count) = (max(1, Int(Double(picture.width) * scale)), max(1, Int(Double(picture.height) * scale / 2)))
    func pixel(_ column: Int, _ line: Int) -> RGB {
      func range(_ index: Int, of cells: Int, in pixels: Int) -> Range<Int> {
        index * pixels / cells..<max(index * pixels / cells + 1, (index + 1) * pixels / cells)
      }
      let samples = range(line, of: count * 2, in: picture.height).flatMap { y in
        range(column, of: columns, in: picture.width).map { RGB(picture.pixels[y * picture.width + $0]) }
      }
      func mean(_ channel: (RGB) -> Int) -> Int { samples.reduce(0) { $0 + channel($1) } / samples.count }
      return RGB(red: mean(\.red), green: mean(\.green), blue: mean(\.blue))
    }
    return (0..<count).map { row in
      guard request.theme.depth != .none else {
        let shades = (0..<columns).map { [" ", "░", "▒", "▓", "█"][Int((1 - pixel($0, row * 2).luma) * 4.99)] }
        return .text(TextLine(shades.joined(), fitting: columns), indent: nil, attributes: [])
      }
      let halves = [row * 2, row * 2 + 1].map { line in (0..<columns).map { request.theme.pixel(pixel($0, line)) } }
      return .pixels(halves[0], halves[1])
    }
  }
}
