/// A stretch of text that stands for something with a shape of its own. Inlays nest, as a formula does in a cell.
package struct Inlay: Hashable, Sendable {
  package enum Kind: Hashable, Sendable {
    /// A formula with its LaTeX, in which macros have been expanded.
    case formula(source: String, isDisplayed: Bool)
    /// A base and its furigana.
    case ruby
    case table
    /// A table's cell. `rows` and `columns` are how many it spans.
    case cell(row: Int, column: Int, rows: Int = 1, columns: Int = 1)
    /// Lines of code. The language is empty if it is not named.
    case code(language: String)
    case media(Media)
    case rule
    /// A tag that gave Markdown a colour. It is not drawn, but a card's id is made from it.
    case tag(String)
  }

  package var kind: Kind
  package var bytes: Range<Int>

  package init(_ kind: Kind, bytes: Range<Int>) {
    self.kind = kind
    self.bytes = bytes
  }

  package var media: Media? { if case .media(let media) = kind { media } else { nil } }
  package var isTag: Bool { if case .tag = kind { true } else { false } }
  package var isFormula: Bool { if case .formula = kind { true } else { false } }

  func moved(by offset: Int) -> Inlay { Inlay(kind, bytes: bytes.lowerBound + offset..<bytes.upperBound + offset) }
}
