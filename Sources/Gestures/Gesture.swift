/// Recognisers with their actions, alone or composed. A gesture is a value that lasts for one press.
package protocol Gesture<Action> {
  associatedtype Action

  var state: GestureState { get }
  var deadline: Double? { get }
  mutating func receive(_ touch: Touch) -> [Action]
  /// Ends every recogniser that has not finished: as cancelled if it had begun, and otherwise as failed.
  mutating func cancel() -> [Action]
}
