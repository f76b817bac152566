/// Runs `work` on this thread and `other` on a second one, and returns when both have finished.
/// The compiler cannot check the two for races: neither may change what the other uses, nor use its connection.
package func inParallel<Mine, Theirs>(_ work: () throws -> Mine, alongside other: () throws -> Theirs) throws
  -> (Mine, Theirs)
{
  var theirs: Result<Theirs, any Error>?
  func runOther() { theirs = Result(catching: other) }
  let mine = withoutActuallyEscaping(runOther) { body in
    withUnsafePointer(to: body) { body in
      let thread = kuchi_start_thread({ $0?.assumingMemoryBound(to: (() -> Void).self).pointee() }, body)
      defer { kuchi_join_thread(thread) }
      return Result(catching: work)
    }
  }
  // Where no thread could be started, the two take turns.
  return try (mine.get(), theirs?.get() ?? other())
}
