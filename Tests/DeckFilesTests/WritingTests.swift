import Content
import Learning
import Platform
import TestSupport
import Testing
import UnicodeText
import Zip

@testable import Anki
@testable import DeckFiles

@Suite struct WritingTests {
  static let pieces = [
    "a", "猫", "é", " ", ",", ";", "\"", "\n", "\n\n", "*", "_", "`", "$", "\\", "[x]", "<b>", "</b>", "&amp;", "=", "-",
    "@", "'", "#", "::", "Q: ", "A: ", "---", "|", "1. ",
    "<!--", "-->", "==", "?", "```", "{{", "}}", "word",
  ]

  func text(_ random: inout SeededRandom, pieces count: Int) -> String {
    (0..<count).map { _ in Self.pieces.randomElement(using: &random)! }.joined()
  }

  @Test(arguments: 0..<60) func everyExportReadsBackAsTheSameCards(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    let cards = (0..<8).map { number in
      let challenge = Challenge(
        (text(&random, pieces: 4) + "\(number)").trimmed, pronunciation: number == 3 ? "p*" : nil,
        (text(&random, pieces: 4) + "z").trimmed)
      return FlashCard(
        id: number == 5 ? CardID("g:2") : CardID(hashing: challenge), challenge: challenge,
        tags: number == 2 ? ["t"] : [])
    }
    for (name, text) in [
      ("d.csv", DeckWriter.table(cards, separator: ",")), ("d.tsv", DeckWriter.table(cards, separator: "\t")),
      ("d.md", DeckWriter.markdown(cards)),
    ] {
      let back = try read(text, as: name).cards
      #expect(back.map(\.id) == cards.map(\.id), "\(text)")
      #expect(back.map(\.tags) == cards.map(\.tags))
      #expect(back.map(\.challenge.pronunciation) == cards.map(\.challenge.pronunciation))
    }
  }

