import Canvas
import Content
import PaintJobs
import Platform
import UnicodeText

/// One of a side's texts, at any size between the one that suits it and the smallest that is comfortable to read.
final class SizedText {
  /// Sizes are steps on a ladder, so that the fonts' caches hold few of them.
  private static let stepsInOctave: Double = 8
  /// Of the terminal's line.
  private static let comfortableSize: Double = 0.76

  private let passage: Passage
  private let lettering: Lettering
  private let width: Double
  private let typesetter: Typesetter
  private let comfortable: Int
  private var largest: Int
  private var smallest: Int
  private var figures: [Int: Figure] = [:]

  init(_ text: StyledText, role: Face.Role, on face: Face, width: Double, typesetter: Typesetter) {
    self.width = width
    self.typesetter = typesetter
    passage = Passage(text)
    let base = Double(face.unit) * Self.comfortableSize * max(0.75, face.textScale)
    lettering = Self.lettering(of: text, role: role, paints: face.paints)
    comfortable = Self.step(of: base * (role == .caption ? 0.75 : 1))
    largest = max(comfortable, Self.step(of: Self.greatestSize(of: text, role: role, on: face, base: base)))
    smallest = comfortable
    shrinkToSuit(bytes: text.text.utf8.count)
    // A word that is asked stays the largest thing on a card that has the room.
    guard face.size.height >= 9 * face.unit else { return }
    if role == .question, largest >= comfortable + 10 { smallest = comfortable + 6 }
    if role == .answer, largest >= comfortable + 4 { smallest = comfortable + 2 }
  }

  /// From 0 at its largest to 1 at its smallest.
  func figure(tightness: Double) -> Figure {
    let step = largest - Int((Double(largest - smallest) * tightness).rounded())
    if let known = figures[step] { return known }
    let figure = set(at: step).figure.trimmed.shrunk(toWidth: width + 1)
    figures[step] = figure
    return figure
  }

  private static func step(of size: Double) -> Int { Int((log(max(4, size)) / log(2) * stepsInOctave).rounded()) }

  private static func lettering(of text: StyledText, role: Face.Role, paints: Paints) -> Lettering {
    let alpha: Double = role == .caption ? 0.75 : role == .pronunciation ? 0.88 : 1
    let highlight = Tint(RGB(paints.ink.luma > 0.5 ? 0xFFF0A0 : 0x1238A8))
    // Bold on everything would hide the words that the card itself makes bold, and tires in a paragraph.
    let isHeadline =
      text.text.cellWidth <= 40 && text.inlays.allSatisfy { $0.kind == .ruby } && !text.has(.bold) && !text.has(.cloze)
      && !text.text.includes("\n")
    let style: TextStyle = role == .caption ? .italic : isHeadline && [.question, .answer].contains(role) ? .bold : []
    return Lettering(size: 0, tint: Tint(paints.ink, alpha: alpha), highlight: highlight, style: style)
  }

  private static func greatestSize(of text: StyledText, role: Face.Role, on face: Face, base: Double) -> Double {
    let height = min(Double(face.size.height), Double(face.size.width) * 0.7)
    let script = text.text.script
    // Their characters are dense, and have no ascenders to leave room for.
    let isSquare = script?.isJapanese == true || script == .hangul
    let isPlain = text.inlays.allSatisfy { $0.kind == .ruby } && !text.has(.code)
    let hasPictures = face.parts.contains { if case .picture = $0.content { $0.role != .extra } else { false } }
    if hasPictures, role == .question || role == .answer { return height * (isSquare ? 0.12 : 0.075) }
    switch role {
    case .question: return height * (isSquare && isPlain ? 0.56 : isPlain ? 0.25 : 0.16)
    case .answer: return height * (isSquare && isPlain ? 0.22 : 0.125)
    case .pronunciation: return max(base, height * 0.075)
    case .extra: return isSquare ? base * 1.15 : base
    case .caption: return 0
    }
  }

  private func set(at step: Int) -> Typesetter.Setting {
    var own = lettering
    own.size = pow(2, Double(step) / Self.stepsInOctave)
    return typesetter.set(passage, own, width: width, squeezes: step <= comfortable)
  }

  /// The larger the type, the fewer lines it may be wrapped into.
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
      // Large type needs air at its sides.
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
