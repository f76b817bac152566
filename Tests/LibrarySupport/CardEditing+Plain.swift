import Learning

extension CardEditing {
  package func add(_ notes: [[Field]], to deck: String, at now: Moment) throws -> Step {
    try add(notes, to: deck, type: nil, at: now)
  }
}
