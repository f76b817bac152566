import CFribidi

/// Right-to-left text, for terminals that draw every line from the left.
package enum Bidi {
  // FRIBIDI_PAR_LTR and FRIBIDI_PAR_RTL, which are macros that Swift cannot import.
  private static let leftToRightParagraph: FriBidiParType = FriBidiParType(0x110)
  private static let rightToLeftParagraph: FriBidiParType = FriBidiParType(0x111)

  package static func isRightToLeft(_ scalar: UInt32) -> Bool {
    (0x590...0x8FF).contains(scalar) || (0xFB1D...0xFDFF).contains(scalar) || (0xFE70...0xFEFC).contains(scalar)
  }

  /// Returns a line's scalars from left to right, joined and mirrored for drawing, each with its index in `line`.
  /// `paragraph` is the text that the line was wrapped from, whose first letter sets the direction.
  package static func visualOrder(of line: [UInt32], in paragraph: [UInt32]) -> [(scalar: UInt32, index: Int)] {
    let firstLetter = paragraph.first { value in
      guard let script = Unicode.Scalar(value)?.script else { return false }
      return script != .digit
    }
    let startsOnRight = firstLetter.map(isRightToLeft) ?? false
    var direction = startsOnRight ? rightToLeftParagraph : leftToRightParagraph
    var visual = line
    var origins = line.indices.map { Int32($0) }
    _ = fribidi_log2vis(line, Int32(line.count), &direction, &visual, nil, &origins, nil)
    return zip(visual, origins).map { ($0, Int($1)) }
  }
}
