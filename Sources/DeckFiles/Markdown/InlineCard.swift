import Markup
import UnicodeText

/// Obsidian's card on one line: `question::answer`, or with `:::` one that is asked both ways.
struct InlineCard {
  let question: String
  let answer: String
  let bothWays: Bool
  let shape: Shape
  /// Where the question and the answer stand in the line.
  let sides: [Range<Int>]

  /// What a line with two colons looks like, since not every such line is a card.
  enum Shape: Equatable {
    case plain
    /// A property as Dataview and Logseq write it: `author:: X`.
    case property(isUsual: Bool)
    /// A sentence that names something like `Foo::bar`.
    case sentence
  }

  /// Decides which shapes of line are cards in one file.
  struct Style {
    private let isTagged: Bool
    private let takesUnmarked: Bool
    private let isMostlyCards: Bool
    private let isLikeProperties: Bool

    init(
      of lines: [MarkdownDocument.Line], isTagged: Bool, isNamed: Bool, takesUnmarked: Bool,
      collector: inout CardCollector
    ) {
      let sample = lines.lazy.filter { !$0.isBlank && !$0.isCode && !$0.isHeading && !$0.isTagLine }.prefix(1000)
      let shapes = Array(sample.map { InlineCard($0.text)?.shape })
      let (plain, own) = (shapes.count { $0 == .plain }, shapes.count { $0 == .property(isUsual: false) })
      // A daily note in a folder may be nothing but a few fields.
      let isFew = !isTagged && !isNamed && own < 8
      let isLikeProperties =
        !isFew && own > shapes.count { $0 == .property(isUsual: true) }
        && (own * 2 > shapes.count || (isTagged && own >= plain))
      let isMostlyCards =
        plain > 0
        ? (plain + own) * 2 >= shapes.count
        : shapes.count > 1 && !shapes.contains(nil) && !isFew && (own == 0 || isLikeProperties)
      let hasAny = shapes.contains { $0 != nil }
      self.isLikeProperties = hasAny && collector.layoutFact(.inlineProperties) { isLikeProperties }
      self.isMostlyCards = hasAny && collector.layoutFact(.inlineCards) { isMostlyCards }
      (self.isTagged, self.takesUnmarked) = (isTagged, takesUnmarked)
    }

    func takes(_ card: InlineCard) -> Bool {
      switch card.shape {
      case .plain: takesUnmarked || isTagged || isMostlyCards || !card.couldBeCode
      case .property(let isUsual): isLikeProperties || ((isTagged || isMostlyCards) && !isUsual)
      case .sentence: isMostlyCards
      }
    }
  }

  private static let namespaces: Set<String> = Set(
    "std boost chrono crate self Self super core io fs Eigen cv Qt".words)
  private static let usualProperties: Set<String> = Set(
    """
    alias aliases author authors category collapsed created date due id link links parent public rating related source \
    status tags title topic type up updated url
    """.words)

  /// Parses a one-line card. Fails if the line has no `::` outside code and maths, or if it has a cloze.
  init?(_ line: String) {
    guard line.includes("::") else { return nil }
    let masked = MarkdownSpans.masked(line)
    guard let offset = Self.divider(in: masked), !masked.includes("{{c") else { return nil }
    // A heading may be a deck's name, such as `# Maths::Algebra::Groups`.
    guard !line.begins("#") || masked.pieces("::").count == 2 else { return nil }
    bothWays = masked.offset(of: ":::", from: offset) == offset
    question = Self.withoutLeadingMarks(line.slice(0..<offset))
    answer = Self.withoutTrailingMarks(line.slice(from: offset + (bothWays ? 3 : 2)))
    let (end, start) = (line.trimming(0..<offset).upperBound, offset + (bothWays ? 3 : 2))
    sides = [end - question.utf8.count..<end, start..<start + answer.utf8.count]
    let (before, after) = (line.slice(0..<offset).last ?? " ", line.slice(from: offset + 2).first ?? " ")
    let key = question.substituting("**", "")
    let isKey = key.words.count <= 3 && key.allSatisfy { $0.isASCII && ($0.isLetter || "-_ ".contains($0)) }
    if !bothWays, before != " ", after == " ", isKey {
      shape = .property(isUsual: key.lowercased().words.contains(where: Self.usualProperties.contains))
    } else {
      let isJoined =
        (before == " " || before.isASCII && before.isLetter) && after.isASCII && (after.isLetter || after.isNumber)
      let isSentence =
        isJoined && question.includes(" ") && answer.includes(" ") && answer.last.map(".:".contains) == true
      let isSignature = isKey && key.first?.isLowercase == true && !key.includes(" ") && answer.includes(" -> ")
      shape = isSentence || isSignature ? .sentence : .plain
    }
  }

