import Content
import Platform
import UnicodeText

/// The words of a text, commonest first, and how the learner stands with each. Particles and names are not among them.
package struct Vocabulary {
  package enum Standing: Sendable { case unknown, skipped, calledKnown, hasCard }

  /// A word in a sentence.
  package struct Use: Equatable, Sendable {
    package var sentence: Int
    package var bytes: Range<Int>

    package init(sentence: Int, bytes: Range<Int>) { (self.sentence, self.bytes) = (sentence, bytes) }
  }

  package struct Word {
    /// The word in its dictionary form.
    package var text: String
    /// The word's senses, the likeliest first. Empty if no dictionary has the word.
    package var senses: [Sense]
    package var count: Int
    /// The word's occurrences in which it has these senses.
    package var uses: [Use]
    package var standing: Standing = .unknown

    package init(_ text: String, senses: [Sense], count: Int, uses: [Use]) {
      (self.text, self.senses, self.count, self.uses) = (text, senses, count, uses)
    }

    package var isKnown: Bool { standing == .calledKnown || standing == .hasCard }
  }

  package struct Sentence {
    package var text: String
    /// The sentence's words, as indices into `Vocabulary.words`.
    package var words: [Int]

    package init(_ text: String, words: [Int]) { (self.text, self.words) = (text, words) }
  }

  /// The best length of an example, in columns. A shorter sentence shows little of a word's use, and a longer one is
  /// not read.
  private static let fittingLength: ClosedRange<Int> = 18...60
  private static let longestExample: Int = 200

  package let source: SourceText
  package var words: [Word]
  private let sentences: [Sentence]
  private let lengths: [Int]
  private let runningWords: Int

  package init(of source: SourceText, words: [Word], sentences: [Sentence]) {
    (self.source, self.words, self.sentences) = (source, words, sentences)
    lengths = sentences.map { $0.text.unicodeScalars.reduce(0) { $0 + ($1.value < 0x2E80 ? 1 : 2) } }
    runningWords = words.reduce(0) { $0 + $1.count }
  }

  package var knownShare: Double { share(of: words.indices.lazy.filter { words[$0].isKnown }) }

  /// The indices of the words that could be made into cards. A word that the learner has picked needs no dictionary.
  package var unknown: [Int] {
    words.indices.filter { !words[$0].isKnown && (!words[$0].senses.isEmpty || !source.picks.isEmpty) }
  }

  /// How many unknown words are not dealt, since no dictionary has them.
  package var missingCount: Int { words.count { !$0.isKnown } - unknown.count }

  /// Returns what share of the text's running words these words make up.
  package func share(of places: some Sequence<Int>) -> Double {
    Double(places.reduce(0) { $0 + words[$1].count }) / Double(max(1, runningWords))
  }

  /// The word's best sentence as things stand, with the word in bold: a short one whose other words are known.
  package func example(of place: Int) -> StyledText {
    func cost(_ use: Use) -> Int {
      let (length, fitting) = (lengths[use.sentence], Self.fittingLength)
      let others = sentences[use.sentence].words.count { $0 != place && !words[$0].isKnown }
      // One kana shows little of a longer word, and is often no form of it at all.
      let isScrap = use.bytes.count <= 3 && words[place].text.isKana
      return (isScrap ? 40 : 0) + others * 20 + max(0, fitting.lowerBound - length) * 4
        + max(0, length - fitting.upperBound) + length / 8
    }
    guard let use = words[place].uses.map({ (use: $0, cost: cost($0)) }).min(by: { $0.cost < $1.cost })?.use else {
      return StyledText()
    }
    let text = sentences[use.sentence].text
    let room = lengths[use.sentence] <= Self.longestExample ? Int.max : Self.longestExample / (text.hasKana ? 4 : 2)
    var example = StyledText(Self.end(of: text.slice(0..<use.bytes.lowerBound), within: room))
    example.append(text.slice(use.bytes), style: .bold)
    example.append(Self.start(of: text.slice(from: use.bytes.upperBound), within: room))
    return example
  }

  private static func start(of text: String, within count: Int) -> String {
    guard text.count > count, case let kept = text.prefix(count) else { return text }
    return kept[..<(kept.lastIndex(of: " ") ?? kept.endIndex)] + "…"
  }

  private static func end(of text: String, within count: Int) -> String {
    guard text.count > count, case let kept = text.suffix(count) else { return text }
    return "…" + kept[(kept.firstIndex(of: " ") ?? kept.startIndex)...]
  }
}
