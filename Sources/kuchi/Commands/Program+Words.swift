import JSONCoding
import Learning
import Library
import Platform
import Screens
import Terminal
import UnicodeText

/// The commands that look words up, and mine a text for them.
extension Program {
  func lookUp(_ call: Invocation) throws -> Int32 {
    let (words, word) = (try openLibraryQuickly().words, call.operands.joined(separator: " "))
    let entries = try senses(of: word, language: call.language, deck: nil, in: words).entries
    if call.has(.json) {
      try console.printArray { put in
        for senses in entries {
          try put(
            .object(Self.members(word: senses[0].word, senses: senses) + [("dictionary", .text(senses[0].dictionary))]))
        }
      }
    } else {
      for senses in entries {
        try console.print("\(senses[0].heading.printable)  (\(senses[0].dictionary.printable))")
        try console.print(lines: senses.enumerated().map { "  \($0 + 1). \($1.text.printable)" })
      }
      try printCredits(of: entries.map { $0[0].dictionary }, in: words)
    }
    guard entries.isEmpty else { return 0 }
    try console.flush()
    console.warn(Self.absence(of: word))
    return call.has(.json) ? 0 : 1
  }

  func mine(_ call: Invocation) throws -> Int32 {
    let library = try call.has(.json) ? openLibrary(writesOnlyIndex: true) : openLibraryQuickly()
    let text = try readForMining(call.operands[0], call, in: library)
    guard call.has(.json) else {
      return try run(.mine(text, deck: call[.deck]), in: library, call, notices: library.warnings.map(\.description))
    }
    let vocabulary = try library.words.vocabulary(of: text, for: call[.deck], at: Clock.now)
    try console.print(
      "{\"language\":\(JSON.text(text.language).encoded),\"known\":\(JSON.real(vocabulary.knownShare).encoded),\"words\":",
      terminator: "")
    try console.printArray(terminator: "}\n") { put in
      for place in vocabulary.unknown {
        let word = vocabulary.words[place]
        try put(
          .object(
            Self.members(word: word.text, senses: word.senses)
              + [("sentence", .text(vocabulary.example(of: place).plain)), ("count", .integer(word.count))]))
      }
    }
    return 0
  }

  /// Reads a text, and indexes the dictionaries that its language needs.
  func readForMining(_ path: String, _ call: Invocation, in library: Library) throws -> SourceText {
    let text = try library.words.read(path, language: call.language, encoding: call[.encoding])
    try index([text.language], in: library.words)
    if !text.otherLanguages.isEmpty, call.language == nil, call.has(.json) {
      console.warn(
        "\(path): it also has words in \(text.otherLanguages.joined(separator: ", ")); --language takes those")
    }
    return text
  }

  /// Returns a word's senses, the likeliest first.
  func senses(of word: String, language: String?, deck: String?, in words: WordFinder) throws -> [Sense] {
    let languages = language.map { [$0] } ?? words.languages(ofTyped: word, in: deck)
    if let lack = words.lack(ofDictionaryFor: languages) { throw Failure(lack) }
    try index(languages, in: words)
    return try words.senses(of: word, in: languages)
  }

  func printCredits(of dictionaries: [String], in words: WordFinder) throws {
    for name in dictionaries.uniqued() {
      if let credit = words.credit(for: name).nonEmpty { try console.print("\(name): \(credit)".printable) }
    }
  }

  static func absence(of word: String) -> String { "no dictionary here has '\(word.prefix(40))'; check its spelling" }

  private func index(_ languages: [String], in words: WordFinder) throws {
    defer { console.showProgress(nil, of: "") }
    for language in languages {
      try words.dictionaries.index(language) { [console] in
        console.showProgress($0.fraction, of: "Indexing \($0.name.printable)")
      }
    }
  }

  private static func members(word: String, senses: [Sense]) -> [JSON.Member] {
    [("word", .text(word)), ("reading", JSON(senses.first?.reading)), ("senses", JSON(senses.map(\.text)))]
  }
}
