import Anki
import Content
import DeckFiles
import JSONCoding
import Learning
import Platform
import TestSupport
import Testing
import UnicodeText

extension Challenge {
  fileprivate var named: [String] { extras.map { "\($0.name ?? "")=\($0.text.plain)\($0.media.map(\.name).joined())" } }
}

@Suite struct ExtraTests {
  @Test func everyOtherColumnIsAnExtraButForBookkeeping() throws {
    let deck = try read(
      "id,german,english,article,sentence,translation,audio,due_date\n1,Eule,owl,die,Da ist sie.,There it is.,e.mp3,2020"
    )
    #expect(deck.columns.map(\.role) == [.id, .question, .answer, .extra, .extra, .extra, .extra, .ignored])
    #expect(
      deck.cards[0].challenge.named == [
        "article=die", "sentence=Da ist sie.", "translation=There it is.", "audio=e.mp3",
      ])
    #expect(!deck.cards[0].challenge.extras[3].text.hasWords)
    #expect(deck.cards[0].id == CardID(hashing: Challenge("Eule", "owl")))
  }

  @Test func aBookkeepersWordMayNameContent() throws {
    let deck = try read("front,back,Order,Key points,Atomic number,interval,rank\na,b,Carnivora,two,26,12,3")
    #expect(deck.cards[0].challenge.named == ["Order=Carnivora", "Key points=two", "Atomic number=26"])
  }

  @Test func anUnnamedArticleIsShownAndStillATag() throws {
    let card = try read("Eule,owl,die\nHund,dog,der\nPferd,horse,das").cards[0]
    #expect(card.challenge.named == ["=die"])
    #expect(card.tags == ["die"])
  }

  @Test func aPictureColumnCanBeTheQuestion() throws {
    let card = try read("picture,word\nperu.png,Peru\nchad.png,Chad", [.header: "yes", .question: "picture"]).cards[0]
    #expect(!card.challenge.question.hasWords)
    #expect(card.id == CardID(hashing: Challenge("peru.png", "Peru")))
    #expect(try read("a.png,a picture\nb.gif,a film").shown == ["a.png→a picture", "b.gif→a film"])
  }

  @Test func duplicatesAndClozesKeepTheirExtras() throws {
    #expect(try read("front,back,note\na,b,one\na,b,two").cards[0].challenge.named == ["note=one", "note=two"])
    #expect(try read("front,back,source\n{{c1::a}} b,c,Book").cards[0].challenge.named == ["source=Book"])
  }

  @Test func ankisTextExportKeepsFurtherFields() throws {
    let text =
      "#separator:tab\n#notetype column:1\nBasic+\ta\tb\tone\nCloze\t{{c1::c}}\td\ttwo\nBasic (optional reversed)\te\tf\ty"
    #expect(try read(text).cards.map(\.challenge.named) == [["=one"], ["=two"], [], []])
  }

  @Test func theyReadBackFromAnExport() throws {
    let cards = try read("front,back,note,\na,b,\"one\n*two*\",x y\nc,d,,z").cards
    #expect(cards[0].challenge.named == ["note=one\n*two*", "=x y"])
    for (text, name) in [(DeckWriter.table(cards, separator: ","), "d.csv"), (DeckWriter.markdown(cards), "d.md")] {
      #expect(try read(text, as: name).cards.map(\.challenge.named) == cards.map(\.challenge.named))
    }
  }

  @Test func bracketsInMathsAreClozesUnlessTheyAreNotation() throws {
    #expect(try read("C: $E[X] \\in [0, 1]$ is [closed]", as: "d.md").cards.count == 1)
    #expect(
      try read("C: $x^{[2]}$ is [even]", as: "d.md").shown == ["x^[...] is even→x² is even", "x² is [...]→x² is even"])
  }

  @Test func aFilesMacrosHoldForAllItsCards() throws {
    #expect(try read("$\\def\\e{x^2}$\n\nQ: a\nA: $\\e$", as: "d.md").shown == ["a→x²"])
  }
}

