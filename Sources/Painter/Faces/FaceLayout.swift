import Canvas
import Content
import PaintJobs
import Platform
import UnicodeText

/// A side's parts, one under another. On a card, each text starts as large as suits it, and all shrink together until
/// they fit. What does not fit at a comfortable size scrolls.
struct FaceLayout {
  /// A run of a part's text, or a group of pictures that stand side by side.
  private enum Item {
    case text(SizedText)
    case pictures([Side.Block])
  }

  private struct Row {
    let figure: Figure
    let top: Double
    let alignment: Double
    let picture: (path: String, isInFocus: Bool)?
  }

  /// The share of the room that is kept for pictures, however much text there is.
  private static let pictureShare: Double = 0.58
  private static let tightnessSteps: Int = 8
  private static let mostPicturesInRow: Int = 3

  let frame: FaceFrame
  private(set) var overflow: Double = 0
  private(set) var trouble: String?
  private let face: Face
  private var items: [(role: Face.Role, item: Item)] = []
  private var rows: [Row] = []
  private var focusOffset: Double = 0

  private var unit: Double { Double(face.unit) }
  private var room: Double { frame.room }

  init(_ face: Face, fonts: Fonts, pictures store: PictureStore) throws {
    (self.face, frame) = (face, FaceFrame(face))
    let pictures = FacePictures(of: face, in: frame, from: store, fonts: fonts)
    let typesetter = Typesetter(fonts: fonts, picture: pictures.inText)
    for part in face.parts {
      // Only a picture about as high as a line stays in one.
      let blocks = part.blocks.flatMap {
        $0.split { !$1.contains(.icon) && pictures.inText($0).height > 2.5 * Double(face.unit) }
      }
      add(Face.Part(part.role, blocks), typesetter: typesetter)
    }
    var figures = fitted()
    add(pictures, to: &figures)
    guard !typesetter.hasUnknownGlyphs else { throw PaintError.missingGlyphs }
    trouble = pictures.trouble
    if typesetter.lacksMathFont { trouble = "Typeset formulas need a font here, such as fonts-lmodern." }
    stack(figures.map { $0 ?? Figure() })
  }

  /// The range of scroll positions, in units. 0 is the position that shows the focus.
  var scrolls: ClosedRange<Int> {
    -Int((focusOffset / unit).rounded(.up))...Int(((overflow - focusOffset) / unit).rounded(.up))
  }

  func offset(at scroll: Int) -> Double { (focusOffset + Double(scroll) * unit).clamped(to: 0...overflow) }

  func draw(on surface: Surface, offset: Double) {
    let left = (Double(face.size.width) - frame.width) / 2
    for row in rows where row.top - offset < Double(face.size.height) && row.top + row.figure.height > offset {
      row.figure.draw(on: surface, left: left + (frame.width - row.figure.width) * row.alignment, top: row.top - offset)
    }
  }

  /// Returns the path of the picture with the greatest share of it in view. A near tie goes to the picture in focus,
  /// and an exact tie to the later one.
  func pictureInView(offset: Double) -> String? {
    func share(_ row: Row) -> Double {
      let seen = (row.top...row.top + row.figure.height).moved(by: -offset).clamped(to: frame.window)
      return (seen.upperBound - seen.lowerBound) / max(1, min(row.figure.height, room))
        * (row.picture?.isInFocus == true ? 1.3 : 1)
    }
    return rows.reversed().filter { $0.picture != nil && share($0) > 0 }.max { share($0) < share($1) }?.picture?.path
  }

  func leavesCorner(width: Double, height: Double) -> Bool {
    rows.allSatisfy { $0.top >= height || (Double(face.size.width) - $0.figure.width) / 2 >= width }
  }

  /// Appends a part's texts and pictures to `items`. Except on a page, a few consecutive pictures share a row, since a
  /// card is wider than it is high.
  private mutating func add(_ part: Face.Part, typesetter: Typesetter) {
    var rest = part.blocks[...]
    while let first = rest.first {
      let run = Array(rest.prefix { ($0.media == nil) == (first.media == nil) })
      guard first.media != nil else {
        let text = SizedText(run, role: part.role, on: face, width: frame.width, typesetter: typesetter)
        items.append((part.role, .text(text)))
        rest = rest.dropFirst(run.count)
        continue
      }
      if case .pictures(let before) = items.last?.item, !face.layout.isPage,
        before.count < (items.last?.role == part.role ? Self.mostPicturesInRow : before[0].media == first.media ? 0 : 2)
      {
        items[items.count - 1] = (part.role, .pictures(before + [first]))
      } else {
        items.append((part.role, .pictures([first])))
      }
      rest = rest.dropFirst()
    }
  }

  /// The number of items up to the end of the answer.
  private var mainCount: Int { (items.lastIndex { $0.role.rawValue <= Face.Role.answer.rawValue } ?? -1) + 1 }

  private func pictures(at place: Int) -> [Side.Block]? {
    if case .pictures(let blocks) = items[place].item { blocks } else { nil }
  }

