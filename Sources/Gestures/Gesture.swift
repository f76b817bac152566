/// Recognisers with their actions, alone or composed. A gesture is a value that lasts for one press.
package protocol Gesture<Action> {
  associatedtype Action

  var state: GestureState { get }
  var deadline: Double? { get }
  mutating func receive(_ touch: Touch) -> [Action]
  /// Forces a verdict on whatever has none: cancelled if it had begun, otherwise failed.
  mutating func cancel() -> [Action]
}
