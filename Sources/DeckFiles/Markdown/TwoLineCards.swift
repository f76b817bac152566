import UnicodeText

/// Cards that are typed a side to a line, rewritten line for line as `Q:` and `A:`.
enum TwoLineCards {
  private static let labels: [String: String] = [
    "q": "Q", "question": "Q", "front": "Q", "term": "Q", "a": "A", "answer": "A", "back": "A", "definition": "A",
  ]

  /// Lines of any other kind come back as they are.
  static func asHashcards(_ lines: [String], suffix: String) -> [String] {
    guard !["csv", "tsv"].contains(suffix) else { return lines }
    let sample = Array(lines.prefix(300))
    let sides = sample.compactMap(labelled)
    let pairs = zip(sides, sides.dropFirst()).count { $0.begins("Q") && $1.begins("A") }
    if pairs > 0, pairs * 5 >= sides.count * 2, sides.count * 4 > sample.count(where: { !$0.trimmed.isEmpty }) {
      // A file that is hashcards already may well have a line such as "Answer: 4" inside a card.
      return sample.contains { $0.begins("Q:") } ? lines : lines.map { labelled($0) ?? $0 }
    }
    let blocks = sample.indices.split { sample[$0].trimmed.isEmpty }
    let isMarked: (String) -> Bool = { line in
      ["\t", "::", " - ", " – ", "=", ";", "|", ": "].contains(where: line.includes) || line.begins("#")
    }
    let separated = sample.count { isMarked($0) || ($0.includes(",") && !$0.includes(", ")) }
    guard suffix != "md", blocks.count > 1, blocks.count(where: { $0.count == 2 }) * 10 >= blocks.count * 9,
      separated * 2 < blocks.count
    else { return lines }
    var result = lines
    for block in lines.indices.split(whereSeparator: { lines[$0].trimmed.isEmpty }) {
      for (marker, index) in zip(["Q: ", "A: "], block) { result[index] = marker + MarkdownText.escaped(lines[index]) }
    }
    return result
  }

  /// `Question: …`, `**Q:** …`, `- Q1: …` and the like.
  static func labelled(_ line: String) -> String? {
    guard let (label, text) = line.cut(at: ":"), label.utf8.count < 20,
      let marker = labels[label.lowercased().filter { !"*-. ".contains($0) && !$0.isNumber }]
    else { return nil }
    return "\(marker): " + (label.includes("**") ? text.after("**") ?? text : text).trimmed
  }
}
