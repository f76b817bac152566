import Learning
import Lexicon
import Platform
import TestSupport
import Testing
import UnicodeText

@Suite struct DictionaryTests {
  let shelf: Shelf

  init() throws { shelf = try Shelf() }

  @Test(arguments: [
    ("食べました", "食べる"), ("食べられない", "食べる"), ("たべて", "食べる"), ("tabemashita", "食べる"), ("書ける", "書く"),
    ("行った", "行く"), ("kaita", "書く"), ("来ない", "来る"), ("高かった", "高い"), ("勉強しました", "勉強"), ("した", "する"),
    ("kōhī", "コーヒー"), ("inu", "犬"), ("ﾈｺ", "猫"),
  ])
  func aJapaneseWordIsFoundFromItsForms(form: String, word: String) throws {
    #expect(try shelf.lexicon("ja").senses(of: form).first?.word == word)
  }

  @Test(arguments: [
    ("Häusern", "Haus"), ("hauses", "Haus"), ("das Haus", "Haus"), ("Gartenhäuser", "Gartenhaus"),
    ("standen", "stehen"),
    ("steht auf", "aufstehen"), ("aufzustehen", "aufstehen"), ("aufgestanden", "aufstehen"), ("erblickte", "erblicken"),
    ("schönsten", "schön"), ("schöneres", "schön"), ("essen", "essen"), ("Essen", "Essen"), ("erinnerte", "erinnern"),
    ("warten", "warten"), ("warte", "warten"), ("waren", "sein"), ("Ware", "Ware"),
  ])
  func aGermanWordIsFoundFromItsForms(form: String, word: String) throws {
    #expect(try shelf.lexicon("de").senses(of: form).first?.word == word)
  }

  @Test func edictGivesSensesWithoutItsMarks() throws {
    let lexicon = try shelf.lexicon("ja")
    #expect(try lexicon.entries("たべる") == ["食べる たべる: to eat / to live on (e.g. a wage)"])
    #expect(try lexicon.entries("魚") == ["魚 さかな: fish", "魚 うお: fish (in compounds)"])
    #expect(try lexicon.entries("コーヒー") == ["コーヒー: coffee"] && lexicon.entries("犬") == ["犬 いぬ: dog; hound"])
    #expect(try lexicon.entries("xyz") == [])
  }

  @Test func dingRanksSensesByItsOwnPhrases() throws {
    let lexicon = try shelf.lexicon("de")
    #expect(try lexicon.entries("Dame") == ["die Dame: lady / queen (chess)"])
    #expect(try lexicon.entries("stand") == ["stehen: to stand"])
    #expect(try lexicon.entries("sich erinnern").first == "sich erinnern: to remember sth.")
  }

