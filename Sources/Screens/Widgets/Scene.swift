import Canvas
import Content
import Gestures
import UnicodeText

/// One frame as flat lists: the regions to draw, and the places that take a press.
struct Scene {
  let theme: Theme
  let reordersText: Bool
  /// Whether the arrows are in the screen being laid out, rather than on the tab bar or the action row.
  var isFocused: Bool = true
  var caret: (column: Int, row: Int)?
  /// The terminal's display for images; nil where what is being laid out must be in cells.
  var pixels: Graphics.Display?
  private(set) var regions: [Region] = []
  private var targets: [(frame: Rect, gesture: () -> any Gesture<Command>)] = []
  /// The frame's images, with the cells that they may cover, and how many regions lie under them.
  private var images: (layer: ImageLayer, areas: [Rect], depth: Int)?
  private var isPanel: Bool = false
  /// The window, once a panel has begun.
  private(set) var bounds: Rect = Rect(width: 0, height: 0)
  private var isFloating: Bool = false

  init(theme: Theme, reordersText: Bool) {
    self.theme = theme
    self.reordersText = reordersText
  }

  func wrap(_ text: StyledText, width: Int) -> [TextLine] { TextLine.wrap(text, width: width, reorders: reordersText) }

  /// The gesture of the topmost target under a point.
  func gesture(at point: Point) -> (any Gesture<Command>)? {
    targets.last { $0.frame.contains(point) }?.gesture()
  }

  mutating func add(
    _ name: String, in frame: Rect, model: any Equatable = Region.Nothing(), state: any Equatable = Region.Nothing(),
    floats: Bool = false, draw: @escaping (inout Grid) -> Void
  ) {
    let name = isPanel ? "panel " + name : name
    let floats = floats || isPanel || isFloating
    regions.append(Region(name, in: frame, model: model, state: state, floats: floats, draw: draw))
  }

  /// Adds images as a group, over the groups before it. The groups' areas must not overlap.
  mutating func show(_ shown: [ImageLayer.Image], in area: Rect, isMoving: Bool = false) {
    var (layer, areas, depth) = images ?? (ImageLayer(), [], regions.count)
    for var image in shown {
      image.group = areas.count
      layer.images.append(image)
    }
    (layer.page, layer.isMoving) = (theme.assumedPage, isMoving || layer.isMoving)
    areas.append(area)
    images = (layer, areas, depth)
  }

  /// The frame's images, with each region that floats over them cut out, since a terminal would draw that under them.
  var imageLayer: ImageLayer {
    guard let (shown, areas, depth) = images else { return ImageLayer() }
    var layer = shown
    layer.windows = regions[depth...].filter(\.floats).reduce(areas) { rest, region in
      rest.flatMap { $0.subtracting(region.frame) }
    }
    return layer
  }

  mutating func target(_ frame: Rect, gesture: @escaping () -> any Gesture<Command>) {
    targets.append((frame, gesture))
  }

  mutating func onTap(_ frame: Rect, run: @escaping Command) { target(frame) { Tap().onEnded(run) } }

  /// The regions that `body` adds lie over others.
  mutating func floating(_ body: (inout Scene) -> Void) {
    isFloating = true
    body(&self)
    isFloating = false
  }

  /// From here on regions float over what is there, which is dimmed, and which a press can no longer reach.
  mutating func beginPanel(dismissedBy frame: Rect, dismiss: @escaping Command) {
    isPanel = true
    caret = nil
    onTap(frame, run: dismiss)
    let page = frame.row(0, height: frame.height - 1)
    add("shade", in: page) { [theme] in $0.restyle(page, theme.dimmed) }
    bounds = frame
  }
}
