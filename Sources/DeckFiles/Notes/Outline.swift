import Markup
import UnicodeText

/// The headings or bullets that lead to the place being read.
struct Outline {
  private var levels: [(depth: Int, title: String)] = []

  var titles: [String] { levels.map(\.title) }

  mutating func leave(to depth: Int) {
    while let last = levels.last, last.depth >= depth { levels.removeLast() }
  }

  mutating func enter(_ markdown: String, at depth: Int) {
    leave(to: depth)
    let untagged = String(markdown.prefix(300)).words.filter { !$0.begins("#") }.joined(separator: " ")
    // A card shows only the innermost few.
    levels = levels.suffix(8) + [(depth, ((try? MarkdownText.plain(untagged)) ?? "").collapsed)]
  }

  /// Enters a line's heading, if it is one. Any other line changes nothing.
  mutating func pass(_ line: MarkdownDocument.Line) {
    if let (depth, title) = line.heading { enter(title, at: depth) }
  }
}
