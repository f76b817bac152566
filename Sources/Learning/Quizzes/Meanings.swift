import UnicodeText

/// Takes an answer apart into the meanings that it lists, and each into the forms that would do for it.
enum Meanings {
  private static let englishLeads: Set<String> = ["to", "the", "a", "an"]
  private static let articles: Set<String> = [
    "el", "la", "los", "las", "un", "una", "le", "les", "une", "des", "der", "die", "das", "ein", "eine", "il", "lo",
    "gli", "uno", "o", "os", "um", "uma", "de", "het", "een", "en", "ett",
  ]
  /// Words after which a comma goes on with the same sentence.
  private static let openers: Set<String> = ["yes", "no", "well", "oh", "excuse me", "please"]
  private static let brackets: [Character: Character] = ["(": ")", "[": "]", "{": "}", "【": "】"]

  /// The whole answer, and each meaning in it, with and without notes in brackets. All are case-folded.
  static func forms(of answer: String) -> [String] {
    let whole = answer.caseFolded.substituting("’", "'").substituting("‘", "'").substituting("´", "'")
    let bare = withoutNotes(whole)
    let forms = [whole, bare] + listed(in: whole) + listed(in: bare)
    return forms.map(\.trimmed).filter { !$0.isEmpty }
  }

  /// What two answers share if they can mean the same.
  static func keys(of answer: String) -> Set<String> {
    Set(forms(of: answer).map { key(withoutLead($0).rest) })
  }

  /// The text with only what a teacher would mark: no spacing, and no punctuation unless it belongs to a number.
  static func key(_ text: String) -> String {
    let characters = Array(text.hiragana)
    let kept = characters.indices.filter { index in
      let followsDigit = characters[safe: index - 1]?.isNumber == true
      let leadsDigit = characters[safe: index + 1]?.isNumber == true
      switch characters[index] {
      case ".", ":": return leadsDigit
      case ",": return followsDigit && leadsDigit && characters[(index + 1)...].prefix(while: \.isNumber).count != 3
      case "!": return followsDigit && characters.count <= 4
      case "-", "−", "–":
        let joinsWords = characters[safe: index - 2]?.isLetter == true || characters[safe: index + 2]?.isLetter == true
        return leadsDigit || followsDigit || !joinsWords
      case "?", ";", "。", "、", "¿", "¡", "\"", "“", "”", "「", "」", "・", "~", "〜": return false
      default: return !characters[index].isWhitespace
      }
    }
    return String(kept.map { "−–".contains(characters[$0]) ? "-" : characters[$0] }).nonEmpty ?? text
  }

  /// The meaning without a leading "to" or article, and that article if it is one that shows gender.
  static func withoutLead(_ meaning: String) -> (rest: String, article: String?) {
    if let rest = meaning.after("l'")?.nonEmpty { return (rest, "l'") }
    let words = meaning.words
    guard words.count > 1, words[1].first?.isLetter == true else { return (meaning, nil) }
    let rest = words.dropFirst().joined(separator: " ")
    if englishLeads.contains(words[0]) { return (rest, nil) }
    return articles.contains(words[0]) ? (rest, words[0]) : (meaning, nil)
  }

  static func withoutNotes(_ text: String) -> String {
    var (kept, closers): (String, [Character]) = ("", [])
    var previous: Character = " "
    for character in text {
      defer { previous = character }
      // The brackets of f(x) are no note.
      let isCall = previous.isASCII && previous.isLetter && kept.suffix(2).count(where: \.isLetter) == 1
      if let closer = brackets[character], !isCall || !closers.isEmpty {
        closers.append(closer)
      } else if character == closers.last {
        closers.removeLast()
      } else if closers.isEmpty {
        kept.append(character)
      }
    }
    // Nor are those of a sum.
    return closers.isEmpty && !kept.contains(where: "+=*^".contains) ? kept : text
  }

  static func listed(in text: String) -> [String] {
    split(text, at: ";\n|、·").flatMap { part -> [String] in
      let pieces = split(part, at: ",/")
      let endsSentence: (String) -> Bool = { $0.last.map(".?!".contains) == true }
      let isSentence =
        openers.contains(pieces.first ?? "") || pieces.contains { $0.words.count > 4 }
        || (endsSentence(part) && !pieces.allSatisfy(endsSentence))
      let isUnit = part.includes("/") && pieces.contains { $0.count < 2 && $0.isASCII }
      return isSentence || isUnit ? [part] : [part] + pieces
    }
  }

  /// Splits outside brackets and numbers.
  private static func split(_ text: String, at separators: String) -> [String] {
    let characters = Array(text)
    var (pieces, depth): ([String], Int) = ([""], 0)
    for (index, character) in characters.enumerated() {
      if brackets[character] != nil { depth += 1 } else if depth > 0, brackets.values.contains(character) { depth -= 1 }
      let isInNumber = characters[safe: index - 1]?.isNumber == true && characters[safe: index + 1]?.isNumber == true
      if depth == 0, !isInNumber, separators.contains(character) {
        pieces.append("")
      } else {
        pieces[pieces.count - 1].append(character)
      }
    }
    return pieces.map(\.trimmed).filter { !$0.isEmpty }
  }
}
