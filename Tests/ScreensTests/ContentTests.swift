import Canvas
import Learning
import Screens
import TestSupport
import Testing
import UnicodeText

@Suite struct FaceTests {
  private func face(_ stage: Stage) -> [String] {
    Array(stage.text.drop { $0 != "New" }.dropFirst().prefix { !$0.begins("4 Easy") && !$0.begins("Remembered") })
  }

  @Test func extrasStandOnTheBackUntilTurnedOff() throws {
    let stage = try Stage("word,meaning,example,source\nEule,owl,Da ist sie.,Duden")
    #expect(face(stage) == ["Eule"])
    stage.press(.space)
    #expect(face(stage) == ["Eule", "owl", "example", "Da ist sie.", "source", "Duden"])
    stage.press(.tab, .tab, .down, "e", .enter, .escape, .backTab, .backTab)
    #expect(stage.library.settings.inForce(for: "d").hiddenExtras == ["example"])
    #expect(face(stage) == ["Eule", "owl", "source", "Duden"])
  }

  @Test func foldedExtrasOpenWhenAskedFor() throws {
    let stage = try Stage("#deck:d\n#notetype:T\n#cards column:1\n0\tq\ta\tFounded in 1535") {
      try $0.write(
        "note-types.json",
        #"[{"name":"T","flds":[{"name":"Q"},{"name":"A"},{"name":"Notes"}],"tmpls":[{"qfmt":"{{Q}}","afmt":"{{A}}{{hint:Notes}}"}]}]"#
      )
    }
    stage.press(.space)
    #expect(face(stage) == ["q", "a", "▸ x: Notes"])
    try stage.click("extras")
    #expect(face(stage) == ["q", "a", "Notes", "Founded in 1535"])
  }

  @Test func furiganaWaitsForTheBack() throws {
    let stage = try Stage("Q: 憂鬱[ゆううつ]\nA: gloom")
    #expect(face(stage) == ["憂鬱"])
    stage.press(.space)
    #expect(face(stage) == ["憂鬱(ゆううつ)", "gloom"])
    #expect(face(try Stage("Q: 憂鬱[ゆううつ]\nA: gloom", config: "pronunciation = front")) == ["憂鬱(ゆううつ)"])
  }

  @Test func noFileIsNamedBeforeTheReveal() throws {
    let stage = try Stage("Q: Whose? ![](Peru.svg) ![](Peru.mp3)\nA: Lima", config: "language = en")
    stage.press("p")
    stage.press("o")
    #expect(!stage.shows("Peru"))
    #expect(face(stage) == ["Whose?", "[picture]", "♪"])
    stage.press(.space)
    #expect(face(stage) == ["Whose?", "[picture: Peru.svg]", "♪ Peru.mp3", "Lima"])
  }

  @Test func aPictureOnTheWebOpensInTheBrowser() throws {
    let stage = try Stage("Q: Whose? ![](https://example.org/a.png?s=1)\nA: Peru")
    #expect(face(stage) == ["Whose?", "[picture on the web: o opens it]"])
    stage.press("o")
    #expect(stage.app.takeRequests() == [.open("https://example.org/a.png?s=1")])
  }

  @Test func aNonJoinerKeepsLettersApart() {
    func scalars(_ text: String) -> [UInt32] { TextLine(text, fitting: 20).letters.map(\.glyph.scalar) }
    #expect(scalars("می\u{200C}خواهم") == scalars("خواهم") + scalars("می"))
    #expect(scalars("میخواهم") != scalars("خواهم") + scalars("می"))
  }
}
