/// A grade as it was given: on which day, and after how long.
package struct Answer: Equatable, Sendable {
  package var grade: Grade
  /// The local study day, stored so that a change of zone or setting never moves it.
  package var day: Day
  /// How long the answer took, in milliseconds.
  package var duration: Int

  package init(_ grade: Grade, on day: Day, duration: Int = 0) {
    self.grade = grade
    self.day = day
    self.duration = duration
  }

  /// Whether Anki's log could give this answer the duration `logged`: the true one, or less in whole seconds.
  package func mayBeLogged(withDuration logged: Int) -> Bool {
    logged == duration || (logged < duration && logged % 1000 == 0)
  }
}
