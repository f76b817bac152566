import Markup
import UnicodeText

/// Tidying a side that has been cut out of a page.
enum Prose {
  private static let questionLabels: Set<String> = ["q", "question", "frage", "pregunta", "exercise", "problem"]

  /// Joins the lines without the indentation that they all share.
  static func dedented(_ lines: some Collection<String>) -> String {
    func indent(_ line: String) -> Int { line.utf8.prefix { $0 == 0x20 || $0 == 0x09 }.count { _ in true } }
    let least = lines.filter { !$0.trimmed.isEmpty }.map(indent).min() ?? 0
    return lines.map { $0.slice(from: min(least, indent($0))) }.joined(separator: "\n").trimmed
  }

  /// How many bytes of a question only number or label it: `12. `, `Q3: `, `**Question**: `.
  static func labelLength(of text: String) -> Int {
    if text.begins("•") { return "•".utf8.count }
    let label = text.prefix(24).prefix { !".:)\n".contains($0) }
    let word = label.lowercased().filter { !"* ".contains($0) }
    let isNumber = Int(word) != nil && word.count < 5 && !label.contains("*")
    guard isNumber || questionLabels.contains(word.filter { !$0.isNumber }) else { return 0 }
    let rest = text.dropFirst(label.count)
    let isOpen = label.count { $0 == "*" } == 2
    let ends = isOpen ? [":** ", ".** "] : isNumber ? [". ", ") "] : [": ", ". ", ":\n"]
    guard let end = ends.first(where: rest.hasPrefix), rest.dropFirst(end.count).contains(where: { !$0.isWhitespace })
    else { return 0 }
    return label.utf8.count + end.utf8.count
  }

  static func unlabelled(_ text: String) -> String { text.slice(from: labelLength(of: text)) }

  /// Returns the text of a question's lines, without a heading's marks or a number.
  static func question(in lines: ArraySlice<MarkdownDocument.Line>) -> String {
    guard let first = lines.first else { return "" }
    let rest = dedented(lines.withoutClosingRules.dropFirst().map(\.text))
    let gap = lines.dropFirst().first?.isBlank == true ? "\n\n" : "\n"
    var head = first.heading?.title ?? first.text.trimmed
    if head.ends("**"), let inside = head.after("**"), inside.pieces("**").count == 2 {
      head = String(inside.dropLast(2))
    }
    let isOnlyNumber = labelLength(of: head + ". x") == head.utf8.count + 2 && !rest.isEmpty
    return unlabelled(isOnlyNumber ? rest : (head + gap + rest).trimmed)
  }

  static func range(ofQuestion lines: ArraySlice<MarkdownDocument.Line>) -> Range<Int> {
    guard let first = lines.first else { return 0..<0 }
    let marks = first.isHeading ? first.text.prefix { $0 == "#" || $0 == " " }.count : 0
    let start = first.offset(marks + labelLength(of: first.text.slice(from: marks)))
    return start..<max(start, lines.withoutClosingRules.range.upperBound)
  }

  static func isQuestion(_ text: String) -> Bool { text.last { !"*_ ".contains($0) }.map("?？؟".contains) == true }

  /// Removes the bullet from a list of a single one-line item.
  static func withoutLoneBullet(_ text: String) -> String {
    text.includes("\n") ? text : text.after("- ") ?? text.after("* ") ?? text
  }
}
