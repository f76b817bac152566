/// What a terminal can do to text besides colouring it.
package struct Attributes: OptionSet, Hashable, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) { self.rawValue = rawValue }

  package static let bold: Attributes = Attributes(rawValue: 1)
  package static let italic: Attributes = Attributes(rawValue: 2)
  package static let underline: Attributes = Attributes(rawValue: 4)
  package static let dim: Attributes = Attributes(rawValue: 8)
}

/// How text is drawn. Without a background it keeps whatever is behind it.
package struct Style: Hashable, Sendable {
  package var foreground: Color
  package var background: Color?
  package var attributes: Attributes

  package init(_ foreground: Color, on background: Color? = nil, _ attributes: Attributes = []) {
    self.foreground = foreground
    self.background = background
    self.attributes = attributes
  }

  package func adding(_ more: Attributes) -> Style { Style(foreground, on: background, attributes.union(more)) }
}

/// What a terminal puts in one or two cells: a spacing scalar with up to four zero-width marks.
package struct Glyph: Hashable, Sendable {
  /// Four 16-bit scalars, the first in the lowest bits.
  private var packedMarks: UInt64 = 0
  package var scalar: UInt32
  /// The width in columns. 0 marks the right half of a wide glyph.
  package var width: UInt8

  package static let space: Glyph = Glyph(" ")

  package init(_ scalar: Unicode.Scalar, width: Int = 1) {
    self.scalar = scalar.value
    self.width = UInt8(width)
  }

  package init(_ scalar: Unicode.Scalar, marks: (Unicode.Scalar, Unicode.Scalar)) {
    self.init(scalar)
    add(mark: marks.0)
    add(mark: marks.1)
  }

  package var hasMarks: Bool { packedMarks != 0 }

  package var marks: [UInt32] { (0..<4).map { UInt32(packedMarks >> (16 * $0) & 0xFFFF) }.filter { $0 != 0 } }

  mutating func add(mark: Unicode.Scalar) {
    let used = (64 - packedMarks.leadingZeroBitCount + 15) / 16
    if used < 4, mark.value <= 0xFFFF { packedMarks |= UInt64(mark.value) << (16 * used) }
  }
}

/// One place on the screen.
package struct Cell: Equatable, Sendable {
  package var glyph: Glyph
  package var foreground: Color
  package var background: Color
  package var attributes: Attributes

  package init(
    _ glyph: Glyph = .space, _ foreground: Color = .ink, on background: Color, _ attributes: Attributes = []
  ) {
    self.glyph = glyph
    self.foreground = foreground
    self.background = background
    self.attributes = attributes
  }
}
