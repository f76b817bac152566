import Learning
import UnicodeText

/// Changes that can be undone.
extension Context {
  /// Makes a change, has everything follow it, and says what was done. A failure is the caller's to show.
  @discardableResult
  func takeStep(_ operation: (Services) throws -> Step) throws -> Step {
    let step = try operation(library)
    if let number = step.number { store.remember(change: number) }
    write { _ in step.changes }
    notice = step.sentence
    return step
  }

  func attemptStep(_ operation: (Services) throws -> Step) { attempt { try takeStep(operation) } }

  /// Takes back the last change, whichever run or command made it.
  func undoStep() { _ = undoStep(nil) }

  /// Takes back the change with this number, or with nil the last one. Returns whether anything was undone.
  func undoStep(_ wanted: Int?) -> Bool {
    attempt {
      guard let step = try library.editor.undo(wanted, at: now) else {
        notice = "There is nothing to undo."
        return false
      }
      if let number = step.number { store.forget(change: number) }
      write { _ in step.changes }
      notice = "Undid: \(step.report)."
      return true
    } ?? false
  }

  var undoBinding: Binding { Binding(.undo, "undo", help: "Take back the last change", rank: 4, run: undoStep) }
}
