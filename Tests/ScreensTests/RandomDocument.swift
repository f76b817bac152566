import Learning

/// A side made of random blocks, as HTML and as Markdown. Each word and each picture is a token of its own.
struct RandomDocument {
  /// The colour behind the first word of an answer, by which it is found in pixels.
  static let answerColor: UInt32 = 0x00FF00

  private(set) var html = ""
  private(set) var markdown = ""
  /// In order. A word is a letter and a number, and a picture `p` and a number.
  private(set) var tokens: [String] = []
  /// The words that a cloze hides.
  private(set) var hidden: [String] = []
  private var random: SeededRandom
  private let letter: String
  private let firstNumber: Int

  /// With `gaps`, so many of its blocks hide a word. An answer's first word is highlighted.
  init(_ letter: String, from number: Int, blocks: Int, gaps: Int = 0, isAnswer: Bool = false, seed: UInt64) {
    (self.letter, firstNumber, random) = (letter, number, SeededRandom(seed: seed))
    if isAnswer { add(line: marked(word()), as: "div") }
    let withGaps = (0..<blocks).shuffled(using: &random).prefix(gaps)
    for place in 0..<blocks { addBlock(hasGap: withGaps.contains(place)) }
    if tokens.isEmpty { add(line: word(), as: "div") }
  }

  /// No two of these are alike, and no text or ground has one.
  static func color(ofPicture token: String) -> UInt32 { 0xF800F8 - UInt32(Int(token.dropFirst()) ?? 0) % 24 * 8 }

  private mutating func word(_ lead: String? = nil) -> String {
    tokens.append("\(lead ?? letter)\(firstNumber + tokens.count)")
    return tokens[tokens.count - 1]
  }

  private func marked(_ word: String) -> String { "<span style='background:#00ff00'>\(word)</span>" }

  private mutating func words(_ most: Int, hasGap: Bool) -> String {
    let count = Int.random(in: 1...most, using: &random)
    let gap = hasGap ? Int.random(in: 0..<count, using: &random) : -1
    return (0..<count).map { place in
      let word = word()
      guard place == gap else {
        return [word, word, word, "<b>\(word)</b>", "<font color='red'>\(word)</font>"].randomElement(using: &random)!
      }
      hidden.append(word)
      return "{{c1::\(hidden.count == 1 ? marked(word) : word)}}"
    }.joined(separator: " ")
  }

  private mutating func add(line: String, as tag: String) {
    html += "<\(tag)>\(line)</\(tag)>"
    markdown += line + "\n\n"
  }

  private mutating func addBlock(hasGap: Bool) {
    switch Int.random(in: 0..<(hasGap ? 4 : 7), using: &random) {
    case 0, 1: add(line: words(40, hasGap: hasGap), as: "p")
    case 2:
      let items = (0..<3).map { words(8, hasGap: hasGap && $0 == 1) }
      html += "<ul>\(items.map { "<li>" + $0 }.joined())</ul>"
      markdown += items.map { "- \($0)\n" }.joined() + "\n"
    case 3:
      let columns = Int.random(in: 2...6, using: &random)
      let rows = (0..<3).map { row in (0..<columns).map { words(1, hasGap: hasGap && row == 2 && $0 == 1) } }
      html += "<table>\(rows.map { "<tr><td>" + $0.joined(separator: "<td>") }.joined())</table>"
      let lines = rows.map { "| \($0.joined(separator: " | ")) |\n" }
      markdown += lines[0] + "|" + String(repeating: "-|", count: columns) + "\n" + lines[1...].joined() + "\n"
    case 4:
      let lines = (0..<4).map { String(repeating: "  ", count: $0 % 2) + "\(word())(\(word()));" }
      html += "<pre>\(lines.joined(separator: "<br>"))</pre>"
      markdown += "```c\n\(lines.joined(separator: "\n"))\n```\n"
    case 5:
      let formula = "\\frac{\\text{\(word())}}{\\text{\(word())}}"
      html += "<div>\\[\(formula)\\]</div>"
      markdown += "$$\(formula)$$\n\n"
    default:
      let (before, picture, after) = (
        Bool.random(using: &random) ? word() : "", word("p"), Bool.random(using: &random) ? word() : ""
      )
      html += "<div>\(before) <img src=\(picture).bmp> \(after)</div>"
      markdown += "\(before) ![](\(picture).bmp) \(after)\n\n"
    }
  }
}
