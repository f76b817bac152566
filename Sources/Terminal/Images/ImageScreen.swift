import Canvas
import Platform

/// The images on the terminal: which protocol shows them, how fast it takes them, and what curses must leave alone.
struct ImageScreen {
  /// What puts one frame on the screen: the grids through curses, in order, and then the bytes.
  struct Frame {
    var grids: [Grid]
    var update: ImageUpdate = ImageUpdate()
    /// Whether the screen must be cleared first, to be rid of an image.
    var clears: Bool = false
  }

  /// What is known of the terminal outside tmux. In tmux this is used instead of `abilities`.
  struct Passthrough {
    let cell: CellSize
    let id: UInt8
    let isRemote: Bool
    /// The name of a piece of shared memory that the outer terminal was asked to read. If it is gone, the read worked.
    let probe: String?

    var readsSharedMemory: Bool { probe.map(SharedMemory.isUnread) == false }
  }

  /// The plausible widths and heights of a cell, in pixels. Any other is taken for a mistake.
  private static let cellSides: ClosedRange<Int> = 2...200
  private static let mostWindowPixels: Int = 40_000_000

  var abilities: GraphicsAbilities = GraphicsAbilities()
  var passthrough: Passthrough?
  var pacer: Pacer = Pacer()
  private var presenter: (any Presenter)?
  private var cell: CellSize?
  private(set) var layer: ImageLayer = ImageLayer()
  /// The cells that an image has overwritten, and what curses last put on the screen.
  private var replaced: (cells: [Rect], grid: Grid)?

  var graphics: Graphics {
    guard presenter != nil, let cell else { return abilities.deadline == nil ? .none : .unknown }
    let isSlow = pacer.isSlow || abilities.name.keepsImagesOverText
    let pace: Graphics.Pace = !isSlow ? .turns : abilities.usesKitty ? .slides : .stands
    let isFlat = passthrough?.isRemote ?? !(abilities.usesKitty && abilities.readsSharedMemory)
    return .pixels(Graphics.Display(cell: cell, wantsFlatColors: isFlat, pace: pace))
  }

  /// Starts afresh, as after a resize. Returns the bytes that remove the earlier images.
  mutating func reset(cell measured: CellSize?, bounds: Rect) -> [UInt8] {
    let removal = presenter?.clear() ?? []
    cell = (passthrough.map { [$0.cell] } ?? [measured, abilities.cell]).lazy.compactMap { $0 }.first {
      Self.cellSides.contains($0.width) && Self.cellSides.contains($0.height)
        && $0.width * $0.height * bounds.width * bounds.height <= Self.mostWindowPixels
    }
    presenter = cell.flatMap { cell in
      guard let outer = passthrough else { return abilities.presenter(cell: cell) }
      return PlaceholderPresenter(cell: cell, id: outer.id) { outer.readsSharedMemory ? SharedMemory.share($0) : nil }
    }
    (layer, replaced) = (ImageLayer(), nil)
    return removal
  }

  /// Returns the output for one frame. `shown` gives the last frame's grid, and is called only when an image first
  /// overwrites cells.
  mutating func frame(of grid: Grid, under layer: ImageLayer, after shown: () -> Grid) -> Frame {
    guard presenter != nil, !layer.images.isEmpty || !self.layer.images.isEmpty else { return Frame(grids: [grid]) }
    self.layer = layer
    let covered = presenter?.cellsReplaced(by: layer, over: grid) ?? []
    let isLeftBehind = replaced.map { !$0.cells.subtracting(covered).isEmpty } == true
    let clears = isLeftBehind && abilities.name.keepsImagesOverText
    if clears { (_, replaced) = (presenter?.clear(), nil) }
    let update = presenter?.update(to: layer, over: grid) ?? ImageUpdate()
    var frame = Frame(grids: [presenter?.marked(grid) ?? grid], update: update, clears: clears)
    guard !covered.isEmpty || replaced != nil else { return frame }
    let old = replaced ?? ([], clears ? grid : shown())
    // Blanking cells before the image arrives would flash, so they keep their colours, and lose only their text.
    var held = grid
    for area in covered { held.copyColors(in: area, from: old.grid) }
    // Curses believes that the cells of an image that has gone are as it left them, so it must be made to write them.
    let uncovered = old.cells.subtracting(covered)
    var nudged = held
    for area in uncovered { nudged.toggleBold(in: area, whereSameAs: old.grid) }
    frame.grids = uncovered.isEmpty ? [held] : [nudged, held]
    replaced = covered.isEmpty ? nil : (covered, held)
    return frame
  }
}

extension [Rect] {
  fileprivate func subtracting(_ others: [Rect]) -> [Rect] {
    others.reduce(self) { rest, area in rest.flatMap { $0.subtracting(area) } }
  }
}
