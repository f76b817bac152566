import Learning
import Platform
import TestSupport
import Testing
import UnicodeText

@testable import DeckFiles

@Suite struct OriginTests {
  /// Each card's format and the text that its spans cover.
  func written(_ text: String, as name: String) throws -> [String] {
    let lines = text.lines
    func covered(_ span: SourceSpan) -> String {
      var own = span.lines.map { lines[$0 - 1] }
      if let (start, end) = span.columns {
        own[own.count - 1] = own[own.count - 1].slice(0..<end)
        own[0] = own[0].slice(from: start)
      }
      return own.joined(separator: "\n")
    }
    return try read(text, as: name).cards.map { card in
      "\(card.origin.format) " + ([card.origin.span] + card.origin.repeats).map(covered).joined(separator: " + ")
    }
  }

  @Test(arguments: [
    ("d.csv", "front,back\na,\"b\nc\"\nd,e\n\nd,e\n", ["csv a,\"b\nc\"", "csv d,e + d,e"]),
    ("d.txt", "Words\n1. a - b\n2. c - d", ["list 1. a - b", "list 2. c - d"]),
    ("d.txt", "a\nb\n\nc\nd\n", ["barePairs a\nb", "barePairs c\nd"]),
    ("d.txt", "Question: a\nAnswer: b\n\n", ["labelledPairs Question: a\nAnswer: b"]),
    (
      "d.md", "Q: a\nmore\nA: b\nTags: t\n\n---\nx::y\n\nm\n?\nn\n\n|p|q|\n|-|-|\n|r|s|",
      ["hashcards Q: a\nmore\nA: b\nTags: t", "obsidian x::y", "obsidian m\n?\nn", "markdownTable |r|s|"]
    ),
    ("d.md", "C: [a] is\n[b]\n", ["hashcards C: [a] is\n[b]", "hashcards C: [a] is\n[b]"]),
    ("d.md", "# a\nb\n\n---\n# c\nd\n---", ["hascard # a\nb", "hascard # c\nd"]),
    (
      "d.json", #"{"cards": [{"q": "a]\"", "a": "猫"},"# + "\n{\n" + #""q": "猫", "a": ["c"]} ]}"#,
      [#"jsonList {"q": "a]\"", "a": "猫"}"#, "jsonList {\n" + #""q": "猫", "a": ["c"]}"#]
    ),
    ("d.json", #"{"a": "1", "b": "2", "a": "3"}"#, [#"jsonMap "a": "1""#, #"jsonMap "b": "2""#, #"jsonMap "a": "3""#]),
    ("d.jsonl", "[\"a\",\"b\"]\n\n [\"c\",\"d\"]\n", [#"jsonLines ["a","b"]"#, #"jsonLines ["c","d"]"#]),
  ]) func aCardKnowsAllThatItIsWrittenIn(name: String, text: String, expected: [String]) throws {
    #expect(try written(text, as: name) == expected)
  }

  @Test(arguments: ["d.csv", "d.md"]) func linesKeepTheirNumbersAfterAVeryLongGap(name: String) throws {
    let rows = name == "d.csv" ? ["a,1\nb,2", "c,3", "d,"] : ["a::1\nb::2", "c::3", "Q: d"]
    let deck = try read(rows.joined(separator: String(repeating: "\n", count: 5000)), as: name)
    #expect(deck.cards.map(\.origin.line) == [1, 2, 5002])
    #expect((deck.problems.map(\.line) + deck.passedOverLines) == [10002])
  }

  @Test(arguments: [
    ("d.md", "Question: a\nAnswer: b", "labelled-pairs"), ("d.txt", "#separator:tab\na\tb", "anki-text"),
    ("d.txt", "a\tb", "tsv"),
    ("d.jsonl", #"{"q":"a","a":"b"}"#, "json"), ("d.txt", "word", "text"), ("d.md", "Prose.", "markdown"),
  ]) func checkNamesTheFormat(name: String, text: String, format: String) throws {
    #expect(try read(text, as: name).format.name == format)
  }
}

@Suite struct LimitTests {
  @Test(arguments: ["d.md", "d.tsv"]) func aLargeNoteOfManyClozesIsRefusedBeforeItsCardsAreMade(name: String) throws {
    let gaps = (1...200).map { name == "d.md" ? "[w\($0)]" : "{{c\($0)::w}}" }.joined(
      separator: String(repeating: " x", count: 600))
    let deck = try read(name == "d.md" ? "C: " + gaps : "#separator:tab\n" + gaps, as: name)
    #expect(deck.problems.map(\.message) == ["the cards of this note's clozes come to over 4 MB; split it"])
  }

  @Test func tooManyRowsAreRefusedBeforeAnyCardIsMade() {
    var collector = CardCollector(format: .csv, path: "d.csv")
    #expect(throws: Failure("more than 2,000,000 cards in one file; split it", file: "d.csv")) {
      try collector.expect(2_000_001)
    }
  }
}

@Suite struct MediaTests {
  let scratch = Scratch()

  @Test(arguments: [
    ("RIFF\0\0\0\0WAVEfmt ", true), ("OggS\0\u{2}", true), ("ID3\u{3}\0", true),
    ("<?xml version='1.0'?>\n<svg/>", true),
    ("-----BEGIN KEY-----", false), ("BMW is a make of car", false), ("ID3 is a tag", false), ("<html><svg/>", false),
    ("", false),
  ]) func onlyContentMakesAFileMedia(content: String, isMedia: Bool) throws {
    #expect(MediaSignature.matches(fileAt: try scratch.write("a.png", content)) == isMedia)
  }
}