  /// Whether the colons could be code within a sentence, as in `Foo::Bar` or `'1'::int`.
  private var couldBeCode: Bool {
    let (before, after) = (question.last ?? " ", answer.first ?? " ")
    let isTight =
      before.isASCII && !"?.".contains(before) && after.isASCII && after != " "
      && sides[1].lowerBound - sides[0].upperBound == (bothWays ? 3 : 2)
    return isTight && (question + answer).contains(where: " =\"({".contains)
  }

  /// The first two colons that are neither in a name such as `std::map` nor in a field such as `[rating:: 4]`.
  private static func divider(in line: String) -> Int? {
    let bytes = Array(line.utf8)
    var position = 0
    while let offset = line.offset(of: "::", from: position) {
      let before = bytes[..<offset].suffix(40)
      let start =
        before.lastIndex { !Unicode.Scalar($0).properties.isAlphabetic && $0 != UInt8(ascii: "_") || $0 > 0x7F }.map {
          $0 + 1
        } ?? before.startIndex
      let next = Unicode.Scalar(bytes[safe: offset + 2] ?? 0x20)
      let isAlone = start == 0 && !line.includes(" ") && line.slice(0..<offset) != "std"
      let isName =
        namespaces.contains(line.slice(start..<offset)) && next.isASCII && next.properties.isAlphabetic && !isAlone
      let bracket = before.last { "[]()".utf8.contains($0) }
      let isField =
        bracket.map("[(".utf8.contains) == true
        && bytes[offset...].prefix(200).contains(bracket == UInt8(ascii: "[") ? UInt8(ascii: "]") : UInt8(ascii: ")"))
      let word = bytes[..<offset].suffix(300).reversed().prefix { $0 != 0x20 }
      guard isName || isField || String(decoding: word.reversed(), as: UTF8.self).includes("://") else { return offset }
      position = offset + 2
    }
    return nil
  }

  static func withoutLeadingTag(_ text: String) -> String {
    text.begins("#flashcards") ? text.cut(at: " ")?.after.trimmed ?? text : text
  }

  /// Drops what may start a line: a quotation mark, a bullet, a check box, a tag.
  private static func withoutLeadingMarks(_ side: String) -> String {
    var text = side.trimmed
    text = text.after("> ") ?? text
    text = TypedList.withoutBullet(text) ?? text
    text = text.after("[ ] ") ?? text.after("[x] ") ?? text
    return withoutLeadingTag(text)
  }

  static func isBlockID(_ word: String) -> Bool {
    word.begins("^") && word.count > 4 && word.dropFirst().allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" }
  }

  /// Drops what Obsidian keeps at the end of a line: a tag, a comment, a block's id.
  static func withoutTrailingMarks(_ side: String) -> String {
    var text = side
    for mark in [" #flashcards", " %%"] {
      text = text.cut(at: mark)?.before ?? text
    }
    let words = text.words
    guard words.count > 1, let id = words.last, isBlockID(id) else { return text }
    return String(text.trimmed.dropLast(id.count))
  }
}
