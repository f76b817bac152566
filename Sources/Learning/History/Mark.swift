/// One answer, packed small enough that a million of them are quick to count.
package struct Mark: Equatable, Sendable {
  package enum Kind: Int32, Sendable {
    case practice
    /// A card's first answer, or a repeat on the same day: no test of long-term memory.
    case learning
    case recalled, forgot
  }

  /// The mark's bits, from the lowest: 2 for the kind, 10 for the duration in tenths of a second, and the rest for the
  /// day.
  package let packed: Int32

  package init(packed: Int32) { self.packed = packed }

  package init(_ kind: Kind, of answer: Answer) {
    let tenths = Int32((answer.duration.clamped(to: 0...100_000) + 50) / 100)
    packed = Int32(answer.day.number.clamped(to: 0...500_000)) << 12 | tenths << 2 | kind.rawValue
  }

  package var day: Int { Int(packed >> 12) }
  package var tenths: Int32 { packed >> 2 & 1023 }
  package var kind: Int { Int(packed & 3) }

  /// Visits marks that lie in memory one after another, little-endian.
  @inline(__always)
  package static func forEach(in bytes: UnsafeRawBufferPointer, _ visit: (Mark) -> Void) {
    for offset in stride(from: 0, to: bytes.count - 3, by: 4) {
      visit(Mark(packed: Int32(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: Int32.self))))
    }
  }
}
