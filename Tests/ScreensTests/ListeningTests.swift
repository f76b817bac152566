import Content
import Learning
import Screens
import TestSupport
import Testing
import UnicodeText

extension Stage {
  /// What has been asked to be spoken since this was last looked at, each after its language.
  fileprivate var spoken: [String] {
    app.takeRequests().compactMap {
      if case .sound(.speak(let text, let language), _) = $0 { "\(language): \(text)" } else { nil }
    }
  }
}

@Suite struct ListeningTests {
  @Test(arguments: [
    ("Spanish,English\nperro,dog\ngato,cat", "es: perro"), ("word,meaning\n山,mountain\nねこ,cat", "ja: 山"),
    ("word,meaning\n你好,hello\n山,mountain", "zh: 你好"),
    ("word,reading,meaning\nまた弁当の文句かい,また べんとうの もんくかい？,Complaining again?", "ja: また べんとうの もんくかい？"),
    ("word,reading,meaning\nまた弁当の文句かい,また 弁当[べんとう]の 文句[もんく]かい,Again?", "ja: また べんとうの もんくかい"),
    ("Q: また弁当の文句かい\nA: また弁当[べんとう]の文句[もんく]かい\nAgain?", "ja: またべんとうのもんくかい"),
    ("Q: また弁当の文句かい\nA: もんくですか\nまたべんとうのもんくかい", "ja: またべんとうのもんくかい"),
    ("Q: 山\nA: たかい", "ja: 山"), ("word,meaning\n会う - あう,to meet", "ja: あう"),
    ("word,meaning\n私[わたし]です,It is me", "ja: わたしです"), ("Q: なに\n```\nls -l\n```\nA: a", "ja: なに"),
  ]) func theDeckChoosesTheVoiceAndTheCardGivesTheReading(deck: String, spoken: String) throws {
    let stage = try Stage(deck)
    stage.press("p")
    #expect(stage.spoken == [spoken])
  }

  @Test(arguments: [("span", "es"), ("pt-br", "pt-br"), ("", "en")])
  func anUnknownLanguageIsAskedOnce(typed: String, language: String) throws {
    let stage = try Stage("question,answer\nperro,dog\ngato,cat")
    stage.press("p")
    #expect(stage.shows("Which language") && stage.spoken.isEmpty)
    stage.type(typed)
    stage.press(.enter, "3", "p")
    #expect(stage.spoken == ["\(language): perro", "\(language): gato"])
    #expect(stage.library.settings.inForce(for: "d").language == language)
  }

  @Test func theBackSpeaksItsExample() throws {
    let stage = try Stage(
      "word,reading,meaning,Example,Example reading,Example meaning\n山,やま,hill,山が高い。,やまが たかい。,It is high.",
      config: "autoplay = speech")
    #expect(stage.spoken == ["ja: やま"])
    stage.press(.space)
    #expect(stage.spoken == ["ja: やまが たかい。"])
    stage.press("p")
    #expect(stage.spoken == ["ja: やま\nやまが たかい。"])
  }

  @Test(arguments: [
    ("English,Spanish,Example\ndog,perro,El perro ladra.", "es: perro\nEl perro ladra."),
    ("English,Japanese,Reading,Example\ndog,犬,いぬ,犬が好きです。", "ja: いぬ\n犬が好きです。"),
  ]) func anExampleOfTheAnswerIsSpokenInTheAnswersLanguage(deck: String, spoken: String) throws {
    let stage = try Stage(deck)
    stage.press(.space, "p")
    #expect(stage.spoken == [spoken])
  }

  @Test(arguments: [
    ("entre", "間 あいだ", "1.mp3", false), ("perro", "dog", "es_perro.mp3", true), ("間[あいだ]", "gap", "1.mp3", true),
  ])
  func aFrontPlaysTheBacksSoundOnlyIfThatIsTheQuestions(question: String, answer: String, file: String, plays: Bool)
    throws
  {
    let stage = try Stage("Q: \(question)\nA: \(answer) ![](\(file))", config: "language = es") {
      try $0.write(file, "OggS")
    }
    stage.press("p")
    #expect(stage.app.takeRequests().contains(.sound(.play(["\(stage.scratch.path)/\(file)"]), isAsked: true)) == plays)
  }

  @Test func whatIsSpokenHasTheFilledGapsAndNoLabel() throws {
    let stage = try Stage(
      note: ["Text": "Hoy {{c1::voy}} y {{c1::como}}"], front: "<div><small>Verbs</small></div>{{cloze:Text}}",
      back: "{{cloze:Text}}")
    stage.press("t", "p")
    stage.type("es")
    stage.press(.enter)
    #expect(stage.spoken == ["es: Hoy voy y …"])
  }

  @Test func anExamplesTranslationIsNotSpoken() throws {
    let stage = try Stage("Spanish,English,Example\nperro,dog,El perro come. (The dog eats.)")
    stage.press(.space, "p")
    #expect(stage.spoken == ["es: perro\nEl perro come."])
  }

  @Test(arguments: [("", ["ja: あ\nあめ"]), ("autoplay = off", [])])
  func theCoursesLessonsSpeakByThemselves(config: String, spoken: [String]) throws {
    let stage = try Stage(config: config, welcomes: true)
    stage.press(.down, .enter)
    #expect(stage.shows("Lesson"))
    #expect(stage.spoken == spoken)
  }

  @Test(arguments: ["sounds", "off", "speech"]) func aSideSoundsOnceWhenItIsShown(mode: String) throws {
    let stage = try Stage(
      "Q: one ![](q.mp3)\nA: a ![](a.mp3)\n\nQ: two\nA: b", config: "autoplay = \(mode)\nlanguage = en"
    ) {
      for name in ["q.mp3", "a.mp3"] { try $0.write(name, "OggS") }
    }
    stage.press(.space)
    stage.press("3")
    let played = ["q.mp3", "a.mp3"].map { Request.sound(.play(["\(stage.scratch.path)/\($0)"]), isAsked: false) }
    let spoken = mode == "speech" ? [Request.sound(.speak("two", language: "en"), isAsked: false)] : []
    #expect(stage.app.takeRequests() == (mode == "off" ? [] : played + [.stopSound] + spoken))
  }
}
