import Canvas
import Content
import Packing

extension PaintJob {
  /// Raised whenever a job or a painting is packed differently. kuchi passes it to the painter that it starts.
  package static let version: String = "1"
  /// The painter's exit status if its version is another.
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
    case .copy(let picture, let path):
      packer.put(4)
      packer.put(picture)
      packer.put(path)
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
      default: .copy(unpacker.picture(), path: unpacker.text())
      }
    }
  }
}

extension Painting {
  package var message: Message {
    var packer = Packer()
    for number in [bitmap?.width ?? 0, -scrolls.lowerBound, scrolls.upperBound, isLast ? 1 : 0] { packer.put(number) }
    packer.put(optional: trouble)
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
      painting.trouble = unpacker.optionalText()
      return painting
    }
  }
}

extension Packer {
  fileprivate mutating func put(_ size: Rect) {
    put(size.width)
    put(size.height)
  }

  fileprivate mutating func put(_ paints: Paints) {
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
    for number in [Int((face.textScale * 1000).rounded()), face.gradesWidth, face.anchor, face.scroll] { put(number) }
    put(face.language)
    put(face.badge)
    put(face.grades.count)
    for grade in face.grades { put(grade) }
    put(face.parts.count)
    for part in face.parts {
      put(part.role.rawValue)
      switch part.content {
      case .text(let text):
        put(0)
        put(text)
      case .picture(let picture):
        put(1)
        put(picture)
      }
    }
  }
}

extension Unpacker {
  fileprivate mutating func size() -> Rect { Rect(width: number(), height: number()) }

  fileprivate mutating func paints() -> Paints {
    Paints(
      card: RGB(UInt32(clamping: number())), ink: RGB(UInt32(clamping: number())), isFlat: number() == 1,
      isOnLight: number() == 1)
  }

  fileprivate mutating func picture() -> Picture { Picture(path: text(), masks: masks()) }

  fileprivate mutating func face() -> Face {
    var face = Face(size: size(), unit: number(), paints: paints())
    (face.textScale, face.gradesWidth, face.anchor, face.scroll) = (
      Double(number()) / 1000, number(), number(), number()
    )
    (face.language, face.badge) = (text(), text())
    face.grades = (0..<count()).map { _ in texts() }
    face.parts = (0..<count()).map { _ in
      Face.Part(Face.Role(rawValue: number()) ?? .extra, number() == 0 ? .text(styledText()) : .picture(picture()))
    }
    return face
  }
}
