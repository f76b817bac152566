import Content
import UnicodeText

// Styled text and masks. Each `put` has an `Unpacker` method that reads it back.

extension Packer {
  /// Masks are kept to a millionth of their picture.
  fileprivate static let maskScale: Double = 1e6
  /// An author's colours are numbered after these.
  fileprivate static let inks: [TextStyle.Ink?] = [nil, .muted, .keyword, .string, .number, .comment]

  package mutating func put(_ text: StyledText) {
    guard !text.runs.isEmpty || !text.inlays.isEmpty else {
      put(0)
      return put(text.text)
    }
    let spans = text.spans
    put(spans.count)
    for span in spans {
      put(span.text)
      put(span.style)
    }
    put(text.inlays.count)
    for inlay in text.inlays { put(inlay) }
  }

  package mutating func put(_ masks: [Mask]) {
    put(masks.count)
    for mask in masks {
      for number in [mask.shape.rawValue, mask.state.rawValue, mask.fill.map { Int($0) + 1 } ?? 0, mask.points.count] {
        put(number)
      }
      for number in mask.points.flatMap({ [$0.x, $0.y] }) + [mask.turns] {
        put(Int((number * Self.maskScale).rounded()))
      }
      put(mask.label)
    }
  }

  /// A card's folder is kept apart from its media.
  private mutating func put(_ media: Media) {
    put(media.name)
    put(optional: media.maskFile)
    put(optional: media.path)
    put(media.masks)
  }

  /// The lowest bit says whether more than flags follow.
  private mutating func put(_ style: TextStyle) {
    let hasMore = style.gap != 0 || style.ink != nil || style.highlight != nil
    put(Int(style.flags) << 1 | (hasMore ? 1 : 0))
    guard hasMore else { return }
    put(Int(style.gap))
    put(style.highlight.map { Int($0) + 1 } ?? 0)
    if case .color(let color) = style.ink {
      put(Int(color) + Self.inks.count)
    } else {
      put(Self.inks.firstIndex(of: style.ink) ?? 0)
    }
  }

  private mutating func put(_ inlay: Inlay) {
    put(inlay.bytes.lowerBound)
    put(inlay.bytes.count)
    switch inlay.kind {
    case .ruby: put(0)
    case .table: put(1)
    case .cell(let row, let column, let rows, let columns):
      for number in [2, row, column, rows, columns] { put(number) }
    case .formula(let source, let isDisplayed):
      put(isDisplayed ? 4 : 3)
      put(source)
    case .rule: put(5)
    case .code(let language):
      put(6)
      put(language)
    case .tag(let tag):
      put(7)
      put(tag)
    case .media(let media):
      put(8)
      put(media)
    }
  }
}

extension Unpacker {
  package mutating func styledText() -> StyledText {
    let spanCount = count()
    guard spanCount > 0 else { return StyledText(text()) }
    var styled = StyledText()
    for _ in 0..<spanCount { styled.append(text(), style: style()) }
    for _ in 0..<count() {
      let (start, length) = (Int(UInt32(clamping: number())), Int(UInt32(clamping: number())))
      let kind: Inlay.Kind =
        switch number() {
        case 0: .ruby
        case 1: .table
        case 2: .cell(row: number(), column: number(), rows: number(), columns: number())
        case 5: .rule
        case 6: .code(language: text())
        case 7: .tag(text())
        case 8: .media(media())
        case let code: .formula(source: text(), isDisplayed: code == 4)
        }
      styled.setInlay(kind, bytes: start..<start + length)
    }
    return styled
  }

  package mutating func masks() -> [Mask] { (0..<count()).map { _ in mask() } }

  private mutating func media() -> Media {
    var media = Media(name: text())
    media.maskFile = optionalText()
    let path = optionalText()
    media.masks = masks()
    return media.found(as: path.map { Picture(path: $0, masks: media.masks) })
  }

  private mutating func style() -> TextStyle {
    let head = number()
    var style = TextStyle(flags: UInt32(clamping: head >> 1))
    guard head & 1 == 1 else { return style }
    (style.gap, style.highlight) = (UInt8(clamping: number()), UInt32(exactly: number() &- 1))
    let ink = number()
    style.ink =
      Packer.inks.indices.contains(ink) ? Packer.inks[ink] : .color(UInt32(clamping: ink &- Packer.inks.count))
    return style
  }

  private mutating func mask() -> Mask {
    var mask = Mask(
      Mask.Shape(rawValue: number()) ?? .polygon, state: Mask.State(rawValue: number()) ?? .asked, points: [])
    mask.fill = UInt32(exactly: number() &- 1)
    mask.points = (0..<count()).map { _ in Mask.Point(x: fraction(), y: fraction()) }
    mask.turns = fraction()
    mask.label = text()
    return mask
  }

  private mutating func fraction() -> Double { Double(number()) / Packer.maskScale }
}
