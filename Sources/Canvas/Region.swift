/// A named part of the screen, with the values that its drawing depends on.
package struct Region {
  /// Stands for "depends on nothing of this kind".
  package struct Nothing: Equatable {
    package init() {}
  }

  package let name: String
  package let frame: Rect
  /// The part of the model that the region shows.
  let model: any Equatable
  /// The region's own state: focus, scrolling, motion.
  let state: any Equatable
  /// A floating region is drawn over the others and leaves them intact, so it can move without their redrawing.
  package let floats: Bool
  let draw: (inout Grid) -> Void

  package init(
    _ name: String, in frame: Rect, model: any Equatable = Nothing(), state: any Equatable = Nothing(),
    floats: Bool = false, draw: @escaping (inout Grid) -> Void
  ) {
    self.name = name
    self.frame = frame
    self.model = model
    self.state = state
    self.floats = floats
    self.draw = draw
  }
}
