import Learning
import UnicodeText

/// A text file: prose, as Project Gutenberg and Aozora Bunko keep it too, or a bare list of words.
enum PlainText {
  /// The widest line, in cells, that is expected in a text whose paragraphs were wrapped to fit.
  private static let widestWrapped: Int = 100

  static func read(_ text: String, path: String) -> SourceText {
    let lines = withoutRuby(body(of: text.lines).joined(separator: "\n")).lines.map(\.trimmed)
    if let words = list(in: lines) { return SourceText(path: path, picks: words.map { SourceText.Pick($0) }) }
    let widths = lines.prefix(2000).filter { !$0.isEmpty }.map(\.cellWidth)
    let ended = lines.prefix(2000).count(where: Sentences.endsSentence)
    let isWrapped =
      widths.count { $0 > widestWrapped } * 20 <= widths.count && ended * 2 < widths.count
      && widths.count { $0 > 50 } * 2 > widths.count
    let paragraphs = isWrapped ? lines.split(whereSeparator: \.isEmpty).map { Sentences.joining(Array($0)) } : lines
    return SourceText(path: path, sentences: paragraphs.flatMap { Sentences.split($0.substituting("_", "")) })
  }

  /// Returns the lines without the licence and the notes that Project Gutenberg and Aozora Bunko put round a book.
  static func body(of lines: [String]) -> [String] {
    var body = lines[...]
    func isMark(_ line: String, _ word: String) -> Bool {
      line.begins("***") && line.includes(word) && line.includes("GUTENBERG")
    }
    if let start = body.firstIndex(where: { isMark($0, "START OF") }) { body = body[(start + 1)...] }
    if let end = body.firstIndex(where: {
      isMark($0, "END OF") || $0.begins("底本：") || $0.begins("End of the Project Gutenberg")
        || $0.begins("End of Project Gutenberg")
    }) {
      body = body[..<end]
    }
    let rules = body.prefix(60).indices.filter { body[$0].begins("----------") }
    if rules.count >= 2, body[rules[0]..<rules[1]].contains(where: { $0.includes("記号について") }) {
      body = body[(rules[1] + 1)...]
    }
    return Array(body)
  }

  /// Removes Aozora's ruby and notes, as in `｜親譲《おやゆず》り［＃note］`. Chinese titles have the same brackets, and stay
  /// because they are not in kana.
  private static func withoutRuby(_ text: String) -> String {
    guard text.includes("《") || text.includes("［＃") else { return text }
    return text.removingEnclosed("［＃", "］") { _ in true }.removingEnclosed("《", "》", where: \.isKana).substituting(
      "｜", "")
  }

  /// Returns the words of a word list, or nil unless nearly every line, or every item between commas, is a word or two.
  /// Bullets and numbers may lead them.
  private static func list(in lines: [String]) -> [String]? {
    func isWord(_ item: String) -> Bool {
      item.utf8.count < 100 && item.words.count <= 3 && !Sentences.endsSentence(item)
        && (item.script?.isJapanese != true || item.count <= 8)
    }
    var items: [String] = []
    var others = 0
    for line in lines where !line.isEmpty && !line.begins("#") {
      let own = [";", "、", "\t"].reduce(line) { $0.substituting($1, ",") }.pieces(",").map { item in
        String(item.drop { $0.isNumber || " -*•・.)".contains($0) }).keeping { !$0.isControl }.collapsed.nfc
      }
      if own.allSatisfy(isWord) {
        items += own.filter { $0.script != nil }
      } else {
        others += 1
        items.append(line.keeping { !$0.isControl })
      }
      if others > 20, others * 5 > items.count { return nil }
    }
    return !items.isEmpty && others * 5 <= min(items.count, lines.count) ? items : nil
  }
}

extension String {
  /// Removes each short stretch between `opener` and `closer` for which `isGone` is true, along with the two marks.
  func removingEnclosed(_ opener: String, _ closer: String, where isGone: (String) -> Bool) -> String {
    guard includes(opener), case let parts = pieces(opener) else { return self }
    return parts[0]
      + parts.dropFirst().map { part in
        guard let (inside, rest) = part.cut(at: closer), inside.utf8.count < 600, isGone(inside) else {
          return opener + part
        }
        return rest
      }.joined()
  }
}
