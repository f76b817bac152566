import Canvas
import Content
import PaintJobs
import Platform
import UnicodeText

/// A side's parts, one under another. Each text starts as large as suits it, and all shrink together until they fit.
/// What does not fit at a comfortable size scrolls.
struct FaceLayout {
  private struct Row {
    let figure: Figure
    let top: Double
  }

  /// The share of the room that is kept for pictures, however much text there is.
  private static let pictureShare: Double = 0.58
  private static let greatestPictureScale: Double = 3
  private static let tightnesses: Int = 8

  /// Where content may stand, from the card's top.
  let window: ClosedRange<Double>
  private(set) var overflow: Double = 0
  private(set) var trouble: String?
  private let face: Face
  private var rows: [Row] = []
  private var anchorOffset: Double = 0

  private var unit: Double { Double(face.unit) }
  private var room: Double { window.upperBound - window.lowerBound }
  private var width: Double { Double(face.size.width) - 2 * min(unit * 1.2, Double(face.size.width) / 14) }

  init(_ face: Face, typesetter: Typesetter, pictures: PictureStore) throws {
    self.face = face
    let (unit, height) = (Double(face.unit), Double(face.size.height))
    let padding = min(unit * 0.8, height / 12)
    window = padding...max(padding + 1, height - (face.grades.isEmpty ? padding : unit * 2.5))
    let texts = face.parts.map { part -> SizedText? in
      guard case .text(let text) = part.content else { return nil }
      return SizedText(text, role: part.role, on: face, width: width, typesetter: typesetter)
    }
    var figures = fitted(texts)
    addPictures(to: &figures, from: pictures, typesetter: typesetter)
    guard !typesetter.hasUnknownGlyphs else {
      throw Trouble("No font here has this card's characters; fonts-noto has most.")
    }
    if typesetter.lacksMathFont { trouble = "Typeset formulas need a font here, such as fonts-lmodern." }
    stack(figures.map { $0 ?? Figure() })
  }

  /// In units, each way from the anchor.
  var scrolls: ClosedRange<Int> {
    -Int((anchorOffset / unit).rounded(.up))...Int(((overflow - anchorOffset) / unit).rounded(.up))
  }

  func offset(at scroll: Int) -> Double { (anchorOffset + Double(scroll) * unit).clamped(to: 0...overflow) }

  func draw(on surface: Surface, offset: Double) {
    for row in rows where row.top - offset < Double(face.size.height) && row.top + row.figure.height > offset {
      row.figure.draw(on: surface, centerX: Double(face.size.width) / 2, top: row.top - offset)
    }
  }

  func leavesCorner(width: Double, height: Double) -> Bool {
    rows.allSatisfy { $0.top >= height || (Double(face.size.width) - $0.figure.width) / 2 >= width }
  }

  /// The parts that are not extras.
  private var mainCount: Int { (face.parts.lastIndex { $0.role.rawValue <= Face.Role.answer.rawValue } ?? -1) + 1 }

  private func isPicture(_ place: Int) -> Bool { if case .picture = face.parts[place].content { true } else { false } }

  /// Above a part.
  private func gap(at place: Int) -> Double {
    guard place > 0 else { return 0 }
    let base = min(unit * face.textScale, room / 10)
    switch (face.parts[place - 1].role, face.parts[place].role) {
    case (.caption, .extra): return base * 0.35
    case (_, .pronunciation): return base * 0.6
    case (.question, .question), (.answer, .answer): return base * 0.5
    default: return base * 0.9
    }
  }

  private func height(of figures: ArraySlice<Figure?>) -> Double {
    figures.indices.reduce(0) { $0 + gap(at: $1) + (figures[$1]?.height ?? 0) }
  }

  /// If even the extras cannot be made to fit, the question and the answer are not squeezed for their sake.
  private func fitted(_ texts: [SizedText?]) -> [Figure?] {
    let hasPictures = (0..<mainCount).contains(where: isPicture)
    let hasPictureBelow = face.parts.indices.dropFirst(mainCount).contains(where: isPicture)
    let share = room * (hasPictures || hasPictureBelow ? 1 - Self.pictureShare : 1)
    func figures(at step: Int) -> [Figure?] {
      texts.map { $0?.figure(tightness: Double(step) / Double(Self.tightnesses)) }
    }
    func loosest(where fits: ([Figure?]) -> Bool) -> [Figure?]? {
      if case let loose = figures(at: 0), fits(loose) { return loose }
      guard fits(figures(at: Self.tightnesses)) else { return nil }
      var (loose, tight) = (0, Self.tightnesses)
      while tight - loose > 1 {
        if fits(figures(at: (loose + tight) / 2)) { tight = (loose + tight) / 2 } else { loose = (loose + tight) / 2 }
      }
      return figures(at: tight)
    }
    return loosest { height(of: $0[...]) <= share } ?? loosest { height(of: $0[..<mainCount]) <= share * 0.5 }
      ?? figures(at: Self.tightnesses)
  }

  /// They share what the text has left.
  private mutating func addPictures(to figures: inout [Figure?], from store: PictureStore, typesetter: Typesetter) {
    let places = face.parts.indices.filter(isPicture)
    let mainPlaces = places.filter { $0 < mainCount }
    var spare = room - height(of: figures[...])
    if spare < room * Self.pictureShare, !mainPlaces.isEmpty { spare = room - height(of: figures[..<mainCount]) - unit }
    let sharing = mainPlaces.isEmpty ? places : mainPlaces
    // A card is wider than it is high, so a few pictures are larger beside each other.
    let abreast = (2...3).contains(sharing.count) ? sharing : []
    let sharers = Double(abreast.isEmpty ? max(1, sharing.count) : 1)
    let each = max(spare / sharers, room * Self.pictureShare / sharers).rounded(.down) - 1
    for place in places {
      guard case .picture(let picture) = face.parts[place].content else { continue }
      let widest = abreast.contains(place) ? (width + unit) / Double(abreast.count) - unit : width
      do {
        figures[place] = try store.figure(
          of: picture, width: widest.rounded(.down), height: each, greatestScale: Self.greatestPictureScale,
          radius: unit / 3)
      } catch {
        trouble = "\(error)"
        let caption = SizedText(StyledText("[picture]"), role: .caption, on: face, width: width, typesetter: typesetter)
        figures[place] = caption.figure(tightness: 0)
      }
    }
    guard let first = abreast.first else { return }
    let row = abreast.compactMap { exchange(&figures[$0], with: Figure()) }
    figures[first] = .row(row.map { $0.raised(by: ($0.descent - $0.ascent) / 2).padded(x: unit / 2) })
  }

  private mutating func stack(_ figures: [Figure]) {
    let total = height(of: figures.map { $0 }[...])
    overflow = total > room + 1 ? total - room : 0
    // Centred on the card itself, as far as the grades allow.
    var top = max(window.lowerBound, min((Double(face.size.height) - total) / 2, window.upperBound - total))
    if !face.grades.isEmpty { top = max(window.lowerBound, min(top, window.lowerBound + (room - total) * 0.62)) }
    for (place, figure) in figures.enumerated() {
      top += gap(at: place)
      rows.append(Row(figure: figure, top: top))
      top += figure.height
    }
    guard face.anchor > 0, let anchor = rows[safe: face.anchor] else { return }
    let end = anchor.top + min(anchor.figure.height, room * 0.7)
    anchorOffset = end > window.upperBound ? min(overflow, end - window.upperBound + unit) : 0
  }
}
