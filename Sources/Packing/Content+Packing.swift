import Content
import UnicodeText

// Styled text and masks. Each `put` has an `Unpacker` method that reads it back.

extension Packer {
  /// Masks are kept to a millionth of their picture.
  fileprivate static let maskScale: Double = 1e6

  package mutating func put(_ text: StyledText) {
    guard !text.runs.isEmpty || !text.inlays.isEmpty else {
      put(0)
      return put(text.text)
    }
    let spans = text.spans
    put(spans.count)
    for span in spans {
      put(span.text)
      put(Int(span.style.rawValue))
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

  private mutating func put(_ inlay: Inlay) {
    put(inlay.bytes.lowerBound)
    put(inlay.bytes.count)
    switch inlay.kind {
    case .ruby: put(0)
    case .table: put(1)
    case .cell(let row, let column): for number in [2, row, column] { put(number) }
    case .formula(let source, let isDisplayed):
      put(isDisplayed ? 4 : 3)
      put(source)
    }
  }

}

extension Unpacker {
  package mutating func styledText() -> StyledText {
    let spanCount = count()
    guard spanCount > 0 else { return StyledText(text()) }
    var styled = StyledText()
    for _ in 0..<spanCount { styled.append(text(), style: TextStyle(rawValue: UInt8(clamping: number()))) }
    for _ in 0..<count() {
      let (start, length) = (Int(UInt32(clamping: number())), Int(UInt32(clamping: number())))
      let kind: Inlay.Kind =
        switch number() {
        case 0: .ruby
        case 1: .table
        case 2: .cell(row: number(), column: number())
        case let code: .formula(source: text(), isDisplayed: code == 4)
        }
      styled.setInlay(kind, bytes: start..<start + length)
    }
    return styled
  }

  package mutating func masks() -> [Mask] { (0..<count()).map { _ in mask() } }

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
