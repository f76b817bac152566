import UnicodeText

/// What the cells of one column look like, from a sample of them.
struct ColumnProfile {
  private static let longestCell: Int = 200
  private static let grammarLabels: [String] =
    "der die das el la le noun verb adjective adverb adj adv n v m f preposition pronoun phrase conj conjunction prep pron interj interjection particle article numeral"
    .words

  /// The column's cell in each sampled row, empty ones included.
  let cells: [String]
  let filled: [String]

  init(_ column: Int, of rows: [TableRow]) {
    cells = rows.map { row in
      let cell = row[column]
      return cell.utf8.count > Self.longestCell ? String(cell.unicodeScalars.prefix(Self.longestCell)) : cell
    }
    filled = cells.filter { !$0.isEmpty }
  }

  /// The fraction of the filled cells of which something is true.
  func share(_ isTrue: (String) -> Bool) -> Double {
    Double(filled.count(where: isTrue)) / Double(max(1, filled.count))
  }

  var isMostlyFilled: Bool { filled.count * 2 > cells.count }
  var isNumeric: Bool { share { $0.allSatisfy { $0.isNumber && $0.isASCII || $0 == "." } } > 0.95 }
  var isKana: Bool { share(\.isKana) > 0.8 }
  var hasHan: Bool { share { $0.has(.han) } > 0.3 }
  var isLatin: Bool { share { $0.script == .latin } > 0.6 }
  var isJapanese: Bool { share { $0.script?.isJapanese == true } > 0.6 }

  /// Whether most cells have phonetic signs that, unlike `ə` or `ŋ`, no language is spelt with.
  var isStressedPhonetic: Bool { share { $0.contains(where: "ˈːɪʊ".contains) } > 0.6 }

  /// Whether the cells are numbers that could be ids. Years, which a history deck asks, count only if consecutive.
  var looksLikeIDs: Bool {
    guard isNumeric else { return false }
    let numbers = filled.compactMap { Int($0) }
    let couldBeYears = numbers.allSatisfy { (500...2100).contains($0) }
    guard couldBeYears else { return true }
    return zip(numbers, numbers.dropFirst()).allSatisfy { previous, next in next == previous + 1 }
  }

  /// Whether the column has one value throughout, or only articles or parts of speech. Such a column is never a side
  /// while another could be.
  var looksLikeLabels: Bool { filled.count > 1 && (Set(filled).count == 1 || isGrammar) }

  var isGrammar: Bool { share { Self.grammarLabels.contains(String($0.lowercased().prefix { $0 != "." })) } > 0.9 }

  /// Whether the cells are labels that repeat, such as `Unit_01` or `noun`.
  var looksLikeTags: Bool {
    let cellsRepeat = filled.count >= 3 && Set(filled).count * 3 <= filled.count + 1
    if cellsRepeat || share({ $0.includes("_") || $0.includes("::") }) > 0.8 { return true }
    let words = filled.flatMap(\.words)
    return words.count > 50 && Set(words).count * 8 < words.count
  }

  /// Whether this is the same words in another spelling, as traditional characters are beside simplified ones.
  func isVariant(of question: ColumnProfile) -> Bool {
    guard hasHan, question.hasHan else { return false }
    return pairs(with: question) { $0.count == $1.count } > 0.9 && share { $0.has(.hiragana) } <= 0.2
  }

  /// How surely this is the question's pronunciation; 0 if it is not.
  func pronunciationScore(for question: ColumnProfile) -> Int {
    if share(Self.isPhonetic) > 0.6 { return 4 }
    if question.isJapanese, isKana { return 4 }
    guard isLatin, !question.isLatin, !question.isNumeric else { return 0 }
    if question.hasHan, share(Pinyin.hasToneMarks) > 0.6 { return 3 }
    if question.hasHan, share({ Pinyin.marked($0.caseFolded) != $0.caseFolded }) > 0.6 { return 2 }
    if question.isJapanese { return share { Kana.hiragana(fromRomaji: $0).isKana } > 0.8 ? 2 : 0 }
    return isTransliteration(of: question) ? 1 : 0
  }

  /// Whether `name` is plainly of another kind than the cells below it.
  func contrast(with name: String) -> (inKind: Bool, inCase: Bool) {
    guard filled.count >= 3, name.script == .latin || name == "#" else { return (false, false) }
    let inKind = share { !$0.has(.latin) } > 0.95
    let inCase = name.first?.isLowercase == true && share { $0.first?.isUppercase == true } > 0.9
    return (inKind, inCase)
  }

  /// Whether a cell is in the International Phonetic Alphabet, by its brackets or its letters.
  private static func isPhonetic(_ cell: String) -> Bool {
    let isBracketed = (cell.begins("/") && cell.ends("/")) || (cell.begins("[") && cell.ends("]"))
    return isBracketed || cell.contains(where: "ˈəɪʊʃŋːɛɔ".contains)
  }

  /// How many Latin letters it takes to spell one character of this column.
  private var lettersPerCharacter: Double {
    if share({ $0.script == .hangul }) > 0.5 { return 2.6 }
    if share({ [.hebrew, .arabic].contains($0.script) }) > 0.5 { return 1.4 }
    return 1.1
  }

  /// Whether most cells have as many words as the question, and the length that spelling it in Latin letters would
  /// take.
  private func isTransliteration(of question: ColumnProfile) -> Bool {
    let expansion = question.lettersPerCharacter
    let alike = pairs(with: question) { spelt, original in
      let ratio = Double(spelt.count) / (Double(original.count) * expansion)
      return spelt.words.count == original.words.count && (0.68...1.45).contains(ratio)
    }
    return alike > 0.8
  }

  /// Of the rows where both columns are filled, the fraction of which something is true.
  private func pairs(with other: ColumnProfile, _ isTrue: (String, String) -> Bool) -> Double {
    let both = zip(cells, other.cells).filter { !$0.isEmpty && !$1.isEmpty }
    return Double(both.count { isTrue($0, $1) }) / Double(max(1, both.count))
  }
}
