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
  /// Whether the frame changed the screen, even if only by removing a region.
  package var changesScreen: Bool = false

  package var description: String {
    let redrawn = regions.map { "\($0.name) (\($0.cause.rawValue))" }.joined(separator: ", ")
    return "redrew \(regions.isEmpty ? "nothing" : redrawn); skipped \(skipped)"
  }
}
