/// One answer, packed small enough that a million of them are quick to count.
package struct Mark: Equatable, Sendable {
  package enum Kind: Int32, Sendable {
    case practice
    /// A card's first answer, or a repeat on the same day: no test of long-term memory.
    case learning
    case recalled, forgot
  }

  package let packed: Int32

  package init(packed: Int32) { self.packed = packed }

  package init(_ kind: Kind, on day: Day) { packed = Int32(truncatingIfNeeded: day.number) << 2 | kind.rawValue }
}