@Suite struct TemplateTests {
  private func card(
    _ front: String, _ back: String, css: String = "", isCloze: Bool = false, ordinal: Int = 0,
    _ fields: KeyValuePairs<String, String>
  ) throws -> Challenge {
    let type = JSON([
      "type": .integer(isCloze ? 1 : 0), "css": .text(css),
      "flds": .array(fields.map { JSON(["name": .text($0.key)]) }),
      "tmpls": .array([JSON(["qfmt": .text(front), "afmt": .text(back)])]),
    ])
    var clozes: [String: Cloze] = [:]
    return try NoteRenderer(NoteType(type)) { $0 == "_a.css" ? ".linked {display:none}" : nil }.challenge(
      AnkiNote(guid: "g", type: "", tags: [], fields: fields.map(\.value)), AnkiNote.Card(ordinal: ordinal, deck: ""),
      clozes: &clozes)
  }

  @Test func hiddenFieldsOfTheBackAreFoldedExtras() throws {
    let back = """
      {{FrontSide}}<hr id=answer>{{A}}<button onclick=s()>Notes</button><div style='display:none'>{{N}}{{S}}</div>
      {{hint:M}}<a href='https://d.example/{{Q}}'>Look up</a><nav>Menu</nav>
      """
    let card = try card("{{Q}}", back, ["Q": "q", "A": "a", "N": "n", "S": "[sound:s.mp3]", "M": "a", "Unused": "u"])
    #expect(card.answer.wording == "a")
    #expect(card.named == ["N=n", "M=a"])
    #expect(card.extras.map(\.isFolded) == [true, true])
    #expect(card.answer.media.map(\.name) == ["s.mp3"])
  }

  @Test func aFrontKeepsBackWhatAnkiHides() throws {
    let css = "@import url('_a.css'); .card1 .later {display:none} .back .later {display:block}"
    let card = try card(
      "{{Q}}<p class=later>{{A}}</p><p class=linked>{{Hint}}</p>", "<div class=back>{{FrontSide}}</div>more", css: css,
      ["Q": "q", "A": "a", "Hint": "h"])
    #expect([card.question.text, card.answer.text, card.details.hint] == ["q", "a\nmore", "h"])
  }

  @Test(arguments: [(".payload {display:none}", "q", "h"), ("", "q\nClick\nh", nil)])
  func theLabelOfAHiddenHintGoesWithIt(css: String, question: String, hint: String?) throws {
    let card = try card(
      "{{Q}}<div id=hint><div>Click</div><div class=payload>{{Hint}}</div></div>", "{{A}}", css: css,
      ["Q": "q", "A": "a", "Hint": "h"])
    #expect([card.question.text, card.details.hint] == [question, hint])
  }

  @Test func hiddenFuriganaIsTheHint() throws {
    let card = try card("{{furigana:Q}}", "{{A}}", css: "rt {visibility:hidden}", ["Q": "漢字[かんじ]", "A": "kanji"])
    #expect([card.question.text, card.details.hint] == ["漢字", "かんじ"])
  }

  @Test func speechSaysWhatAndInWhichLanguage() throws {
    let card = try card(
      "{{tts es_ES speed=1:Q}}", "{{A}}[anki:tts lang=en_GB]a <b>{{A}}</b>[/anki:tts]", ["Q": "perro", "A": "dog"])
    #expect([card.question.text, card.answer.text] == ["", "dog"])
    #expect(card.details.questionSpeech == Utterance("perro", language: "es_ES"))
    #expect(card.details.answerSpeech == Utterance("a dog", language: "en_GB"))
  }

  @Test func otherBracesAreReadAsAnkiReadsThem() throws {
    let card = try card("a{{{Q}}}b", "{{=<% %>=}}\n<%A%> {{Q}}", ["Q": "F", "A": "B"])
    #expect([card.question.text, card.answer.text] == ["aF}b", "B {{Q}}"])
  }

