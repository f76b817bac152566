import Learning
import Markup
import UnicodeText

/// Tells a card that its template's script makes, and that would mislead without it, from one that a script only adorns.
struct ScriptSigns {
  /// A field with no more letters than this is a switch, such as `y`.
  private static let longestSwitch: Int = 4

  let front: CardSide
  let back: CardSide
  /// The fields that are in sight on neither side: those that the front has, and all.
  let hiddenInFront: [Template.Filled]
  let hidden: [Template.Filled]
  /// Whether the back shows a field that the front does not, or fills a gap.
  let isAnswerShown: Bool

  /// Nil if it can be asked as it is.
  func reason(rendering render: (Template.Filled) throws -> CardSide) throws -> String? {
    if [front.text.plain, back.text.plain].contains(where: { Self.hasMarks($0, openers: ["[[", "((", "{{"]) })
      || hidden.contains(where: { Self.hasMarks($0.html, openers: ["[[", "(("]) })
    {
      return "that makes its gaps"
    }
    let unseen = try hiddenInFront.filter { !$0.isCloze }.map { try render($0).text.plain }.filter {
      !$0.isEmpty && $0 != front.hint
    }
    let lists = unseen.count { $0.includes("\n") || $0.includes("|") }
    if lists > 0 || unseen.count(where: { $0.count > Self.longestSwitch }) > 1 || unseen.count > 3 {
      return "that lays out its choices"
    }
    return !isAnswerShown && !back.isEmpty && !hidden.isEmpty ? "that shows its answer" : nil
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
