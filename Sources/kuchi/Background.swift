import Library
import Platform

/// Work that kuchi gives to another process of its own, so that it never holds up a card.
enum Background {
  /// Starts `kuchi sync`. Nil if there is nothing to sync with.
  static func sync(_ library: Library) -> ChildProcess? {
    library.settings.syncFolder != nil || library.link.profile != nil ? start(.sync) : nil
  }

  /// Fits the scheduler if that is due. Nothing waits for it, not even the end of this process.
  static func fit(_ library: Library, afterImport: Bool) {
    if (try? library.fitter.isDue(afterImport: afterImport)) == true { _ = start(.optimize) }
  }

  private static func start(_ command: Command) -> ChildProcess? {
    ThisProcess.executable.flatMap { ChildProcess([$0, command.rawValue], detached: true) }
  }
}
