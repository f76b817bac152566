import Platform
import UnicodeText

/// Cuts paragraphs into sentences.
enum Sentences {
  /// A sentence of more bytes than this is cut at the next space or `、`, and at twice as many anywhere.
  private static let longest: Int = 1500
  private static let stops: Set<Unicode.Scalar> = Set("。！？｡".unicodeScalars)
  /// Marks that end a sentence only before a space and something that can start one.
  private static let spacedStops: Set<Unicode.Scalar> = Set(".!?…؟।".unicodeScalars)
  private static let closers: Set<Unicode.Scalar> = Set("」』）)\"”“’'»«".unicodeScalars)
  private static let abbreviations: Set<String> = Set(
    "mr mrs ms dr st prof sr sra srta ud vd hr fr nr bzw usw ca vgl mme mlle etc".words)
  private static let pairs: [(Character, Character)] = [("「", "」"), ("『", "』"), ("（", "）"), ("(", ")")]

  static func endsSentence(_ text: String) -> Bool {
    text.unicodeScalars.last { !closers.contains($0) }.map { stops.contains($0) || spacedStops.contains($0) } == true
  }

  /// Joins lines with spaces, but with nothing between two lines of a script that has no spaces.
  static func joining(_ lines: [String]) -> String {
    lines.reduce(into: "") { text, line in
      let isUnspaced = [text.unicodeScalars.last, line.unicodeScalars.first].allSatisfy {
        (0x2E80..<0xAC00).contains($0?.value ?? 0x3000) || $0?.value ?? 0 >= 0xF900
      }
      text += (isUnspaced || text.isEmpty ? "" : " ") + line
    }
  }

  /// Returns a paragraph's sentences, each as one line without control or invisible characters.
  static func split(_ paragraph: String) -> [String] {
    let text = paragraph.withoutEscapes.collapsed.keeping { !$0.isControl && !isInvisible($0) }.nfc
    let scalars = Array(text.unicodeScalars)
    var (sentences, start, offset, place): ([String], Int, Int, Int) = ([], 0, 0, 0)
    while place < scalars.count {
      let scalar = scalars[place]
      let stop = place
      repeat {
        offset += UTF8.width(scalars[place])
        place += 1
      } while place < scalars.count && place - stop < 8 && isEnding(scalar)
        && (isEnding(scalars[place]) || closers.contains(scalars[place]))
      let isEnd =
        stops.contains(scalar) || (scalar == "」" && scalars[safe: place] == "「")
        || (spacedStops.contains(scalar) && startsSentence(at: place, after: stop, in: scalars))
        || offset - start > (scalar == " " || scalar == "、" ? longest : 2 * longest)
      guard isEnd || place == scalars.count else { continue }
      if let sentence = unquoted(text.slice(start..<offset).trimmed).nonEmpty { sentences.append(sentence) }
      start = offset
    }
    return sentences
  }

  private static func isEnding(_ scalar: Unicode.Scalar) -> Bool {
    scalar.value < 0x80
      ? scalar == "." || scalar == "!" || scalar == "?" : stops.contains(scalar) || spacedStops.contains(scalar)
  }

  /// Whether a character is a soft hyphen, a mark of direction or the like.
  private static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0xAD, 0x200B, 0x200E, 0x200F, 0x202A...0x202E, 0x2060...0x2069, 0xFEFF, 0xFFFC: true
    default: false
    }
  }

  private static func startsSentence(at place: Int, after stop: Int, in scalars: [Unicode.Scalar]) -> Bool {
    guard scalars[safe: place] == " ", let next = scalars[safe: place + 1], !next.properties.isLowercase else {
      return false
    }
    guard scalars[stop] == ".", place == stop + 1 else { return true }
    let letters = scalars[max(0, stop - 6)..<stop].reversed().prefix { $0.script != nil }.reversed()
    let word = String(String.UnicodeScalarView(letters))
    return letters.count != 1 && !abbreviations.contains(word.lowercased()) && !(letters.count == 2 && Int(word) != nil)
  }

  /// Returns a sentence without a leading dash, and without quotation marks that enclose all of it or whose partners
  /// are in other sentences.
  private static func unquoted(_ sentence: String) -> String {
    var text = sentence.drop { "—–― ".contains($0) }
    for (opener, closer) in pairs where text.first == opener || text.last == closer {
      let (opened, closed) = (text.count { $0 == opener }, text.count { $0 == closer })
      if text.first == opener, opened > closed || (opened == 1 && text.last == closer) { text = text.dropFirst() }
      if text.last == closer, text.count(where: { $0 == opener }) < closed { text = text.dropLast() }
    }
    func isQuote(_ character: Character?) -> Bool { character.map("\"“”„»«".contains) == true }
    guard isQuote(text.first) || isQuote(text.last), case let count = text.count(where: isQuote) else {
      return String(text)
    }
    if count == 2, isQuote(text.first), isQuote(text.last) { return String(text.dropFirst().dropLast()).trimmed }
    return String(count % 2 == 0 ? text : isQuote(text.first) ? text.dropFirst() : text.dropLast()).trimmed
  }
}
