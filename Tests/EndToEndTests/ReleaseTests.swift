import Content
import JSONCoding
import Learning
import Platform
import TestSupport
import Testing
import UnicodeText

/// The libraries that releases have made, opened by today's binary.
@Suite struct ReleaseTests {
  static let storedRoot = "/tmp/kuchi-stored"
  let scratch = Scratch()

  /// The scratch folder's path takes the place of the stored one, which is as long. A step ends in its own digest.
  func unpack(_ commit: String, folder: String = "") throws {
    let (old, new) = (Array(Self.storedRoot.utf8), Array(scratch.path.utf8))
    try #require(old.count == new.count)
    for name in Files.names(in: fixture("library-\(commit)/\(folder)")) {
      let path = fixture("library-\(commit)/\(folder)\(name)")
      guard !Files.status(of: path).isFolder else {
        try unpack(commit, folder: "\(folder)\(name)/")
        continue
      }
      var bytes = try Files.bytes(of: path)
      for start in bytes.indices where bytes[start] == old[0] && bytes[start...].starts(with: old) {
        bytes[start..<start + old.count] = new[...]
      }
      if folder.ends("undo/") {
        bytes = bytes.dropLast(32) + Array(bytes.dropLast(32)).withUnsafeBufferPointer(Digest.hex).utf8
      }
      try scratch.write(folder + name, bytes: bytes)
    }
  }

  func json(_ command: String) throws -> [JSON] {
    let result = try scratch.run("kuchi \(command) --json")
    try #require(result.status == 0, "\(result.errors)")
    return try JSON(parsing: result.output).elements
  }

  func texts(_ cards: [JSON], _ keys: String...) -> [[String]] {
    cards.map { card in keys.map { card[$0]?.text ?? card[$0]?.encoded ?? "" } }
  }

  @Test(arguments: ["e18f07f", "53e606d"], [true, false]) func aStoredLibraryOpensWhole(commit: String, hasIndex: Bool)
    throws
  {
    try unpack(commit)
    if !hasIndex { Files.remove("\(scratch.path)/home/index.sqlite") }
    let said = try JSON(parsing: #require(scratch.read("said.json")))
    try scratch.run("kuchi decks")
    for (deck, cards) in try #require(said["cards"]).members {
      let found = try json("cards \(deck)")
      #expect(cards.elements.contains { $0["reviews"]?.integer == 1 })
      #expect(
        texts(found, "question", "due", "reviews", "stability")
          == texts(cards.elements, "question", "due", "reviews", "stability"))
      // Its first answer ran on into a heading.
      let answers = texts(cards.elements, "answer")
      #expect(texts(found, "answer") == (deck == "notes" ? [["Mice"]] + answers.dropFirst() : answers))
    }
    #expect(try texts(json("history"), "time", "grade") == texts(#require(said["history"]).elements, "time", "grade"))
    #expect(try scratch.run("kuchi config retention; kuchi config --deck words new_per_day").output == "0.88\n7\n")
    #expect(try scratch.run("kuchi check flags").output.ends("No problems.\n"))
  }

  @Test func aStoredJournalUndoesAndAStoredLinkSendsWhatWasWaiting() throws {
    try unpack("53e606d")
    try scratch.run("kuchi sync")
    let link = try JSON(parsing: scratch.run("kuchi link --json").output)
    #expect(link["waiting"]?.integer == 0 && link["unsent"]?.integer == 1)
    #expect(try texts(json("cards Numbers"), "answer", "reviews") == [["one", "1"], ["2", "0"]])
    let undone = try scratch.run("echo Maus,noun,mouse >>files/words.csv; kuchi undo && kuchi undo && kuchi undo")
    #expect(undone.status == 0, "\(undone.errors)")
    #expect(scratch.read("files/words.csv") == "Hund,noun,dog\nKatze,noun,cat\nHaus,noun,house\nMaus,noun,mouse\n")
    #expect(try texts(json("cards words"), "reviews") == [["1"], ["1"], ["1"], ["0"]])
    #expect(try texts(json("cards Numbers"), "answer") == [["one"], ["two"]])
  }
}
