import Canvas

/// Turns a frame's images into one protocol's bytes.
protocol Presenter {
  /// Returns the cells that the images would overwrite. Writing to those cells erases that part of an image.
  func cellsReplaced(by layer: ImageLayer, over grid: Grid) -> [Rect]
  /// Returns the output that brings the screen from the last layer to this one.
  mutating func update(to layer: ImageLayer, over grid: Grid) -> ImageUpdate
  /// Returns the grid with any placeholder cells that the last update needs.
  func marked(_ grid: Grid) -> Grid
  /// Returns the bytes that remove every image, for when the screen is about to be cleared or left.
  mutating func clear() -> [UInt8]
}

extension Presenter {
  func cellsReplaced(by layer: ImageLayer, over grid: Grid) -> [Rect] { [] }
  func marked(_ grid: Grid) -> Grid { grid }
}

struct ImageUpdate {
  private(set) var bytes: [UInt8] = []
  /// Whether the update sends new pixels, which a terminal is slow to process.
  var hasPixels: Bool = false

  mutating func add(_ text: String) { bytes += text.utf8 }

  mutating func add(bytes more: some Sequence<UInt8>) { bytes += more }

  mutating func moveCursor(column: Int, row: Int) { add("\u{1B}[\(row + 1);\(column + 1)H") }
}
