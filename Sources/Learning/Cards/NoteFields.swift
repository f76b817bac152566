/// The Anki note that a card was made from, which is what a query searches there. Only a card that has just been read
/// from its file has this.
package final class NoteFields: Equatable, Sendable {
  /// What all the cards of one template share.
  package final class Kind: Sendable {
    package let noteType: String
    package let template: String
    package let fieldNames: [String]

    package init(noteType: String, template: String, fieldNames: [String]) {
      self.noteType = noteType
      self.template = template
      self.fieldNames = fieldNames
    }
  }

  package let kind: Kind
  package let ordinal: Int
  /// The fields' contents, as HTML.
  package let values: [String]
  /// The field that Anki sorts by and also searches, without its markup, if it has any.
  package let bareSortField: String?

  package init(kind: Kind, ordinal: Int, values: [String], bareSortField: String?) {
    self.kind = kind
    self.ordinal = ordinal
    self.values = values
    self.bareSortField = bareSortField
  }

  package static func == (a: NoteFields, b: NoteFields) -> Bool { a.ordinal == b.ordinal && a.values == b.values }
}
