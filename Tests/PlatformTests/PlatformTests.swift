import Learning
import Libc
import Platform
import TestSupport
import Testing

@Suite struct FileTests {
  let scratch = Scratch()

  @Test func aCoprocessThatIsSlowToFinishIsNotKilled() throws {
    let process = try #require(Coprocess(["/bin/sh", "-c", "read line; exec echo done"]))
    process.finish(within: 0)
    Descriptor.wait(for: [process.channel], seconds: 60)
    #expect(process.channel.take() == Array("done\n".utf8))
  }

  @Test func replacingKeepsHardLinksAndPermissions() throws {
    let path = try scratch.write("a", "one\ntwo\n")
    try #require(link(path, "\(scratch.path)/b") == 0)
    chmod(path, 0o640)
    for text in ["one\ntwo\nthree\n", "only"] {
      try Files.replace(path, with: Array(text.utf8))
      #expect(scratch.read("b") == text)
    }
    #expect(Files.status(of: path).permissions == 0o640)
    #expect(Files.names(in: scratch.path).sorted() == ["a", "b"])
  }

  @Test func replacingKeepsAttributesAndOwner() throws {
    let path = try scratch.write("a", "old")
    func python(_ code: String) -> Bool {
      ChildProcess(["python3", "-c", "import os, sys; f = sys.argv[1]; \(code)", path], detached: true)?.wait() == true
    }
    // Only root can give a file away, and not every file system has attributes.
    let owner = getuid() == 0 ? 1234 : getuid()
    try #require(chown(path, owner, getgid()) == 0)
    let hasAttribute = python("os.setxattr(f, 'user.tag', b'red')")
    try Files.replace(path, with: [1])
    #expect(python("assert os.stat(f).st_uid == \(owner)"))
    #expect(python("assert os.getxattr(f, 'user.tag') == b'red'") == hasAttribute)
  }

  @Test func tidyingSparesAFileThatIsBeingWritten() throws {
    try scratch.write(".kuchi-1.tmp", "left")
    try scratch.write(".kuchi-notes", "mine")
    try Files.replace("\(scratch.path)/a") { temporary in
      try Files.write([1], to: temporary)
      Files.tidy(scratch.path)
    }
    #expect(Files.names(in: scratch.path).sorted() == [".kuchi-notes", "a"])
  }

  @Test func aNameCannotLeaveItsFolder() {
    #expect(["../../x", "/etc/x", "..", ""].map(Path.safeName) == ["_._.._x", "_etc_x", "_.", "_"])
  }
}

@Suite struct PlumbingTests {
  @Test func insertionIndexAgreesWithCounting() {
    var random = SeededRandom(seed: 1)
    for count in 0..<40 {
      let numbers = (0..<count).map { _ in Int.random(in: 0..<20, using: &random) }.sorted()
      for value in -1...20 { #expect(numbers.insertionIndex(of: value) == numbers.count { $0 < value }) }
    }
  }

  @Test func aBackgroundTaskGivesItsValueOrItsFailure() throws {
    let task = BackgroundTask { "done" }
    #expect(try task.value() == "done")
    #expect(task.isFinished)
    #expect(throws: Failure("no")) { try BackgroundTask<Int> { throw Failure("no") }.value() }
  }
}
