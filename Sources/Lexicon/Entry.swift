import UnicodeText

/// What a dictionary says of one word.
package struct Entry: Equatable, Sendable {
  /// Parts of speech and usage labels. Imported dictionaries store the raw values.
  package struct Traits: OptionSet, Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let noun: Traits = Traits(rawValue: 1)
    package static let verb: Traits = Traits(rawValue: 1 << 1)
    package static let adjective: Traits = Traits(rawValue: 1 << 2)
    package static let adverb: Traits = Traits(rawValue: 1 << 3)
    /// An expression, an interjection or a conjunction.
    package static let phrase: Traits = Traits(rawValue: 1 << 4)
    /// A suffix, or a Japanese counter.
    package static let suffix: Traits = Traits(rawValue: 1 << 5)
    package static let prefix: Traits = Traits(rawValue: 1 << 6)
    package static let name: Traits = Traits(rawValue: 1 << 7)
    /// A Japanese verb that drops its る.
    package static let ichidan: Traits = Traits(rawValue: 1 << 8)
    package static let usuallyKana: Traits = Traits(rawValue: 1 << 9)
    package static let rare: Traits = Traits(rawValue: 1 << 10)
    package static let reflexive: Traits = Traits(rawValue: 1 << 11)

    static let partsOfSpeech: Traits = [.noun, .verb, .adjective, .adverb, .phrase, .suffix, .prefix]
  }

  package struct Meaning: Equatable, Sendable {
    package var text: String
    package var traits: Traits

    package init(_ text: String, _ traits: Traits = []) { (self.text, self.traits) = (text, traits) }
  }

  /// The weight of a word that its dictionary marks as common. Other words weigh nearer 0.
  static let common: Int = 100

  package var word: String
  package var reading: String?
  package var meanings: [Meaning]
  package var weight: Int = 0
  /// The index of this entry's dictionary among the dictionaries being searched.
  var source: Int = 0

  package init(_ word: String, reading: String? = nil, meanings: [Meaning], weight: Int = 0) {
    (self.word, self.reading, self.meanings, self.weight) = (word, reading, meanings, weight)
  }

  var traits: Traits { meanings.reduce([]) { $0.union($1.traits) } }

  /// Returns the lookup key of a word. Imported dictionaries store these keys, so the result must never change.
  package static func key(of word: String) -> String {
    let folded = word.caseFolded.hiragana.withPlainApostrophes
    guard !folded.allScalars({ $0 != 0x301 && $0 != 0x451 }) else { return folded }
    // Russian dictionaries mark the stress and write ё, and texts do neither.
    return folded.keeping { $0.value != 0x301 }.substituting("ё", "е")
  }
}

/// Receives the entries and word forms that a dictionary's reader finds.
package protocol EntrySink {
  func add(_ entry: Entry) throws
  /// Records that `form` is an inflection or another spelling of `word`.
  func add(form: String, of word: String) throws
  func report(progress: Double) throws
}

/// A dictionary's name, language and credits.
package struct DictionaryInfo: Equatable, Sendable {
  package var name: String
  /// The language code of the headwords, or empty if unknown.
  package var language: String
  package var credit: String

  package init(name: String, language: String = "", credit: String = "") {
    (self.name, self.language, self.credit) = (name, language, credit)
  }
}
