import JSONCoding
import Learning
import Platform
import UnicodeText

/// One of the answers that a question offers, as it is written.
struct Choice {
  private static let ticks: [String] = ["✅", "✔️", "✔", "✓", "(correct)", "(Correct)", "[correct]"]
  private static let textKeys: [String] = "text answer option choice content value title body label name".words

  /// A small letter or a digit.
  var label: Character?
  var text: String
  /// Whether the source marks this choice as right.
  var isRight: Bool = false

  /// Parses a line such as `A. fox`, `(b) owl`, `- [x] bee` or `*C) wren`. Fails if it has neither a label nor a box.
  init?(line: String) {
    guard line.utf8.count < 2000 else { return nil }
    var rest = line.trimmed
    rest = ["- ", "* ", "+ "].lazy.compactMap(rest.after).first?.trimmed ?? rest
    let box = ["[ ]", "[x]", "[X]"].first(where: rest.begins)
    rest = rest.slice(from: box?.utf8.count ?? 0).trimmed
    let stars = rest.prefix { $0 == "*" }.count
    let start = rest.dropFirst(stars).drop { $0 == "(" || $0 == "（" }
    let end = start.dropFirst().drop { $0 == "*" || $0 == " " }
    isRight = box.map { $0 != "[ ]" } ?? false
    if let first = start.first?.lowercased().first, "abcdefgh123456".contains(first), let mark = end.first,
      "）．、".contains(mark)
        || (".):".contains(mark) && (mark == ")" || end.dropFirst().first.map(" *\t".contains) != false))
    {
      let tail = end.dropFirst()
      let isWhollyBold = stars == 2 && !start.prefix(4).contains("*")
      (label, text) = (
        first, isWhollyBold ? "**" + String(tail).trimmed : String(stars == 2 ? tail.drop { $0 == "*" } : tail).trimmed
      )
      if stars == 1, !text.ends("*") { isRight = true }
    } else {
      guard box != nil else { return nil }
      text = rest
    }
    guard let tick = Self.ticks.first(where: { text.ends($0) || text.begins($0) }) else { return }
    (text, isRight) = (text.substituting(tick, "").trimmed, true)
  }

  init(label: Character? = nil, _ text: String, isRight: Bool = false) {
    (self.label, self.text, self.isRight) = (label, text, isRight)
  }

  /// Returns the choices in a JSON list of texts or of records, or in a map whose keys are their labels or texts.
  static func list(in value: JSON) -> [Choice] {
    func choice(_ value: JSON, key: String?) -> Choice {
      if case .bool(let isRight) = value, let key { return Choice(key, isRight: isRight) }
      let members = value.members.map { (key: $0.key.lowercased(), value: $0.value) }
      let text = textKeys.lazy.compactMap { name in members.first { $0.key.includes(name) && !isMark($0.key) } }.first
      let isRight = members.contains { key, value in
        let isSet = ["true", "1", "yes", "100"].contains(JSONDeck.cell(value).lowercased())
        return isMark(key)
          && isSet
            != (key.begins("incorrect") || key.includes("_incorrect") || key.begins("isincorrect")
              || key.includes("wrong"))
      }
      let label =
        key
        ?? members.first { ["id", "key", "label", "letter"].contains($0.key) && $0.key != text?.key }.map {
          JSONDeck.cell($0.value)
        }
      return Choice(label: label.flatMap(ChoiceColumns.label), JSONDeck.cell(text?.value ?? value), isRight: isRight)
    }
    return value.elements.map { choice($0, key: nil) } + value.members.map { choice($0.value, key: $0.key) }
  }

  /// Returns the choices in one cell. The separator `A)` stands for labels, and `[` for a list as JSON and Python print
  /// it.
  static func list(in cell: String, dividedBy separator: String) -> [Choice] {
    switch separator {
    case "[": return cell.begins("[") ? (try? YAMLTree.root(of: cell, file: "")).map { list(in: $0.value) } ?? [] : []
    case "A)": return labelled(in: cell).choices
    default: return cell.pieces(separator).map { Choice($0.trimmed) }.filter { !$0.text.isEmpty }
    }
  }

  /// Splits a text into its stem and the labelled choices that end it, whether or not they have lines of their own.
  static func labelled(in text: String) -> (stem: String, choices: [Choice]) {
    for form in ["\nA. ", "\nA) ", "\na. ", "\na) ", "(A)", "(a)", " A) ", " a) ", " A. ", " a ) ", " A: "] {
      let searched: String = form.prefix(while: \.isWhitespace) + text
      let (lead, capital) = (searched.utf8.count - text.utf8.count, form.includes("A"))
      var marks: [Range<Int>] = []
      for letter in capital ? "ABCDEFGH" : "abcdefgh" {
        let mark = form.substituting(capital ? "A" : "a", String(letter))
        guard let start = searched.offset(of: mark, from: marks.last?.upperBound ?? 0) else { break }
        marks.append(start..<start + mark.utf8.count)
      }
      guard marks.count > 1 else { continue }
      let ends = marks.dropFirst().map(\.lowerBound) + [searched.utf8.count]
      let choices = zip(marks, ends).map { searched.slice($0.upperBound..<$1).trimmed }
      return (
        text.slice(0..<max(0, marks[0].lowerBound - lead)).trimmed,
        choices.map { Choice(String($0.dropLast($0.ends(",") || $0.ends(";") ? 1 : 0)).trimmed) }
      )
    }
    return (text, [])
  }

  private static func isMark(_ key: String) -> Bool {
    ["correct", "right", "wrong", "true", "fraction", "isanswer", "is_answer"].contains(where: key.includes)
  }
}
