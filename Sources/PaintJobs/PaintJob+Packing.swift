import Canvas
import Content
import Packing

extension PaintJob {
  /// Raised whenever a job or a painting is packed differently. kuchi passes it to the painter that it starts.
  package static let version: String = "3"
  /// The painter's exit status if its version differs from kuchi's.
  package static let wrongVersionStatus: Int = 3

  package var message: Message {
    var packer = Packer()
    switch self {
    case .face(let face):
      packer.put(0)
      packer.put(face)
    case .stamp(let text, let paints, let height):
      packer.put(1)
      packer.put(text)
      packer.put(paints)
      packer.put(height)
    case .picture(let picture, let size):
      packer.put(2)
      packer.put(picture)
      packer.put(size)
    case .glyphs(let text, let language, let rows):
      packer.put(3)
      packer.put(text)
      packer.put(language)
      packer.put(rows)
    case .tile(let tile):
      packer.put(5)
      packer.put(tile.lines)
      packer.put(tile.caption)
      packer.put(tile.language)
      packer.put(tile.size)
      packer.put(tile.paints)
    case .copy(let picture, let path, let isForReading):
      packer.put(4)
      packer.put(picture)
      packer.put(path)
      packer.put(isForReading ? 1 : 0)
    }
    return Message(head: packer.bytes)
  }

  package init(_ message: Message) {
    self = message.head.withUnsafeBytes { bytes in
      var unpacker = Unpacker(bytes)
      return switch unpacker.number() {
      case 0: .face(unpacker.face())
      case 1: .stamp(unpacker.text(), unpacker.paints(), height: unpacker.number())
      case 2: .picture(unpacker.picture(), size: unpacker.size())
      case 3: .glyphs(unpacker.text(), language: unpacker.text(), rows: unpacker.number())
      case 5: .tile(unpacker.tile())
      default: .copy(unpacker.picture(), path: unpacker.text(), isForReading: unpacker.number() == 1)
      }
    }
  }
}

extension Painting {
  package var message: Message {
    var packer = Packer()
    for number in [bitmap?.width ?? 0, -scrolls.lowerBound, scrolls.upperBound, isLast ? 1 : 0] { packer.put(number) }
    packer.put(optional: trouble)
    packer.put(optional: pictureInView)
    return Message(head: packer.bytes, pixels: bitmap?.pixels ?? [])
  }

  package init(_ message: Message) {
    self = message.head.withUnsafeBytes { bytes in
      var unpacker = Unpacker(bytes)
      let (width, pixels) = (unpacker.number(), message.pixels)
      let isWhole = width > 0 && pixels.count % width == 0
      var painting = Painting(isWhole ? Bitmap(width: width, height: pixels.count / width, pixels: pixels) : nil)
      painting.scrolls = -max(0, unpacker.number())...max(0, unpacker.number())
      painting.isLast = unpacker.number() == 1
      (painting.trouble, painting.pictureInView) = (unpacker.optionalText(), unpacker.optionalText())
      return painting
    }
  }
}

extension Packer {
  fileprivate mutating func put(_ size: Rect) {
    put(size.width)
    put(size.height)
  }

  fileprivate mutating func put(_ paints: CardColors) {
    for number in [Int(paints.card.hex), Int(paints.ink.hex), paints.isFlat ? 1 : 0, paints.isOnLight ? 1 : 0] {
      put(number)
    }
  }

  fileprivate mutating func put(_ picture: Picture) {
    put(picture.path)
    put(picture.masks)
  }

  fileprivate mutating func put(_ face: Face) {
    put(face.size)
    put(face.unit)
    put(face.paints)
    for number in [Int((face.textScale * 1000).rounded()), face.gradesWidth, face.layout.rawValue, face.scroll] {
      put(number)
    }
    put(face.hasFooter ? 1 : 0)
    put(face.tightness.map { Int($0 * 100) + 1 } ?? 0)
    put(face.language)
    put(face.badge)
    put(face.grades.count)
    for grade in face.grades { put(grade) }
    put(face.parts.count)
    for part in face.parts {
      put(part.role.rawValue)
      put(part.blocks.count)
      for block in part.blocks { put(block) }
    }
  }

  private mutating func put(_ block: Side.Block) {
    let (number, detail): (Int, String) =
      switch block.kind {
      case .paragraph: (0, "")
      case .item(let lead): (1, lead)
      case .code(let language): (2, language)
      case .formula(let source, let isDisplayed): (isDisplayed ? 3 : 4, source)
      case .table: (5, "")
      case .rule: (6, "")
      case .space: (7, "")
      case .media: (8, "")
      }
    put(number)
    put(detail)
    put(block.text)
  }
}

extension Unpacker {
  fileprivate mutating func size() -> Rect { Rect(width: number(), height: number()) }

  fileprivate mutating func paints() -> CardColors {
    CardColors(
      card: RGB(UInt32(clamping: number())), ink: RGB(UInt32(clamping: number())), isFlat: number() == 1,
      isOnLight: number() == 1)
  }

  fileprivate mutating func picture() -> Picture { Picture(path: text(), masks: masks()) }

  fileprivate mutating func face() -> Face {
    var face = Face(size: size(), unit: number(), paints: paints())
    (face.textScale, face.gradesWidth) = (Double(number()) / 1000, number())
    (face.layout, face.scroll, face.hasFooter) = (Face.Layout(rawValue: number()) ?? .card, number(), number() == 1)
    if case let tightness = number(), tightness > 0 { face.tightness = Double(tightness - 1) / 100 }
    (face.language, face.badge) = (text(), text())
    face.grades = (0..<count()).map { _ in texts() }
    face.parts = (0..<count()).map { _ in
      Face.Part(Face.Role(rawValue: number()) ?? .commentary, (0..<count()).map { _ in block() })
    }
    return face
  }

  fileprivate mutating func tile() -> Tile {
    Tile(lines: texts(), caption: text(), language: text(), size: size(), paints: paints())
  }

  private mutating func block() -> Side.Block {
    let (number, detail, text) = (number(), text(), styledText())
    let kind: Side.Block.Kind =
      switch number {
      case 1: .item(lead: detail)
      case 2: .code(language: detail)
      case 3, 4: .formula(source: detail, isDisplayed: number == 3)
      case 5: .table
      case 6: .rule
      case 7: .space
      default: text.media.first.flatMap { number == 8 ? .media($0) : nil } ?? .paragraph
      }
    return Side.Block(kind, text)
  }
}
