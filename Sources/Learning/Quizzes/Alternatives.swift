import Platform
import UnicodeText

/// Finds where an answer offers a choice: meanings in a list, words round a slash, and letters in brackets. It needs
/// the answer as it was written, since capitals tell a sentence or an abbreviation from a list.
enum Alternatives {
  /// Words after which a comma goes on with the same sentence.
  private static let openers: Set<String> = ["yes", "no", "well", "oh", "excuse me", "please"]
  /// Words that make the pieces of a list into one thing.
  private static let conjunctions: Set<String> = Set("and & und et y e och og i и".words)
  /// Words that start a clause, which is no answer without the rest.
  private static let clauseLeads: Set<String> = Set(
    """
    if when because although though while unless whenever but so then which who wenn weil als dass aber sondern si cuando
    porque pero quand parce mais se quando ma если когда но
    """.words)
  private static let clauseEndings: [String] = "たら だら なら けど から ので のに".words
  /// Words that need the rest of their phrase, and so stand only for the word on the other side of a slash.
  private static let smallWords: Set<String> = Meanings.articles.union(Meanings.englishLeads).union(
    """
    my your his her its our their one's i you he she it we they me him us them this that sb sth someone somebody something
    in on at of for from with by about is are am er sie es él ella elle lui lei
    """.words)
  private static let functions: Set<String> = Set("sin cos tan cot sec log exp sqrt abs max min len det".words)
  private static let mostSpellings: Int = 16

  /// Returns the answer itself, and its spellings with and without the letters that it marks as optional, as in
  /// colo(u)r.
  static func spellings(of answer: String) -> [String] { [answer] + withOptionalLetters(answer) }

  /// The parts of an answer, and the meanings of each part that is a list itself.
  static func listed(in text: String) -> [String] {
    split(text, at: ";；\n|·").flatMap { isJapaneseSentence($0) ? [$0] : split($0, at: "、") }.flatMap {
      part -> [String] in
      let pieces = split(part, at: ",，")
      return ([part] + (pieces.count > 1 && isList(part, of: pieces) ? pieces : [])).flatMap {
        [$0] + slashAlternatives(in: $0)
      }
    }
  }

  private static func withOptionalLetters(_ text: String) -> [String] {
    guard text.includes("(") else { return [] }
    return combinations(
      text.words.map { word in
        guard let (head, rest) = word.cut(at: "("), let (letters, tail) = rest.cut(at: ")"),
          (1...4).contains(letters.count), letters.allSatisfy(\.isLowercase),
          (head + tail).count(where: \.isLetter) >= 3,
          tail.first?.isLetter == true
            || !(functions.contains(head.lowercased()) || ["x", "y", "z", "t"].contains(letters))
        else { return [word] }
        return [head + tail, head + letters + tail]
      })
  }

  /// Returns the alternatives that slashes offer. `my/your` is a choice of one word, and `ice cream/gelato` of the
  /// whole.
  private static func slashAlternatives(in text: String) -> [String] {
    guard text.includes("/") || text.includes("／") else { return [] }
    let pieces = split(text, at: "/／")
    guard pieces.count > 1, !pieces.contains(where: isFigure) else { return [] }
    if text.includes(" / ") { return isSentence(text, of: pieces) ? [] : pieces }
    let words = text.words.map(choices(inWord:))
    let sides = zip(pieces, pieces.dropFirst()).flatMap { [$0.words.last ?? "", $1.words.first ?? ""] }
    let hasParallelPieces = pieces.allSatisfy { $0.words.count > 1 && $0.words[0] == pieces[0].words[0] }
    guard !hasParallelPieces else { return pieces }
    guard words.contains(where: { $0.count > 1 }) else { return [] }
    let isOfWords = words.count == 1 || sides.allSatisfy { smallWords.contains($0.lowercased()) }
    return combinations(words) + (isOfWords || isSentence(text, of: pieces) ? [] : pieces)
  }

  /// Returns the choices that a slash offers in one word. A unit such as km/h or a name such as TCP/IP stays whole, and
  /// an ending, as in amigo/a, gives both forms.
  private static func choices(inWord word: String) -> [String] {
    let pieces = split(word, at: "/／")
    if pieces.count == 2, pieces[0].count >= 4, ["a", "as", "e", "in"].contains(pieces[1]) {
      let stem = pieces[0].ends("o") ? 1 : pieces[0].ends("os") ? 2 : 0
      return [pieces[0], pieces[0].dropLast(stem) + pieces[1]]
    }
    guard !pieces.allSatisfy({ $0.count == 1 && $0.first?.isUppercase == true }) else { return [word] }
    guard !pieces.allSatisfy({ smallWords.contains($0.lowercased()) }) else { return pieces.isEmpty ? [word] : pieces }
    let isUnit = pieces.contains { $0.count < 2 && $0.isASCII } || pieces.allSatisfy { $0.count <= 2 && $0.isASCII }
    let isName = pieces.contains { $0.dropFirst().contains(where: \.isUppercase) }
    return isUnit || isName || word.begins("/") || word.includes("//") ? [word] : pieces
  }

  /// Returns the phrases made by taking one word from each place, up to `mostSpellings` of them.
  private static func combinations(_ places: [[String]]) -> [String] {
    places.reduce([""]) { starts, words in
      Array(starts.flatMap { start in words.map { start.isEmpty ? $0 : "\(start) \($0)" } }.prefix(mostSpellings))
    }
  }

  private static func isFigure(_ piece: String) -> Bool {
    piece.contains(where: \.isNumber) && (piece.includes(" ") || piece.includes("="))
  }

  /// Whether the text's commas separate meanings. Commas also stand in sentences, in figures, and between the items of
  /// one set.
  private static func isList(_ text: String, of pieces: [String]) -> Bool {
    let phrases = pieces.map { $0.lowercased().words }.filter { $0.count > 1 }
    let last = pieces[pieces.count - 1].words
    // `last` keeps its case, so that the English "I" is not taken for the conjunction "i".
    let isSet = last.dropLast().contains(where: conjunctions.contains)
    let hasClause =
      phrases.contains { $0.count > 2 && clauseLeads.contains($0[0]) }
      || phrases.count == pieces.count && clauseLeads.contains(phrases[0][0])
    return !isSet && !hasClause && !pieces.contains(where: isFigure) && !isSentence(text, of: pieces)
  }

  private static func isJapaneseSentence(_ text: String) -> Bool {
    guard text.includes("、") else { return false }
    return text.ends("。")
      || text.pieces("、").dropLast().contains { piece in
        piece.count >= 4
          && (clauseEndings.contains(where: piece.ends)
            || (piece.has(.han) && piece.last.map("てでばがはとし".contains) == true))
      }
  }

  private static func isSentence(_ text: String, of pieces: [String]) -> Bool {
    func hasStop(_ text: String) -> Bool { text.last.map(".?!".contains) == true }
    if openers.contains(pieces[0].lowercased())
      || pieces.contains(where: { $0.words.count > Meanings.mostWordsInMeaning })
    {
      return true
    }
    return hasStop(text) && !pieces.allSatisfy(hasStop)
  }

  /// Splits the text at the separators, except inside brackets and numbers.
  private static func split(_ text: String, at separators: String) -> [String] {
    let characters = Array(text)
    var pieces = [""]
    var depth = 0
    for (index, character) in characters.enumerated() {
      if Meanings.brackets[character] != nil {
        depth += 1
      } else if depth > 0, Meanings.brackets.values.contains(character) {
        depth -= 1
      }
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
