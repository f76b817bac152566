import Canvas
import Content
import PaintJobs
import Platform
import UnicodeText

/// One of a side's texts, at any size between the one that suits it and the smallest that is comfortable to read.
final class SizedText {
  /// The number of font sizes between one size and its double. Using few sizes keeps the fonts' caches small.
  private static let stepsInOctave: Double = 8
  /// The smallest comfortable font size, as a share of the terminal's line height.
  private static let comfortableSize: Double = 0.76

  private static let pageSizes: ClosedRange<Double> = 0.68...0.88

  /// The share of the spare width that goes on the text's left: 0 aligns it left, 0.5 centres it and 1 aligns it right.
  let alignment: Double
  let blocks: [Side.Block]
  private let isOnPage: Bool
  private let lettering: Lettering
  private let width: Double
  private let typesetter: Typesetter
  private let comfortable: Int
  private var largest: Int
  private var smallest: Int
  private var figures: [Int: Figure] = [:]

  init(_ blocks: [Side.Block], role: Face.Role, on face: Face, width: Double, typesetter: Typesetter) {
    (self.blocks, self.width, self.typesetter, isOnPage) = (blocks, width, typesetter, face.layout.isPage)
    let text = StyledText(joining: blocks.map(\.text), with: "\n")
    let isPlain = blocks.allSatisfy { $0.lead != nil && $0.text.inlays.allSatisfy { $0.kind == .ruby } }
    // Bold on everything would hide the words that the card itself makes bold, and tires in a paragraph.
    let isHeadline =
      isPlain && blocks.count == 1 && text.text.cellWidth <= 40 && [.question, .answer].contains(role)
      && !text.has(.cloze) && !text.runs.contains(where: \.style.isMonospaced)
    lettering = Self.lettering(role: role, isBold: isHeadline && !text.has(.bold), on: face)
    let isFormula = blocks.allSatisfy { if case .formula = $0.kind { true } else { false } }
    alignment = !isOnPage || isFormula ? 0.5 : text.text.script?.isRightToLeft == true ? 1 : 0
    let share = isOnPage ? Self.pageSizes.lowerBound : Self.comfortableSize
    let base = Double(face.unit) * share * max(0.75, face.textScale)
    let size = base * Self.scale(of: text, role: role, isHeadline: isHeadline, isOnPage: isOnPage)
    comfortable = Self.step(of: size)
    let greatest =
      isOnPage
      ? size * Self.pageSizes.upperBound / share
      : Self.greatestSize(of: text, isPlain: isPlain && !text.has(.code), role: role, on: face, base: base)
    (largest, smallest) = (max(comfortable, Self.step(of: greatest)), comfortable)
    guard !isOnPage else { return }
    shrinkToSuit(bytes: text.text.utf8.count)
    // A word that is asked stays the largest thing on a card that has the room.
    guard face.size.height >= 9 * face.unit else { return }
    if role == .question, largest >= comfortable + 10 { smallest = comfortable + 6 }
    if role == .answer, largest >= comfortable + 4 { smallest = comfortable + 2 }
  }

  /// Returns the text laid out at a size from its largest (`tightness` 0) to its smallest (1).
  func figure(tightness: Double) -> Figure {
    let step = largest - Int((Double(largest - smallest) * tightness).rounded())
    if let known = figures[step] { return known }
    let figure = set(at: step).figure.trimmed.shrunk(toWidth: width + 1)
    figures[step] = figure
    return figure
  }

  private static func step(of size: Double) -> Int { Int((log(max(4, size)) / log(2) * stepsInOctave).rounded()) }

  private static func lettering(role: Face.Role, isBold: Bool, on face: Face) -> Lettering {
    let isLabel = role == .heading || role == .caption
    let alpha: Double =
      isLabel ? 0.75 : role == .pronunciation || (role == .commentary && face.layout != .card) ? 0.88 : 1
    return Lettering(
      size: 0, tint: Tint(face.palette.ink, alpha: alpha), palette: face.palette,
      style: isLabel ? .italic : isBold ? .bold : [])
  }

  /// Returns the text's size as a multiple of the face's usual type. On a page, a word that is asked still stands out.
  private static func scale(of text: StyledText, role: Face.Role, isHeadline: Bool, isOnPage: Bool) -> Double {
    if role == .heading || role == .caption { return isOnPage ? 0.92 : 0.75 }
    guard isOnPage else { return 1 }
    let isSquare = text.text.script?.isJapanese == true || text.text.script == .hangul
    if isHeadline { return isSquare && role == .question ? 2 : 1.19 }
    return (isSquare ? 1.19 : 1) * (role == .commentary ? 0.92 : 1)
  }

  private static func greatestSize(of text: StyledText, isPlain: Bool, role: Face.Role, on face: Face, base: Double)
    -> Double
  {
    let height = min(Double(face.size.height), Double(face.size.width) * 0.7)
    let script = text.text.script
    // Han, kana and hangul are dense, and have no ascenders to leave room for.
    let isSquare = script?.isJapanese == true || script == .hangul
    let hasPictures = face.parts.contains { $0.role != .commentary && $0.blocks.contains { $0.media != nil } }
    if hasPictures, role == .question || role == .answer { return height * (isSquare ? 0.12 : 0.075) }
    switch role {
    case .question: return height * (isSquare && isPlain ? 0.56 : isPlain ? 0.25 : 0.16)
    case .answer: return height * (isSquare && isPlain ? 0.22 : 0.125)
    case .pronunciation: return max(base, height * 0.075)
    case .commentary: return isSquare ? base * 1.15 : base
    case .heading, .caption, .divider: return 0
    }
  }

  private func set(at step: Int) -> Typesetter.TypesetBlocks {
    var own = lettering
    own.size = pow(2, Double(step) / Self.stepsInOctave)
    guard blocks.first?.kind != .rule || blocks.count > 1 else {
      let rule = Figure.rule(width: isOnPage ? width : width / 4, height: 1, own.tint.faded(isOnPage ? 0.24 : 0.45))
      return Typesetter.TypesetBlocks(figure: rule, wraps: 0)
    }
    return typesetter.set(blocks, own, width: width, squeezes: isOnPage || step <= comfortable, mayCenter: !isOnPage)
  }

  /// Returns how many lines wrapping may add at a size. Larger type is allowed fewer.
  private func mostWraps(at step: Int) -> Int {
    let steps = step - comfortable
    return steps > 12 ? 0 : steps > 7 ? 1 : steps > 4 ? 2 : steps > 2 ? 4 : 8
  }

  private func shrinkToSuit(bytes: Int) {
    guard bytes < 1500 else {
      largest = comfortable
      return
    }
    func suits(_ step: Int) -> Bool {
      let setting = set(at: step)
      // Large type needs a margin at its sides.
      guard setting.figure.width <= (step > comfortable + 12 ? width * 0.92 : width + 1),
        setting.wraps <= mostWraps(at: step)
      else { return false }
      figures[step] = setting.figure.trimmed
      return true
    }
    guard largest > comfortable, !suits(largest) else { return }
    var (small, large) = (comfortable, largest)
    while large - small > 1 {
      if suits((small + large) / 2) { small = (small + large) / 2 } else { large = (small + large) / 2 }
    }
    largest = small
  }
}
