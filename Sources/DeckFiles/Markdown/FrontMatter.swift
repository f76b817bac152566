import Content
import JSONCoding
import Learning
import UnicodeText

/// The YAML or TOML that may start a Markdown file, as far as it concerns cards.
struct FrontMatter {
  private(set) var tags: [String] = []
  /// hashcards' `name`.
  private(set) var name: String?
  /// The number of lines including both fences, or 0 if the file has no front matter.
  private(set) var lineCount: Int = 0

  init(_ source: [String]) {
    guard let fence = source.first?.trimmed, fence == "---" || fence == "+++",
      let end = source.dropFirst().prefix(200).firstIndex(where: { $0.trimmed == fence })
    else { return }
    let lines = source[1..<end]
    // A first card may stand between two rules.
    guard !lines.contains(where: Self.looksLikeCard) else { return }
    let settings = Self.settings(in: lines)
    let listed = settings["tags"].map { $0.text.map { [$0] } ?? $0.elements.compactMap(\.text) } ?? []
    tags = listed.flatMap { $0.substituting(",", " ").words }.map { $0.after("#") ?? $0 }
    // In YAML, `name` is any note's property.
    if lines.contains(where: { $0.after("name")?.trimmed.begins("=") == true }) {
      name =
        settings["name"]?.text?.pieces("::").prefix(InputLimits.nesting).joined(separator: "::").printable.trimmed
        .nonEmpty
    }
    lineCount = end + 1
  }

  private static func looksLikeCard(_ line: String) -> Bool {
    SideMarker(of: line) != nil || line.cut(at: "::")?.before.includes(": ") == false || line.begins("# ")
      || line == SlideDeck.pause
  }

  /// Parses the `tags` and `name` properties as YAML, which TOML's strings and lists also are once `=` is a colon. Each
  /// is parsed by itself, so that an invalid property spoils no other.
  private static func settings(in lines: ArraySlice<String>) -> JSON {
    let starts = lines.indices.filter { lines[$0].begins("tags") || lines[$0].begins("name") }
    return .object(
      starts.flatMap { start in
        let head =
          lines[start].slice(from: 4).trimmed.after("=").map { "\(lines[start].prefix(4)): \($0)" } ?? lines[start]
        let rest = lines[(start + 1)...].prefix { $0.first.map(" \t-]".contains) != false }
        return (try? YAMLTree.root(of: ([head] + rest).joined(separator: "\n").substituting("\t", "  "), file: ""))?
          .value.members ?? []
      })
  }
}
