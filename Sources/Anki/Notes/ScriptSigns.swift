import Learning
import Markup
import UnicodeText

/// Tells whether a card depends on its template's script and would mislead without it, or is only decorated by it.
struct ScriptSigns {
  /// Words in the name of a field that holds a question's choices.
  private static let choiceWords: [String] = "choice option answer distract wrong correct alternativ term item".words

  let front: CardSide
  let back: CardSide
  /// The fields that a scripted front names, and that are in sight on neither side.
  let hiddenInFront: [(name: String, html: String)]
  /// The fields that either side fills in, and neither shows.
  let hidden: [Template.Filled]
  /// Whether the back shows a field that the front does not, or fills a gap.
  let isAnswerShown: Bool

  /// Why the card needs its script, as the end of a message. Nil if the card can be asked without it.
  var reason: String? {
    if [front.text.plain, back.text.plain].contains(where: { Self.hasMarks($0, openers: ["[[", "((", "{{"]) })
      || hidden.contains(where: { Self.hasMarks($0.html, openers: ["[[", "(("]) })
    {
      return "that makes its gaps"
    }
    let choices = hiddenInFront.filter { !Template.isBlank($0.html) && Self.isForChoices($0.name) }
    if choices.count > 1
      || choices.contains(where: { field in ["<br", "<li", "<div", "|", "\n"].contains(where: field.html.includes) })
    {
      return "that lays out its choices"
    }
    return !isAnswerShown && !back.isEmpty && !hidden.isEmpty ? "that shows its answer" : nil
  }

  /// Whether a field's name suggests choices, as `Options`, `Q_1` and `B` do.
  private static func isForChoices(_ name: String) -> Bool {
    name.filter(\.isLetter).count <= 1 || choiceWords.contains(where: name.lowercased().includes)
  }

  /// Whether a text has a script's own marks for gaps, such as `[[c1::`.
  private static func hasMarks(_ text: String, openers: [String]) -> Bool {
    text.includes("::")
      && openers.contains { opener in
        text.pieces(opener).dropFirst().contains { piece in
          piece.cut(at: "::").map {
            (1...8).contains($0.before.count) && $0.before.allSatisfy { $0.isASCII && ($0.isLowercase || $0.isNumber) }
          } == true
        }
      }
  }
}
