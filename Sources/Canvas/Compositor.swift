/// Keeps the screen's cells, and redraws only the regions whose inputs have changed.
package struct Compositor<Theme: Equatable> {
  /// What every region's drawing depends on.
  package struct Environment: Equatable {
    let bounds: Rect
    let background: Color
    let reordersText: Bool
    let theme: Theme

    package init(bounds: Rect, background: Color, reordersText: Bool, theme: Theme) {
      self.bounds = bounds
      self.background = background
      self.reordersText = reordersText
      self.theme = theme
    }
  }

  private var environment: Environment?
  private var previous: [Region] = []
  /// The screen without its floating regions.
  private var base: Grid = Grid(width: 0, height: 0)
  package private(set) var grid: Grid = Grid(width: 0, height: 0)

  package init() {}

  /// Brings `grid` up to date. Regions that do not float must not overlap.
  package mutating func render(_ regions: [Region], in environment: Environment) -> Redraws {
    defer { previous = regions }
    let isFresh = environment != self.environment
    if isFresh { startAfresh(in: environment) }
    var causes = regions.map { isFresh ? .environment : cause(of: $0) }
    let gone = previous.filter { old in !regions.contains { $0.name == old.name && $0.frame == old.frame } }
    guard isFresh || !gone.isEmpty || causes.contains(where: { $0 != nil }) else {
      return Redraws(skipped: regions.count)
    }

    base.clip = base.bounds
    for old in gone where !old.floats { base.fill(old.frame, with: environment.background) }
    for (region, cause) in zip(regions, causes) where cause != nil && !region.floats {
      base.clip = region.frame.intersection(base.bounds)
      base.fill(region.frame, with: environment.background)
      region.draw(&base)
    }
    grid.copyCells(from: base)
    for (index, region) in regions.enumerated() where region.floats {
      causes[index] = causes[index] ?? .parent
      grid.clip = region.frame.intersection(grid.bounds)
      region.draw(&grid)
    }
    let redrawn = zip(regions, causes).compactMap { region, cause in cause.map { (region.name, $0) } }
    return Redraws(regions: redrawn, skipped: regions.count - redrawn.count, changesScreen: true)
  }

  private mutating func startAfresh(in environment: Environment) {
    self.environment = environment
    base = Grid(width: environment.bounds.width, height: environment.bounds.height, background: environment.background)
    base.reordersText = environment.reordersText
    grid = base
  }

  private func cause(of region: Region) -> Redraws.Cause? {
    guard let old = previous.first(where: { $0.name == region.name }), old.frame == region.frame else { return .parent }
    if !region.model.equals(old.model) { return .observedModel }
    return region.state.equals(old.state) ? nil : .ownState
  }
}

extension Equatable {
  fileprivate func equals(_ other: any Equatable) -> Bool { self == other as? Self }
}
