import Content
import DeckFiles
import Learning
import Libc
import LibrarySupport
import Platform
import TestSupport
import Testing
import UnicodeText
import Zip

@testable import Library

@Suite struct ReachTests {
  static let picture = "GIF89a private"
  let scratch = Scratch()

  func link(_ name: String, to target: String) throws {
    try Files.makeFolder(Path.folder(of: "\(scratch.path)/\(name)"))
    try #require(symlink("\(scratch.path)/\(target)", "\(scratch.path)/\(name)") == 0)
  }

  /// The names that were packed, and the warnings.
  func export(_ name: String, allMedia: Bool = false) throws -> ([String], [String]) {
    let library = try scratch.library()
    let deck = FlashDeck([try library.resolver.find("\(scratch.path)/\(name)")])
    Files.remove("\(scratch.path)/out")
    try Files.makeFolder("\(scratch.path)/out")
    let summary = try library.exporter.export(deck, to: "\(scratch.path)/out/x.md", allMedia: allMedia, at: .noon())
    return (Files.names(in: "\(scratch.path)/out/x.media").sorted(), summary.warnings.map(\.message))
  }

  @Test func mediaOutsideTheTreeAreLeftOutAndNamedUnlessAllAreAskedFor() throws {
    for name in ["Pictures/passport.gif", "Pictures/visa.gif", "a/b/own.gif"] { try scratch.write(name, Self.picture) }
    try link("a/b/linked.gif", to: "Pictures/visa.gif")
    try scratch.write("a/b/d.md", "Q: q ![](../../Pictures/passport.gif) ![](own.gif) ![](linked.gif)\nA: a\n")
    let (packed, warnings) = try export("a/b/d.md")
    #expect(packed == ["own.gif"])
    #expect(warnings.map { $0.pieces("'")[1] } == ["../../Pictures/passport.gif", "linked.gif"])
    #expect(try export("a/b/d.md", allMedia: true).0 == ["linked.gif", "own.gif", "passport.gif"])
    let summary = try scratch.library().importDeck(at: "\(scratch.path)/a/b/d.md")
    #expect(summary.media == 1 && summary.problems.count == 2)
  }

  @Test(arguments: [".obsidian/app.json", ".git/HEAD", "logseq/config.edn"])
  func aVaultOrRepositoryIsTheTreeUnlessItIsTheHomeFolder(mark: String) throws {
    try scratch.write("v/\(mark)", "")
    let picture = try scratch.write("v/assets/p.gif", Self.picture)
    let deck = try scratch.write("v/pages/d.md", "")
    #expect(Reach(ofDeckAt: deck, userFolder: scratch.path).holds(picture))
    #expect(!Reach(ofDeckAt: deck, userFolder: "\(scratch.path)/v").holds(picture))
  }

  @Test func aFolderOfNotesPacksNothingFromWhereItPoints() throws {
    let imported = try scratch.library("other").importDeck(at: fixture("modern.apkg")).path
    try Files.move(imported, to: "\(scratch.path)/shared")
    Files.remove("\(scratch.path)/shared/media")
    try scratch.write("private/_diary.txt", "Dear diary")
    try link("shared/media", to: "private")
    let library = try scratch.library()
    let deck = FlashDeck([try library.resolver.find("\(scratch.path)/shared")])
    for allMedia in [false, true] {
      _ = try library.exporter.export(deck, to: "\(scratch.path)/x.apkg", allMedia: allMedia, at: .noon())
      #expect(try !Archive.names(in: "\(scratch.path)/x.apkg").contains("0"))
    }
  }

  @Test func nothingIsWrittenThroughALinkThatLeavesTheFolder() throws {
    try scratch.write("outside.tsv", "one\tuno\n")
    try link("d/d.tsv", to: "outside.tsv")
    let learner = try Learner(nil, as: "none", in: scratch)
    let note = [Field(.question, "q"), Field(.answer, "a")]
    #expect(throws: Failure.self) { try learner.library.editor.add([note], to: "\(scratch.path)/d", at: .noon()) }
    try learner.open("d")
    #expect(throws: Failure.self) { try learner.library.editor.add([note], to: "d", at: .noon()) }
    #expect(throws: Failure.self) { try learner.edit("one", .delete) }
    #expect(scratch.read("outside.tsv") == "one\tuno\n")
  }

  @Test(arguments: [
    ("#EXTM3U\nhttp://example.org/a\n", false), ("http://example.org/a\n", false), ("#EXTM3U\nWAVE\n", false),
    ("ID3\u{3}\0\0\0\0\0\u{2}..#EXTM3U\nhttp://example.org/a\n", false), ("GIF89a", false),
    ("ID3\u{3}\0\0\0\0\0\u{2}..fLaC\0\0\0", true), ("RIFF\0\0\0\0WAVEfmt ", true), ("OggS\0\u{2}", true),
  ]) func onlyASoundGoesToAPlayer(content: String, isSound: Bool) throws {
    try scratch.write("a.mp3", content)
    #expect((try scratch.library().services.media.sound(Media(name: "a.mp3", folder: scratch.path)) != nil) == isSound)
  }
}
