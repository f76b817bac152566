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
    let closers: String = "?;。、¿¡\"“”「」・~〜؟،।"
    let kept = characters.indices.filter { index in
      let followsDigit = characters[safe: index - 1]?.isNumber == true
      let leadsDigit = characters[safe: index + 1]?.isNumber == true
      switch characters[index] {
      case ".", ":": return leadsDigit
      case ",": return followsDigit && leadsDigit && characters[(index + 1)...].prefix(while: \.isNumber).count != 3
      case "!": return (followsDigit && characters.count <= 4) || characters[safe: index + 1] == "="
      case "-", "−", "–":
        // A hyphen after or before a word is only spacing. Anywhere else it is a sign.
        let followsWord = index >= 2 && characters[index - 2..<index].allSatisfy(\.isLetter)
        let leadsWord = characters[(index + 1)...].prefix(2).count(where: \.isLetter) == 2
        return !followsWord && !(leadsWord && (index == 0 || characters[index - 1].isLetter))
      case " ": return followsDigit && leadsDigit && characters.contains("/")
      default: return !characters[index].isWhitespace && !closers.contains(characters[index])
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
    for (index, character) in zip(text.indices, text) {
      // The brackets of log(2), Ca(OH)2 and iron (II) are no note, but those of eye(s) are.
      let inside = text[index...].dropFirst().prefix(12).prefix { $0 != ")" }
      let isAttached =
        kept.last.map { $0.isASCII && ($0.isLetter || $0.isNumber) } == true && !["s", "es"].contains(inside)
      let isNumeral = inside.allSatisfy { $0.isNumber || "ivx".contains($0) }
      if let closer = brackets[character], !(isAttached || isNumeral) || !closers.isEmpty {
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
      let isFigure = pieces.contains { $0.contains(where: \.isNumber) && ($0.includes(" ") || $0.includes("=")) }
      return isSentence || isUnit || isFigure ? [part] : [part] + pieces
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
