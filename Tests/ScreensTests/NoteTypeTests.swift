import Learning
import LibrarySupport
import TestSupport
import Testing

@Suite struct NoteTypeTests {
  @Test func whatHasNoFieldInAnotherTypeGoesUnderItsAnswer() throws {
    let stage = try Stage(size: (80, 24))
    _ = try stage.library.importDeck(at: fixture("collection.colpkg"))
    stage.type("a")
    stage.press(.control("p"))
    stage.type("Science")
    stage.press(.enter, .control("t"))
    stage.type("optional")
    stage.press(.enter)
    for text in ["one", "two", "three"] {
      stage.type(text)
      stage.press(.tab)
    }
    stage.press(.control("t"))
    stage.type("basic")
    stage.press(.enter)
    #expect(
      stage.text[2...7] == [
        "│ Deck: Science ▾ Type: Basic ▾ │", "│ │", "│ Front one │", "│ Back two │", "│ three │", "│ Tags │",
      ])
  }
}
