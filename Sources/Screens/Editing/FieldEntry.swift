import Learning
import UnicodeText

/// One field of the editor. HTML is edited as the plain text that it shows, where that loses nothing.
final class FieldEntry {
  let original: Field
  let editor: LineEditor
  /// The paths of the pictures that have been attached.
  var pictures: [String] = []
  /// Converts between the field's HTML and its plain text. Nil unless HTML is being edited as plain text.
  private let text: FieldText?
  private let initial: String

  init(_ field: Field) {
    original = field
    text = field.markup == .html ? FieldText(html: field.text) : nil
    initial = text?.plain ?? field.text
    editor = LineEditor(initial, hasLines: field.role != .tags)
  }

  private var markup: Field.Markup { text == nil ? original.markup : .plain }

  var label: String {
    original.name.withCapital + (markup == .html ? " (HTML)" : "") + (pictures.isEmpty ? "" : " ▣")
  }
  var isChanged: Bool { editor.text != initial || !pictures.isEmpty }
  var lineBreak: String { markup == .html ? "<br>" : "\n" }

  /// The field as edited, with its attached pictures. Text that was not changed stays exactly as its file has it.
  var field: Field {
    var field = typed
    field.pictures = pictures
    return field
  }

  private var typed: Field {
    guard editor.text != initial else { return original }
    var changed = Field(original.role, name: original.name, editor.text.trimmed, markup: markup)
    if let text, original.text.includes("<") || original.text.includes("&") {
      (changed.text, changed.markup) = (text.html(showing: changed.text), .html)
    }
    return changed
  }

  /// Makes the word at the caret a cloze, numbered after the highest one so far.
  func makeCloze() {
    let numbers = editor.text.pieces("{{c").dropFirst().compactMap { $0.cut(at: "::").flatMap { Int($0.before) } }
    editor.encloseWord(in: "{{c\(min(numbers.max() ?? 0, 499) + 1)::", "}}")
  }
}
