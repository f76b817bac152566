import UnicodeText

/// A word as it stands in a language that has spaces.
struct SpacedWord {
  var text: String
  var bytes: Range<Int>
  /// Whether the word's position alone would give it a capital, as at the start of a sentence.
  var isInitial: Bool
  /// Whether punctuation or the end of the sentence follows the word.
  var endsClause: Bool = false
  let lower: String

  init(_ text: String, bytes: Range<Int>, isInitial: Bool) {
    (self.text, self.bytes, self.isInitial, lower) = (text, bytes, isInitial, text.lowercased())
  }

  /// Splits a sentence into words, leaving out any with a digit. An apostrophe or a hyphen between two letters is part
  /// of a word, unless it is in `cuts`.
  static func all(in sentence: String, cuttingAt cuts: String = "") -> [SpacedWord] {
    var (tokens, start, end, offset): ([SpacedWord], Int?, Int, Int) = ([], nil, 0, 0)
    var (isInitial, hasDigit) = (true, false)
    func close() {
      guard let from = start else { return }
      if !hasDigit { tokens.append(SpacedWord(sentence.slice(from..<end), bytes: from..<end, isInitial: isInitial)) }
      (start, isInitial, hasDigit) = (nil, false, false)
    }
    for scalar in sentence.unicodeScalars {
      let next = offset + UTF8.width(scalar)
      if scalar.script != nil || isMark(scalar) {
        (start, end, hasDigit) = (start ?? offset, next, hasDigit || scalar.isDigit)
      } else if start == nil || end < offset || !"'’-".unicodeScalars.contains(scalar)
        || cuts.unicodeScalars.contains(scalar)
      {
        close()
        if !scalar.isSpace, !tokens.isEmpty { tokens[tokens.count - 1].endsClause = true }
        if ".:!?¿¡\"„“«»‚—–-…(".unicodeScalars.contains(scalar) { isInitial = true }
      }
      offset = next
    }
    close()
    if !tokens.isEmpty { tokens[tokens.count - 1].endsClause = true }
    return tokens
  }

  private static func isMark(_ scalar: Unicode.Scalar) -> Bool {
    scalar.value >= 0x300 && [.nonspacingMark, .spacingMark].contains(scalar.properties.generalCategory)
  }
}

extension String {
  var isCapitalised: Bool { unicodeScalars.first?.properties.isUppercase == true }
}

/// Counts how often a text writes each word in lower case, and how often with a capital in mid-sentence.
struct Capitals {
  private var counts: [String: (small: Int, capital: Int)] = [:]

  init(_ sentences: [[SpacedWord]]) {
    for token in sentences.joined() where !token.isInitial || !token.text.isCapitalised {
      if token.text.isCapitalised {
        counts[token.lower, default: (0, 0)].capital += 1
      } else {
        counts[token.text, default: (0, 0)].small += 1
      }
    }
  }

  /// Whether the word would have a capital in the middle of a sentence. Nil if the text does not show that.
  func keepsCapital(_ token: SpacedWord) -> Bool? {
    guard token.text.isCapitalised else { return false }
    guard token.isInitial || token.text.dropFirst().contains(where: \.isUppercase) else { return true }
    return counts[token.lower].map { $0.capital > $0.small }
  }
}
