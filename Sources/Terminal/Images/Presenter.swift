import Canvas

/// Turns a frame's images into one protocol's bytes.
protocol Presenter {
  /// The cells that the images would overwrite. Writing to them in turn erases that part of an image.
  func cellsReplaced(by layer: ImageLayer, over grid: Grid) -> [Rect]
  /// What brings the screen from the last layer to this one.
  mutating func update(to layer: ImageLayer, over grid: Grid) -> ImageUpdate
  /// The grid with the cells that the last update needs in it.
  func marked(_ grid: Grid) -> Grid
  /// What removes every image, for when the screen is about to be cleared or left.
  mutating func clear() -> [UInt8]
}

extension Presenter {
  func cellsReplaced(by layer: ImageLayer, over grid: Grid) -> [Rect] { [] }
  func marked(_ grid: Grid) -> Grid { grid }
}

struct ImageUpdate {
  private(set) var bytes: [UInt8] = []
  /// Whether it has new pixels, which a terminal takes a while over.
  var hasPixels: Bool = false

  mutating func add(_ text: String) { bytes += text.utf8 }

  mutating func add(bytes more: some Sequence<UInt8>) { bytes += more }

  mutating func moveCursor(column: Int, row: Int) { add("\u{1B}[\(row + 1);\(column + 1)H") }
}
