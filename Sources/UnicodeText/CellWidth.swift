import CUtf8proc

extension Unicode.Scalar {
  /// The variation selector that asks for a script letter in roundhand, as `\mathscr` has it.
  package static let roundhand: Unicode.Scalar = "\u{FE01}"

  /// The bold form of a script capital.
  package var boldScript: Unicode.Scalar? {
    let older = zip("ℬℰℱℋℐℒℳℛ".unicodeScalars, "BEFHILMR".utf8).first { $0.0 == self }.map { UInt32($0.1) - 0x41 }
    let place = older ?? ((0x1D49C...0x1D4B5).contains(value) ? value - 0x1D49C : nil)
    return place.flatMap { Unicode.Scalar(0x1D4D0 + $0) }
  }

  /// The columns that this takes: 0 for a mark on the previous letter, nil for what must not be drawn at all.
  package var cellWidth: Int? {
    if (0x20..<0x7F).contains(value) { return 1 }
    switch value {
    // Terminals disagree on variation selectors and skin tones, so an emoji is drawn as its base.
    case 0xFE00...0xFE0F, 0x1F3FB...0x1F3FF, 0xE0000...0xE0FFF: return nil
    case 0x1160...0x11FF: return 0
    default: break
    }
    switch utf8proc_category(Int32(value)) {
    case UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CF, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_ZP: return nil
    case UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME: return 0
    default: return max(1, Int(utf8proc_charwidth(Int32(value))))
    }
  }

  /// The usual letter or digit, if this is one of maths' bold ones, which few terminals' fonts have.
  package var withoutMathsBold: Unicode.Scalar? {
    switch value {
    case 0x1D400...0x1D419: Unicode.Scalar(value - 0x1D400 + 0x41)
    case 0x1D41A...0x1D433: Unicode.Scalar(value - 0x1D41A + 0x61)
    case 0x1D6A8...0x1D6C0: Unicode.Scalar(value - 0x1D6A8 + 0x391)
    case 0x1D6C2...0x1D6DA: Unicode.Scalar(value - 0x1D6C2 + 0x3B1)
    case 0x1D7CE...0x1D7D7: Unicode.Scalar(value - 0x1D7CE + 0x30)
    default: nil
    }
  }
}

extension String {
  package var cellWidth: Int { nfc.unicodeScalars.reduce(0) { $0 + ($1.cellWidth ?? 0) } }
}

extension String {
  /// Returns the text with its start replaced by an ellipsis, if it is wider than `width` columns.
  package func keepingEnd(width: Int) -> String {
    guard cellWidth > width else { return self }
    var end = suffix(Swift.max(0, width - 1))
    while String(end).cellWidth >= width, !end.isEmpty { end = end.dropFirst() }
    return "…" + end
  }
}
