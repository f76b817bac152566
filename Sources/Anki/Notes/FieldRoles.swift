import Content
import UnicodeText

/// The part that each field plays on the back of a card, which a template does not say.
struct FieldRoles: Sendable {
  private static let commentaryWords: [String] = """
    extra note comment source remark explanation example reference additional mnemonic lecture anmerkung zusatz quelle
    beispiel notiz notas remarque hint
    """.words

  /// The role of each field, by its name, when the front has not shown it.
  private let unasked: [String: TextStyle]

  /// Guesses the roles from the fields' names. In a cloze type, every field that the front has not shown is commentary.
  init(of type: NoteType) {
    let roles = type.fields.map { name -> (String, TextStyle) in
      let isCommentary = type.isCloze || Self.commentaryWords.contains(where: name.lowercased().includes)
      return (name, [isCommentary ? .commentary : .answer, Extra.namesExample(name) ? .example : []])
    }
    unasked = Dictionary(roles) { first, _ in first }
  }

  func role(of name: String, isOnFront: Bool) -> TextStyle { isOnFront ? .restated : unasked[name] ?? .answer }
}
