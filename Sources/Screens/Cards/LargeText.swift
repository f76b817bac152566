import Content
import Learning
import UnicodeText

/// A short question in lines of block characters, each of which takes twice as many columns as rows.
struct LargeText: Equatable {
  private static let longest: Int = 32
  private static let mostLines: Int = 3
  private static let mostRows: Int = 22
  /// The characters that must not start a line.
  private static let nonStartingCharacters: String = "、。！？!?,.…ー〜・」』）)ゃゅょっャュョッァィゥェォ"

  let lines: [String]
  let rows: Int

  /// Returns the question's text if it is a few characters of a script that is hard to read at the size of a cell.
  static func headword(of challenge: Challenge) -> String? {
    let question = challenge.asked
    guard question.text.utf8.count < 400, !question.has(.cloze),
      question.inlays.allSatisfy({ $0.kind == .ruby || $0.isTag || $0.media?.kind == .sound }),
      !question.runs.contains(where: \.style.isColored)
    else { return nil }
    let text = question.text(without: [.ornament, .furigana]).trimmed.nfc
    let isSquare = text.script.map { $0.isJapanese || $0 == .hangul } == true
    let isOneKind = text.unicodeScalars.allSatisfy { $0.cellWidth == 2 || ($0.cellWidth == 1 && $0.script != .latin) }
    return isSquare && isOneKind && text.cellWidth <= longest ? text : nil
  }

  /// Lays the text out as large as fits. Fails if that is too small to read.
  init?(_ text: String, width: Int, height: Int) {
    let ways = (1...Self.mostLines).map { count in
      let lines = Self.split(text, into: count)
      return (lines: lines, rows: min(Self.mostRows, height / lines.count, width / (lines.map(\.cellWidth).max() ?? 1)))
    }
    // An extra line is worth it only if the characters gain more than one row of height.
    guard let best = ways.max(by: { $0.rows - $0.lines.count < $1.rows - $1.lines.count }) else { return nil }
    let readable = [best] + ways
    guard let chosen = readable.first(where: { $0.rows >= Self.rows(for: text).least }) else { return nil }
    (lines, rows) = chosen
  }

  /// Returns two heights for the text's characters: below `least` they cannot be read, and below `clear` strokes merge.
  static func rows(for text: String) -> (least: Int, clear: Int) { text.has(.han) ? (6, 7) : (5, 5) }

  var width: Int { (lines.map(\.cellWidth).max() ?? 0) * rows }

  private static func split(_ text: String, into count: Int) -> [String] {
    let share = (text.cellWidth + count - 1) / count
    var lines = [""]
    for character in text {
      let isFull = lines[lines.count - 1].cellWidth >= share && lines.count < count
      if isFull, !nonStartingCharacters.contains(character) { lines.append("") }
      lines[lines.count - 1].append(character)
    }
    return lines.compactMap(\.trimmed.nonEmpty)
  }
}