  @Test func aDictdFileIsFoundByItself() throws {
    try shelf.scratch.write(
      "share/dictd/freedict-spa-eng.dict",
      "Small Spanish\ngato /ˈgato/ <n>\n1. cat <n>\n   \"un gato\" - a cat\n2. jack\n see: {gata}\nhablar\nspeak, talk\n"
    )
    try shelf.scratch.write("share/dictd/freedict-spa-eng.index", "00databaseshort\tA\tO\ngato\tO\tBH\nhablar\tBV\tT\n")
    let lexicon = try shelf.lexicon("es")
    #expect(
      try lexicon.entries("gatos") == ["gato /ˈgato/: cat / jack"]
        && lexicon.entries("hablaron") == ["hablar: speak, talk"])
    #expect(lexicon.imprints.map(\.credit) == ["Small Spanish"])
  }

  @Test func anImportGivesTheSensesAndDingTheForms() throws {
    let bank = #"[["Haus","","","",0,["building"],0,""],["wa","","","",0,["eh"],0,""]]"#
    try shelf.add(
      shelf.zip("d.zip", ["index.json": #"{"title":"Mine","sourceLanguage":"de"}"#, "term_bank_1.json": bank]))
    let lexicon = try shelf.lexicon("de")
    #expect(
      try lexicon.entries("Häuser") == ["das Haus: building", "das Haus: house"]
        && lexicon.lemma(of: "war").word == "sein")
  }

  @Test func aChangedSourceIsIndexedAgain() throws {
    #expect(try shelf.lexicon("de").entries("Baum") == [])
    try shelf.scratch.write("share/trans/de-en", "Baum {m} :: tree\n")
    #expect(try shelf.lexicon("de").entries("Baum") == ["der Baum: tree"])
  }

  @Test func yomitansTextsTreesAndInflectionsAreRead() throws {
    let tree = """
      {"type":"structured-content","content":[{"tag":"div","data":{"content":"preamble"},"content":"Grammar"},{"tag":"ol","content":[\
      {"tag":"li","content":["to live",{"tag":"details","content":"Vivo aquí."}]},{"tag":"li","content":"to \\u001b[31mdwell"}]}]}
      """
    let bank = """
      [["vivir","","v","",0,[\(tree)],0,""],["vivió","","","",0,[["vivir",["past"]]],0,""],["gato","","","",0,["cat","jack"],0,""],\
      ["mesa","","","",0,["table","desk"],7,""],["mesa","","","",0,["board"],7,""]]
      """
    let imprint = try shelf.add(
      shelf.zip(
        "d.zip", ["index.json": #"{"title":"Mine","author":"Me","sourceLanguage":"es"}"#, "term_bank_1.json": bank]))
    #expect(imprint == DictionaryInfo(name: "Mine", language: "es", credit: "Me"))
    #expect(
      try ["vivió", "gato", "mesa"].flatMap(shelf.lexicon("es").entries) == [
        "vivir: to live / to dwell", "gato: cat / jack", "mesa: table; desk / board",
      ])
    #expect(shelf.dictionaryStore.remove("mine") && !shelf.dictionaryStore.remove("EDICT"))
    #expect(shelf.dictionaryStore.volumes.map(\.imprint.name) == ["EDICT", "Ding"])
  }

  func starDict(_ bodies: [(word: String, text: String)], settings: String, cut: Int = 0) throws -> String {
    func number(_ value: Int) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }
    var (index, text): ([UInt8], [UInt8]) = ([], [])
    for (word, body) in bodies {
      index += Array(word.utf8) + [0] + number(text.count) + number(body.utf8.count)
      text += body.utf8
    }
    try shelf.scratch.write("s/d.idx", bytes: index)
    try shelf.scratch.write("s/d.dict", bytes: text.dropLast(cut))
    try shelf.scratch.write("s/d.syn", bytes: Array("yeux\0".utf8) + number(0))
    return try shelf.scratch.write("s/d.ifo", "StarDict's dict ifo file\nbookname=Petit fr-en\n\(settings)\n")
  }

  @Test func starDictsKindsOfFieldAreRead() throws {
    let html = "<i>noun</i><ol><li>eye<ul><li>un œil</li></ul></li><li>bud &amp; shoot</li></ol>"
    #expect(try shelf.add(starDict([("œil", html)], settings: "sametypesequence=h")).language == "fr")
    #expect(try shelf.lexicon("fr").entries("yeux") == ["œil: eye / bud & shoot"])
    try shelf.add(starDict([("œil", "tœj\0m1. eye\n2. bud\0")], settings: ""))
    #expect(try shelf.lexicon("fr").entries("œil") == ["œil œj: eye / bud"])
  }

  @Test func aDamagedDictionaryIsRefusedByNameAndLeavesNothing() throws {
    let cut = try starDict([("œil", "eye")], settings: "sametypesequence=m", cut: 1)
    #expect(throws: Failure("does not fit its text, which may be cut short; download it again", file: cut)) {
      try shelf.add(cut)
    }
    let broken = try shelf.zip("b.zip", ["index.json": "{}", "term_bank_1.json": "[\n[1,"])
    let failure = #expect(throws: Failure.self) { try shelf.add(broken) }
    #expect(failure?.file == broken + "/term_bank_1.json" && failure?.line == 2)
    let counts = try shelf.zip("f.zip", ["index.json": "{}", "term_meta_bank_1.json": "[]"])
    #expect(#expect(throws: Failure.self) { try shelf.add(counts) }?.message.begins("defines no words") == true)
    #expect(Files.names(in: shelf.scratch.path + "/own") == [])
    #expect(try DictionaryFile(shelf.zip("n.zip", ["notes.txt": "a"])) == nil)
  }
}
