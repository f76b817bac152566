import Content
import UnicodeText

/// Private-use characters that carry a meaning through the parsers of Markdown and LaTeX.
package enum Marker {
  package static let clozeStart: Unicode.Scalar = "\u{10FFF0}"
  package static let clozeEnd: Unicode.Scalar = "\u{10FFF1}"
  /// Stands for `[...]`, or for the cloze's hint in brackets.
  package static let blank: Unicode.Scalar = "\u{10FFF2}"
  /// Stands for a gap that is hidden without being asked.
  package static let cover: Unicode.Scalar = "\u{10FFF7}"
  static let lineStart: Unicode.Scalar = "\u{10FFF3}"
  static let bullet: Unicode.Scalar = "\u{10FFF4}"
  static let furiganaStart: Unicode.Scalar = "\u{10FFF5}"
  static let furiganaEnd: Unicode.Scalar = "\u{10FFF6}"
  static let rubyStart: Unicode.Scalar = "\u{10FFF8}"
  static let quotation: Unicode.Scalar = "\u{10FFF9}"

  /// The byte that every marker starts with in UTF-8.
  static let leadByte: UInt8 = 0xF4

  private static let formulas: Range<UInt32> = 0x100000..<0x10FFF0

  /// Returns the marker for a side's formula with this index, or nil if there are too many.
  static func formula(_ number: Int) -> Unicode.Scalar? {
    number < formulas.count ? Unicode.Scalar(formulas.lowerBound + UInt32(number)) : nil
  }

  static func formulaNumber(of mark: Unicode.Scalar) -> Int? {
    formulas.contains(mark.value) ? Int(mark.value - formulas.lowerBound) : nil
  }
}

extension String {
  var withoutClozeMarks: String { keeping { $0 != Marker.clozeStart && $0 != Marker.clozeEnd } }
}
