/// A named part of the screen, with the values that its drawing depends on.
package struct Region {
  /// Stands for "depends on nothing of this kind".
  package struct Nothing: Equatable {
    package init() {}
  }

  package let name: String
  package let frame: Rect
  /// What it shows of the model.
  let model: any Equatable
  /// What it keeps for itself: focus, scrolling, motion.
  let state: any Equatable
  /// A floating region is drawn over the others and leaves them intact, so it can move without their redrawing.
  let floats: Bool
  let draw: (inout Grid) -> Void

  package init(
    _ name: String, in frame: Rect, model: any Equatable = Nothing(), state: any Equatable = Nothing(),
    floats: Bool = false, draw: @escaping (inout Grid) -> Void
  ) {
    (self.name, self.frame, self.model, self.state) = (name, frame, model, state)
    (self.floats, self.draw) = (floats, draw)
  }
}

/// What one frame redrew, and why.
package struct Redraws: CustomStringConvertible {
  package enum Cause: String {
    case ownState = "own state"
    /// The region is new, was moved by the layout, or had something under it repainted.
    case parent
    case observedModel = "observed model"
    case environment
  }

  package var regions: [(name: String, cause: Cause)] = []
  package var skipped: Int = 0
  /// Also true when a region has merely gone.
  package var changesScreen: Bool = false

  package var description: String {
    let redrawn = regions.map { "\($0.name) (\($0.cause.rawValue))" }.joined(separator: ", ")
    return "redrew \(regions.isEmpty ? "nothing" : redrawn); skipped \(skipped)"
  }
}