  @Test(arguments: ["d.txt", "d.csv", "d.md"]) func anyTextGivesWellFormedCardsOrAFailure(name: String) throws {
    var withCards = 0
    for seed: UInt64 in 0..<100 {
      var random = SeededRandom(seed: seed)
      let text = text(&random, pieces: 120)
      do {
        let deck = try read(text, as: name)
        #expect(Set(deck.cards.map(\.id)).count == deck.cards.count)
        #expect(
          (deck.cards.map(\.origin.line) + deck.problems.map(\.line)).allSatisfy { (1...text.lines.count).contains($0) }
        )
        if !deck.cards.isEmpty { withCards += 1 }
      } catch let failure as Failure {
        #expect(failure.file == "/nowhere/" + name)
      }
    }
    #expect(withCards >= 30)
  }

  @Test func aFormulaStaysText() {
    let challenge = Challenge("=1+1", "@x")
    #expect(
      DeckWriter.table([FlashCard(id: CardID(hashing: challenge), challenge: challenge)], separator: ",")
        == "question,answer\n'=1+1,'@x\n")
  }

  @Test(arguments: [
    ("d.csv", "meaning;word\r\ndog;perro", "\r\ncat;gato\r\n"), ("d.txt", "1. perro - dog\n", "2. gato - cat\n"),
    ("d.md", "Q: perro\nA: dog\n", "\nQ: gato\nA: cat\n"), ("d.md", "perro::dog", "\n\ngato::cat\n"),
    ("d.txt", "Question: a\nAnswer: b\n", "\nQuestion: gato\nAnswer: cat\n"),
    ("d.txt", "a\nb\n\nc\nd\n", "\ngato\ncat\n"),
    ("d.md", "| es | en |\n|-|-|\n| perro | dog |\n", "| gato | cat |\n"),
  ]) func addingKeepsTheFilesFormat(name: String, before: String, added: String) throws {
    let scratch = Scratch()
    #expect(
      try adding([Field(.question, "gato"), Field(.answer, "cat")], to: scratch.write(name, before)) == before + added)
  }

  @Test func addingToJSONAndRefusing() throws {
    let scratch = Scratch()
    let note = [Field(.question, "b"), Field(.answer, "2")]
    let list = try adding(note, to: scratch.write("d.json", "[\n  {\"front\":\"a\",\"back\":\"1\"}\n]\n"))
    #expect(list == "[\n  {\"front\":\"a\",\"back\":\"1\"},\n  {\"front\":\"b\",\"back\":\"2\"}\n]\n")
    let path = try scratch.write("d.csv", "a,1\n")
    #expect(throws: Failure.self) { try adding(note + [Field(.pronunciation, "p")], to: path) }
  }

  func adding(_ note: [Field], to path: String) throws -> String {
    let editor = try FileEditor(path: path)
    try editor.add(note)
    return String(decoding: try editor.finish().change.result, as: UTF8.self)
  }

  @Test func aSpreadsheetIsReadAsItWasShown() throws {
    let scratch = Scratch()
    let parts = [
      "xl/workbook.xml":
        #"<workbook><sheets><sheet name="One" r:id="a"/><sheet name="Two" r:id="b"/></sheets></workbook>"#,
      "xl/_rels/workbook.xml.rels":
        #"<R><Relationship Id="a" Target="1.xml"/><Relationship Id="b" Target="/xl/2.xml"/></R>"#,
      "xl/sharedStrings.xml": "<sst><si><r><t>日</t></r><r><t>本</t></r><rPh><t>ニホン</t></rPh></si></sst>",
      "xl/styles.xml":
        #"<s><numFmt numFmtId="164" formatCode="d mmmm yyyy"/><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></s>"#,
      "xl/1.xml": #"<w><row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" s="1"><v>45658</v></c></row></w>"#,
      "xl/2.xml":
        #"<w><row><c t="inlineStr"><is><t>sum</t></is></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c></row></w>"#,
    ]
    try Archive.writeZip(to: "\(scratch.path)/book", entries: parts.map { ($0, try scratch.write($0, $1)) })
    let parsed = try DeckFile.read("\(scratch.path)/book")
    #expect(parsed.shown == ["日本→1 January 2025", "sum→0.3"])
    #expect(parsed.cards.map(\.deck) == ["One", "Two"])
  }

  @Test(arguments: [
    ("000", 7, "007"), ("0.0%", 0.256, "25.6%"), ("0\"%\"", 25, "25%"), ("0\\%", 25, "25%"), ("#,##0", 1234, "1,234"),
    ("h:mm", 0.375, "9:00"), ("[h]:mm", 1.25, "30:00"), ("[mm]:ss", 0.0625, "90:00"), ("[Red]0", 3, "3"),
  ]) func aNumberIsShownAsItsFormatSays(code: String, number: Double, text: String) {
    #expect(NumberFormat(code).text(for: number) == text)
  }

  @Test func anAnkiFrontGivesNothingAway() throws {
    let template = NoteType.Template(
      name: "1",
      question: "{{F}}<i style='visibility: hidden'>{{B}}</i><p class=back>{{B}}</p>{{hint:H}}{{^H}}none{{/H}}",
      answer: "{{F}}<hr id=answer>{{B}}")
    var collector = CardCollector(format: .apkg, path: "/x")
    let type = NoteType(
      id: 1, name: "T", fields: ["F", "B", "H"], templates: [template], css: ".back { display: none }")
    try collector.add(
      AnkiNote(
        guid: "g", type: "T", tags: [], fields: ["ice", "a&nbsp;b", "cold"],
        cards: [.init(ordinal: 0, deck: "D"), .init(ordinal: 1, deck: "D")]), renderedBy: NoteRenderer(type),
      span: SourceSpan(line: 1))
    #expect(collector.deck.shown == ["ice→a b"])
    #expect(collector.deck.cards[0].challenge.details.hint == "cold")
    #expect(
      collector.deck.problems.map(\.message) == [
        "card 2 of 'ice' (T, in D): its template is missing; check it in Anki"
      ])
  }
}
