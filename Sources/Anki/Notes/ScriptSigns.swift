import Learning
import Markup
import UnicodeText

/// Tells a card that its template's script makes, and that would mislead without it, from one that a script only adorns.
struct ScriptSigns {
  /// What the name of a field has in it, if that holds a question's choices.
  private static let choiceWords: [String] = "choice option answer distract wrong correct alternativ term item".words

  let front: CardSide
  let back: CardSide
  /// The fields that a scripted front names, and that are in sight on neither side.
  let hiddenInFront: [(name: String, html: String)]
  /// All that either side has, and neither shows.
  let hidden: [Template.Filled]
  /// Whether the back shows a field that the front does not, or fills a gap.
  let isAnswerShown: Bool

  /// Nil if it can be asked as it is.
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

  /// Such as `Options`, `Q_1` or `B`.
  private static func isForChoices(_ name: String) -> Bool {
    name.filter(\.isLetter).count <= 1 || choiceWords.contains(where: name.lowercased().includes)
  }

  /// Such as `[[c1::`.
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
