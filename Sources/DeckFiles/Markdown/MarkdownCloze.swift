import Content
import Learning
import Markup
import UnicodeText

/// A Markdown note with parts to be hidden.
struct MarkdownCloze {
  /// One hidden part.
  struct Gap {
    /// The gap's range in the source, with its delimiters.
    var bytes: Range<Int>
    var text: String
    var hint: String?
    /// Gaps with the same number are hidden together.
    var number: Int
    /// The numbers of other cards that also ask for this gap (`alsoAsked`), or hide it without asking (`covered`).
    var alsoAsked: Set<Int> = []
    var covered: Set<Int> = []

    func isAsked(by card: Int) -> Bool { number == card || alsoAsked.contains(card) }
    func ankiMark(numbered number: Int) -> String { "{{c\(number)::\(text)\(hint.map { "::" + $0 } ?? "")}}" }
  }

  let source: String
  var gaps: [Gap] = []

  var numbers: [Int] { Set(gaps.flatMap { [$0.number] + $0.alsoAsked }).filter { $0 >= 0 }.sorted() }
  /// The source with nothing hidden.
  var filled: String { rewriting(\.text) }

  /// One challenge for each number.
  func challenges(under heading: String = "", latex: LaTeX = LaTeX()) throws -> [Challenge] {
    guard gaps.count <= InputLimits.clozesInNote else { throw CardFault.tooManyClozes }
    let numbers = numbers
    guard numbers.count * source.utf8.count <= InputLimits.clozeBytes else { throw CardFault.clozesTooLarge }
    return try numbers.map { try challenge(asking: $0, under: heading, latex: latex) }
  }

  private func challenge(asking number: Int, under heading: String, latex: LaTeX) throws -> Challenge {
    let question = rewriting {
      $0.isAsked(by: number) ? String(Marker.blank) : $0.covered.contains(number) ? String(Marker.cover) : $0.text
    }
    let answer = rewriting { $0.isAsked(by: number) ? "\(Marker.clozeStart)\($0.text)\(Marker.clozeEnd)" : $0.text }
    let hints = gaps.filter { $0.isAsked(by: number) }.map(\.hint)
    let hint = hints.first ?? nil
    var challenge = Challenge(
      front: try MarkdownText.render(heading + question, clozeHint: hint, latex: latex),
      back: try MarkdownText.render(answer, latex: latex))
    // A blank shows only the first gap's hint.
    if hints.contains(where: { $0 != nil && $0 != hint }) {
      challenge.details.hint = hints.compactMap { $0 }.joined(separator: ", ")
    }
    challenge.details.expected = challenge.answer.askedText
    return challenge
  }

  /// The source with each gap, and its delimiters, replaced.
  func rewriting(_ rewrite: (Gap) -> String) -> String {
    var text = ""
    var position = 0
    for gap in gaps {
      text += source.slice(position..<gap.bytes.lowerBound)
      text += rewrite(gap)
      position = gap.bytes.upperBound
    }
    return text + source.slice(from: position)
  }
}

extension MarkdownCloze {
  /// Finds gaps whose marks count wherever they stand, in code too. All get the number 0, unless `refine` changes it.
  init(_ source: String, from opener: String, to closer: String, refine: (inout Gap) -> Void) {
    self.init(source: source)
    while let start = source.offset(of: opener, from: gaps.last?.bytes.upperBound ?? 0),
      var end = source.offset(of: closer, from: start + opener.utf8.count)
    {
      // A formula may end in a brace of its own.
      if closer == "}}" { end += source.utf8.dropFirst(end + 2).prefix { $0 == UInt8(ascii: "}") }.count }
      var gap = Gap(
        bytes: start..<end + closer.utf8.count, text: source.slice(start + opener.utf8.count..<end).trimmed, number: 0)
      refine(&gap)
      gaps.append(gap)
    }
  }
}