  private func mainPicture(at place: Int) -> (path: String, isInFocus: Bool)? {
    let blocks = if case .text(let text) = items[place].item { text.blocks } else { pictures(at: place) ?? [] }
    let all = blocks.flatMap { block in
      block.text.inlays.compactMap { inlay in inlay.media?.path.map { ($0, block.text.slice(inlay.bytes).has(.focus)) }
      }
    }
    return all.first(where: \.1) ?? all.first
  }

  /// Returns the space above an item.
  private func gap(at place: Int) -> Double {
    guard place > 0 else { return 0 }
    let base = min(unit * face.textScale, room / 10) * (face.layout.isPage ? 0.8 : 1)
    switch (items[place - 1].role, items[place].role) {
    case (.divider, _), (_, .divider): return base * 0.6
    case (.heading, .commentary): return base * 0.35
    case (_, .pronunciation): return base * 0.6
    case (.question, .question), (.answer, .answer): return base * 0.5
    default: return base * 0.9
    }
  }

  private func height(of figures: ArraySlice<Figure?>) -> Double {
    figures.indices.reduce(0) { $0 + gap(at: $1) + (figures[$1]?.height ?? 0) }
  }

  private func figures(tightness: Double) -> [Figure?] {
    items.map { if case .text(let text) = $0.item { text.figure(tightness: tightness) } else { nil } }
  }

  /// Returns the texts at the largest size that fits, with nil in each picture's place. If no size fits the commentary
  /// too, the question and the answer are not squeezed for its sake.
  private func fitted() -> [Figure?] {
    if let tightness = face.tightness { return self.figures(tightness: tightness) }
    let share = room * (items.indices.contains { pictures(at: $0) != nil } ? 1 - Self.pictureShare : 1)
    func figures(at step: Int) -> [Figure?] { self.figures(tightness: Double(step) / Double(Self.tightnessSteps)) }
    func loosest(where fits: ([Figure?]) -> Bool) -> [Figure?]? {
      if case let loose = figures(at: 0), fits(loose) { return loose }
      guard fits(figures(at: Self.tightnessSteps)) else { return nil }
      var (loose, tight) = (0, Self.tightnessSteps)
      while tight - loose > 1 {
        if fits(figures(at: (loose + tight) / 2)) { tight = (loose + tight) / 2 } else { loose = (loose + tight) / 2 }
      }
      return figures(at: tight)
    }
    return loosest { height(of: $0[...]) <= share }
      ?? (face.layout.isPage ? nil : loosest { height(of: $0[..<mainCount]) <= share * 0.5 })
      ?? figures(at: Self.tightnessSteps)
  }

  /// Fills in the pictures' figures. The pictures of the question and the answer share the height that their text
  /// leaves. On a page, a picture is scrolled to rather than made small, but the question's pictures keep to what the
  /// question leaves, on both sides of the card.
  private func add(_ store: FacePictures, to figures: inout [Figure?]) {
    let places = items.indices.filter { pictures(at: $0) != nil }
    let asking = items.prefix { $0.role != .divider && $0.role != .answer }.count
    func share(upTo end: Int, least: Double) -> Double {
      let sharers = Double(max(1, places.count { $0 < end }))
      return max((room - height(of: figures[..<end])) / sharers, least / (face.layout.isPage ? 1 : sharers))
    }
    let (whole, main) = (share(upTo: items.count, least: 0), share(upTo: mainCount, least: room * Self.pictureShare))
    let heights = places.map { place -> Double in
      guard face.layout.isPage else {
        if whole * Double(places.count) >= room * Self.pictureShare { return whole }
        return place < mainCount ? main - (mainCount < items.count ? unit : 0) : room * 0.9
      }
      return place < asking ? share(upTo: asking, least: room * 0.7) : whole >= room * 0.7 ? whole : room
    }
    for (place, height) in zip(places, heights) {
      figures[place] = store.row(
        of: pictures(at: place) ?? [], height: height.rounded(.down) - 1,
        mayScroll: face.layout.isPage && place >= asking)
    }
  }

  private mutating func stack(_ figures: [Figure]) {
    let (window, total) = (frame.window, height(of: figures.map { $0 }[...]))
    overflow = total > room + 1 ? total - room : 0
    var top = window.lowerBound + max(0, room - total) * (face.layout.isPage ? 0 : face.layout == .sheet ? 0.5 : 0.62)
    // Centre the content on the whole card, as far as the grades allow.
    if face.layout == .card {
      let centered = max(window.lowerBound, min((Double(face.size.height) - total) / 2, window.upperBound - total))
      top = face.grades.isEmpty ? centered : min(top, centered)
    }
    for (place, figure) in figures.enumerated() {
      top += gap(at: place)
      let alignment =
        if case .text(let text) = items[place].item { text.alignment } else { 0.5 }
      rows.append(Row(figure: figure, top: top, alignment: alignment, picture: mainPicture(at: place)))
      top += figure.height
    }
    let focus = rows.compactMap { $0.figure.focus?.moved(by: $0.top + $0.figure.ascent - window.lowerBound) }.spanning
    focusOffset = focus.map { Face.offset(showing: $0, in: room + 1, line: unit).clamped(to: 0...overflow) } ?? 0
  }
}