  @Test func aClozeInAFormulaIsAskedAsText() throws {
    let card = try card("{{cloze:T}}", "{{cloze:T}}", isCloze: true, ["T": #"\(a = {{c1::\sqrt{b+1} }}\)"#])
    #expect([card.question.text, card.answer.text, card.details.expected] == ["a = [...]", "a = √(b+1)", "√(b+1)"])
  }

  @Test(arguments: [(":oi=1", [Mask.State.covering, .asked, .asked]), ("", [.asked, .asked])])
  func anOcclusionMasksWhatIsAsked(mode: String, states: [Mask.State]) throws {
    let shapes = """
      {{c1::image-occlusion:rect:left=0:top=0:width=.25:height=.25\(mode)}}
      {{c2::image-occlusion:ellipse:left=.5:top=0:rx=.25:ry=.25\(mode)}}
      {{c2::image-occlusion:polygon:left=0:top=.5:points=3,3 3.5,3 3,3.5\(mode)}}
      """
    let template = "{{H}}<div style='display:none'>{{cloze:O}}</div>{{I}}<script></script>"
    let card = try card(
      template, template, isCloze: true, ordinal: 1, ["O": shapes, "I": "<img src=c.png>", "H": "Cell"])
    #expect([card.question.wording, card.answer.wording] == ["Cell", ""])
    let (front, back) = (card.question.media[0], card.answer.media[0])
    #expect(front.masks.map(\.state) == states)
    #expect(back.masks.map(\.state) == states.map { $0 == .asked ? .revealed : $0 })
    let boxes = front.masks.filter { $0.state == .asked }.map { $0.outline(width: 20, height: 20) }.map { corners in
      [corners.map(\.x).min(), corners.map(\.y).min(), corners.map(\.x).max(), corners.map(\.y).max()].map {
        $0?.rounded()
      }
    }
    #expect(boxes == [[10, 0, 20, 10], [0, 10, 10, 20]])
  }

  @Test func anEnhancedOcclusionIsDrawnOnlyWithItsMasks() throws {
    let fields: KeyValuePairs = [
      "Image": "<img src=c.bmp>", "Question Mask": "<img src=q.svg>", "Answer Mask": "<img src=a.svg>",
      "Header": "Heart",
    ]
    let card = try card("{{#Image}}{{Header}}{{Question Mask}}{{Image}}{{/Image}}", "{{Answer Mask}}{{Image}}", fields)
    #expect(card.question.wording == "Heart")
    var media = card.question.media[0]
    let scratch = Scratch()
    media.folder = scratch.path
    try scratch.write("c.bmp", bytes: bitmap(0x0000FF))
    #expect(MediaFiles.picture(media) == nil)
    try scratch.write(
      "q.svg",
      """
      <svg width="40" height="40"><g transform="translate(20,0)" class="qshape"><path d="M1 1h18v8h-18z"/></g>
      <rect x="1" y="31" width="8" height="8" fill="#fff" style="fill: rgb(1, 2, 3)"/></svg>
      """)
    let masks = try #require(MediaFiles.picture(media)).masks
    #expect(masks.map(\.color) == [0xFF8E8E, 0x010203])
    #expect(
      masks.map { $0.outline(width: 40, height: 40)[0] }.map { [$0.x.rounded(), $0.y.rounded()] } == [
        [21, 1], [1, 31],
      ])
  }
}

@Suite struct MediaPlaceTests {
  @Test func aVaultsFileIsFoundAnywhereInItAndNowhereOutside() throws {
    let scratch = Scratch()
    for name in ["v/.obsidian/app.json", "v/far/img/a.png", "v/notes/deep/x/y/a.png", "v/far/b.png", "other/c.png"] {
      try scratch.write(name, "")
    }
    try scratch.write("v/notes/deep/n.md", "")
    let found = ["a.png", "img/a.png", "b.png", "c.png"].map {
      MediaFiles.locate(Media(name: $0, folder: "\(scratch.path)/v/notes/deep"))?.after(scratch.path)
    }
    #expect(found == ["/v/notes/deep/x/y/a.png", "/v/far/img/a.png", "/v/far/b.png", nil])
  }

  @Test func hashcardsRootIsAFolderAbove() throws {
    let scratch = Scratch()
    let picture = try scratch.write("Img/p.png", "")
    try scratch.write("a/b/c/n.md", "")
    #expect(MediaFiles.locate(Media(name: "@/Img/p.png", folder: "\(scratch.path)/a/b/c")) == picture)
  }
}
