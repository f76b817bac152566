/// Corrections to kuchi's guess at how a file is laid out.
package struct ReadingOptions: Hashable, Sendable {
  /// The options by the names that they have on the command line and in the settings file.
  package enum Key: String, CaseIterable, Sendable {
    /// A column's name or number.
    case question, answer
    case pronunciation = "reading"
    case separator
    /// Whether the file has a header: `yes` or `no`.
    case header
    case encoding
    /// One of `DeckFormat.names`.
    case format
    /// What a bank's numbered answers count from: `0`, `1` or `none`.
    case firstChoice = "first-choice"
  }

  private var values: [Key: String] = [:]

  package init(_ values: [Key: String] = [:]) { self.values = values }

  package subscript(key: Key) -> String? {
    get { values[key] }
    set { values[key] = newValue }
  }

  package var isEmpty: Bool { values.isEmpty }
  package var hasHeader: Bool? { values[.header].map { $0 == "yes" } }

  /// A text that is the same for the same options. The history stores it, so it must never change.
  package var fingerprint: String {
    Key.allCases.compactMap { key in values[key].map { "\(key.rawValue)=\($0)" } }.joined(separator: "\n")
  }

  package func overridden(by other: ReadingOptions) -> ReadingOptions {
    ReadingOptions(values.merging(other.values) { $1 })
  }
}
