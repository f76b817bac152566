import Learning
import Markup
import UnicodeText

extension MarkdownDeck: TextFormat {
  static let formats: [DeckFormat] = [.markdown, .hashcards, .obsidian, .markdownTable]
  static let isMarked: Bool = true

  static func claim(on text: DeckText) -> Claim? { recognizes(text) ? .possible : nil }

  static func read(_ text: DeckText) throws -> ParsedDeck? { try read(text, markedAs: .hashcards) }

  /// Whether a file is Markdown, by its name or by its content.
  static func recognizes(_ text: DeckText) -> Bool {
    guard !text.isCalledMarkdown else { return true }
    let sample = text.sample
    if looksLikeHashcards(sample) || sample.contains(where: MarkdownText.isTableRule) { return true }
    // The other signs are weaker, and give way to any sign of a table.
    guard text.mayBeNotes else { return false }
    return looksLikeHascard(sample) || looksLikeObsidian(sample)
  }

  /// Whether hashcards' cards outnumber the lines that start with another letter and a colon, as a list's lines may.
  private static func looksLikeHashcards(_ sample: [String]) -> Bool {
    let markers = sample.compactMap(SideMarker.init(of:))
    let pairs = zip(markers, markers.dropFirst()).count { front, back in front.partner == back }
    let clozes = sample.count { $0.begins("C: ") && $0.includes("]") }
    let otherLetters = sample.count { $0.utf8.dropFirst().first == UInt8(ascii: ":") && SideMarker(of: $0) == nil }
    return pairs + clozes > otherLetters
  }

  private static func looksLikeHascard(_ sample: [String]) -> Bool {
    guard sample.first?.begins("# ") == true else { return false }
    return zip(sample, sample.dropFirst()).contains { line, next in line.trimmed == "---" && next.begins("# ") }
  }

  private static func looksLikeObsidian(_ sample: [String]) -> Bool {
    if sample.contains(where: { $0.begins("#flashcards") || $0.trimmed == "?" }) { return true }
    let inlineCards = sample.count { $0.includes("::") && !$0.includes("{{c") }
    guard inlineCards * 2 > sample.count else { return false }
    // Each row of a CSV file may start with a deck's name, such as `Spanish::Verbs`.
    return !sample.allSatisfy { $0.cut(at: "::")?.after.includes(",") == true }
  }
}
