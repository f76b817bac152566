import Learning

/// Changes that can be undone.
extension Context {
  /// Makes a change, has everything follow it, and says what was done. A failure is the caller's to show.
  func takeStep(_ operation: (Services) throws -> Step) throws {
    let step = try operation(library)
    if let number = step.number { store.remember(change: number) }
    write { _ in step.changes }
    notice = step.sentence
  }

  func attemptStep(_ operation: (Services) throws -> Step) { attempt { try takeStep(operation) } }

  /// Takes back the last change, whichever run or command made it.
  func undoStep() {
    attempt {
      guard let step = try library.editor.undo(nil, at: now) else {
        notice = "There is nothing to undo."
        return
      }
      if let number = step.number { store.forget(change: number) }
      write { _ in step.changes }
      notice = "Undid: \(step.report)."
    }
  }

  var undoBinding: Binding { Binding(.undo, "undo", help: "Take back the last change", rank: 4, run: undoStep) }

  func confirm(_ verb: String, _ message: String, then run: @escaping Command) {
    let yes = Binding(.yes, "yes, \(verb)", rank: 0, run: run)
    navigation.open(MenuPanel(self, title: "Are you sure?", message: message, items: [yes]))
  }
}
