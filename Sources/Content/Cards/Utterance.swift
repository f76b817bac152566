/// Words to be spoken, in a language such as `es` or `pt_BR`.
package struct Utterance: Equatable, Sendable {
  package var text: String
  package var language: String

  package init(_ text: String, language: String) {
    self.text = text
    self.language = language
  }
}
