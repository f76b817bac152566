import Platform
import UnicodeText

/// The forms that would do for an answer, and what counts when two of them are compared.
enum Meanings {
  static let englishLeads: Set<String> = ["to", "the", "a", "an"]
  static let articles: Set<String> = [
    "el", "la", "los", "las", "un", "una", "le", "les", "une", "des", "der", "die", "das", "ein", "eine", "il", "lo",
    "gli", "uno", "o", "os", "um", "uma", "de", "het", "een", "en", "ett",
  ]
  /// The articles that are the same for every gender.
  private static let genderless: Set<String> = ["l'", "les", "des", "een"]
  static let brackets: [Character: Character] = ["(": ")", "（": "）", "[": "]", "{": "}", "【": "】"]
  /// The most words that one meaning has. A longer piece of an answer is a clause.
  static let mostWordsInMeaning: Int = 4
  private static let ignoredPunctuation: String = "?;。、¿¡\"“”「」・~〜؟،।"

  /// The whole answer, and each meaning in it, with and without notes in brackets. All are folded.
  static func forms(of answer: String) -> [String] {
    forms(of: answer) { _ in true }
  }

  /// Returns keys that two answers share if they can mean the same. Long clauses are left out, since two definitions
  /// can share one and still differ.
  static func keys(of answer: String) -> Set<String> {
    let forms = forms(of: answer) { $0.words.count <= mostWordsInMeaning }
    return Set(forms.map { key(withoutLead($0).rest) })
  }

  /// Returns the text with only what counts in an answer: no spacing, and no punctuation unless it belongs to a number.
  static func key(_ text: String) -> String {
    let characters = Array(text.hiragana)
    let kept = characters.indices.filter { isSignificant(at: $0, in: characters) }.map { characters[$0] }
    return String(kept.map { "−–".contains($0) ? "-" : $0 }).nonEmpty ?? text
  }

  /// Returns the text without differences of case, width or apostrophe, or between a ligature and its letters.
  static func folded(_ text: String) -> String {
    let lower = text.caseFolded
    guard !lower.isASCII else { return lower }
    // The Turkish İ folds to an i with a second dot.
    return lower.withPlainApostrophes.substituting("´", "'").substituting("i\u{307}", "i").substituting("œ", "oe")
  }

  /// The meaning without a leading "to" or article, and that article unless it is English.
  static func withoutLead(_ meaning: String) -> (rest: String, article: String?) {
    if let rest = meaning.after("l'")?.nonEmpty { return (rest, "l'") }
    let words = meaning.words
    guard words.count > 1, words[1].first?.isLetter == true else { return (meaning, nil) }
    let rest = words.dropFirst().joined(separator: " ")
    if englishLeads.contains(words[0]) { return (rest, nil) }
    return articles.contains(words[0]) ? (rest, words[0]) : (meaning, nil)
  }

  static func showsGender(_ article: String) -> Bool { !genderless.contains(article) }

  /// The text without what stands in brackets, unless they are left open or belong to a sum.
  static func withoutNotes(_ text: String) -> String {
    var kept = ""
    var closers: [Character] = []
    for (index, character) in zip(text.indices, text) {
      if let closer = brackets[character], !closers.isEmpty || opensNote(text[index...], after: kept.last) {
        closers.append(closer)
      } else if character == closers.last {
        closers.removeLast()
      } else if closers.isEmpty {
        kept.append(character)
      }
    }
    let isSum = kept.contains(where: "+=*^".contains)
    return closers.isEmpty && !isSum ? kept : text
  }

  private static func forms(of answer: String, keeping isKept: (String) -> Bool) -> [String] {
    let forms = Alternatives.spellings(of: answer).flatMap { whole in
      let bare = withoutNotes(whole)
      return [whole, bare] + (Alternatives.listed(in: whole) + Alternatives.listed(in: bare)).filter(isKept)
    }
    // In Turkish, the small letter of I is ı.
    let turkish = forms.filter { $0.includes("I") }.map { $0.substituting("I", "ı") }
    return (forms + turkish).map { folded($0).trimmed }.filter { !$0.isEmpty }
  }

  private static func isSignificant(at index: Int, in characters: [Character]) -> Bool {
    let next = characters[safe: index + 1]
    let followsDigit = characters[safe: index - 1]?.isNumber == true
    let leadsDigit = next?.isNumber == true
    switch characters[index] {
    case ".", ":":
      return leadsDigit
    case ",":
      // Before three digits it only groups thousands.
      return followsDigit && leadsDigit && characters[(index + 1)...].prefix(while: \.isNumber).count != 3
    case "!":
      let isFactorial = followsDigit && characters.count <= 4
      return isFactorial || next == "="
    case "-", "−", "–":
      return isSign(at: index, in: characters)
    case " ":
      // 1 1/2 is not 11/2.
      return followsDigit && leadsDigit && characters.contains("/")
    case let character:
      return !character.isWhitespace && !ignoredPunctuation.contains(character)
    }
  }

  /// Whether a hyphen is a sign, such as a minus. One after or before a word is only spacing.
  private static func isSign(at index: Int, in characters: [Character]) -> Bool {
    let followsWord = index >= 2 && characters[index - 2..<index].allSatisfy(\.isLetter)
    let leadsWord = characters[(index + 1)...].prefix(2).count(where: \.isLetter) == 2
    let isFirstOrAfterLetter = index == 0 || characters[index - 1].isLetter
    let isSpacing = followsWord || (leadsWord && isFirstOrAfterLetter)
    return !isSpacing
  }

  /// Whether a bracket opens a note. The brackets of eye(s) do, but not those of log(2), Ca(OH)2 and iron (II).
  private static func opensNote(_ bracketed: Substring, after previous: Character?) -> Bool {
    let inside = bracketed.dropFirst().prefix(12).prefix { $0 != ")" }
    let isNumeral = inside.allSatisfy { $0.isNumber || "ivxIVX".contains($0) }
    if isNumeral { return false }
    guard let previous, previous.isASCII, previous.isLetter || previous.isNumber else { return true }
    return inside == "s" || inside == "es"
  }

}
