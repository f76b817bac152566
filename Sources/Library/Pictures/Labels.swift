import Content
import Learning
import Platform
import UnicodeText

/// Joins the words of tesseract's table into labels.
package enum Labels {
  /// A word, a line or a label, with its bounds in pixels.
  private struct Piece {
    var left: Double
    var top: Double
    var right: Double
    var bottom: Double
    var text: String
    /// Tesseract's confidence in the least sure word, up to 100.
    var confidence: Double
    var lineHeight: Double

    var endsMidPhrase: Bool { [" of", " the", " and", " for", " to", ",", "-"].contains(where: text.ends) }

    mutating func append(_ other: Piece) {
      (left, top, right, bottom) = (
        min(left, other.left), min(top, other.top), max(right, other.right), max(bottom, other.bottom)
      )
      text += (text.ends("-") ? "" : " ") + other.text
      (confidence, lineHeight) = (min(confidence, other.confidence), max(lineHeight, other.lineHeight))
    }
  }

  /// The least confidence for a short word to be masked at all, and for a label's spelling to be trusted.
  private static let confidences: (word: Double, text: Double) = (45, 80)

  /// Returns the labels in tesseract's table, from the top down. A label whose spelling is doubtful has no text.
  package static func found(in table: String) -> [(box: MaskSheet.Box, text: String)] {
    let rows = table.lines.map { $0.pieces("\t") }.filter { $0.count >= 11 }.map { cells in
      (
        level: cells[0], numbers: cells[6...10].compactMap { Double($0) }.filter(\.isFinite),
        text: cells[safe: 11]?.trimmed ?? ""
      )
    }.filter { $0.numbers.count == 5 }
    guard let page = rows.first(where: { $0.level == "1" })?.numbers, page[2] > 0, page[3] > 0 else { return [] }
    let words = rows.filter { $0.level == "5" && $0.text.contains { $0.isLetter || $0.isNumber } }.prefix(5000).map {
      _, numbers, text in
      Piece(
        left: numbers[0], top: numbers[1], right: numbers[0] + numbers[2], bottom: numbers[1] + numbers[3],
        text: text.keeping { !$0.isControl && !"—_|~=".unicodeScalars.contains($0) }, confidence: numbers[4],
        lineHeight: numbers[3])
    }
    let lines = joining(
      words.filter { $0.confidence >= confidences.word || $0.text.count(where: \.isLetter) > 4 }.sorted {
        $0.left < $1.left
      }
    ) { line, word in
      let height = max(line.lineHeight, word.lineHeight)
      return word.left - line.right < height * 0.9 && word.left > line.right - height
        && min(line.bottom, word.bottom) - max(line.top, word.top) > min(line.lineHeight, word.lineHeight) / 2
    }
    // A line that starts with a capital starts a label, unless the one above cannot end there.
    let labels = joining(
      lines.filter { $0.text.count(where: \.isLetter) > 2 || $0.confidence > 90 && $0.text.count > 1 }.sorted {
        $0.top < $1.top
      }
    ) { label, line in
      (line.text.first?.isUppercase == false || label.endsMidPhrase)
        && line.top - label.bottom < max(label.lineHeight, line.lineHeight) * 0.8
        && line.left < label.right && label.left < line.right
    }
    return labels.prefix(InputLimits.clozesInNote).map { label in
      let margin = label.lineHeight / 5
      let corners = [(label.left - margin, label.top - margin), (label.right + margin, label.bottom + margin)].map {
        Mask.Point(x: ($0 / page[2]).clamped(to: 0...1), y: ($1 / page[3]).clamped(to: 0...1))
      }
      return (MaskSheet.Box(round: corners), label.confidence >= confidences.text ? label.text.collapsed : "")
    }
  }

  private static func joining(_ pieces: [Piece], where follows: (Piece, Piece) -> Bool) -> [Piece] {
    pieces.reduce(into: []) { joined, piece in
      if let place = joined.lastIndex(where: { follows($0, piece) }) {
        joined[place].append(piece)
      } else {
        joined.append(piece)
      }
    }
  }
}
