/// A stretch of text that stands for something with a shape of its own. Inlays nest, as a formula does in a cell.
package struct Inlay: Hashable, Sendable {
  package enum Kind: Hashable, Sendable {
    /// With its LaTeX, in which macros have been expanded.
    case formula(source: String, isDisplayed: Bool)
    /// A base and its furigana.
    case ruby
    case table
    case cell(row: Int, column: Int)
  }

  package var kind: Kind
  package var bytes: Range<Int>

  package init(_ kind: Kind, bytes: Range<Int>) {
    self.kind = kind
    self.bytes = bytes
  }

  func moved(by offset: Int) -> Inlay { Inlay(kind, bytes: bytes.lowerBound + offset..<bytes.upperBound + offset) }
}
