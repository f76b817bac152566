import Canvas
import Platform

/// Shows images as sixel. That has no alpha and no layers, so all the images are put together over the page's colour,
/// in whole cells.
struct SixelPresenter: Presenter {
  /// The largest tile, in cells. Terminals drop an image that is larger than they allow, so a larger one goes in tiles.
  private let largest: Rect
  private let cell: CellSize
  private var palette: SixelPalette
  /// The bitmaps that the palette was chosen for.
  private var paletteSources: [Bitmap] = []
  private var last: (layer: ImageLayer, areas: [Rect])?
  private var flattened: FlattenedLayer = FlattenedLayer()

  init(cell: CellSize, colors: Int, largest: Rect) {
    self.cell = cell
    self.largest = Rect(width: max(1, largest.width / cell.width), height: max(1, (largest.height - 5) / cell.height))
    palette = SixelPalette(capacity: colors)
  }

  func cellsReplaced(by layer: ImageLayer, over grid: Grid) -> [Rect] {
    layer.images.map(\.group).uniqued().reduce([]) { below, group in
      let own = cells(under: layer.images.filter { $0.group == group }, over: grid)
      return below.flatMap { $0.subtracting(own) } + layer.windows.map(own.intersection).filter { !$0.isEmpty }
    }
  }

  private func cells(under images: [ImageLayer.Image], over grid: Grid) -> Rect {
    var area = cell.cells(under: images.reduce(images[0].frame) { $0.union($1.frame) }).intersection(grid.bounds)
    let body = cell.cells(under: images.reduce(images[0].body) { $0.union($1.body) })
    // Trim the shadow on each side where it would cover text.
    while area.y < body.y, !grid.isBlank(area.row(0, height: body.y - area.y)) { area = area.dropping(rows: 1) }
    while area.maxY > body.maxY, !grid.isBlank(area.dropping(rows: body.maxY - area.y)) { area.height -= 1 }
    while area.x < body.x, !grid.isBlank(Rect(x: area.x, y: area.y, width: body.x - area.x, height: area.height)) {
      area = Rect(x: area.x + 1, y: area.y, width: area.width - 1, height: area.height)
    }
    while area.maxX > body.maxX,
      !grid.isBlank(Rect(x: body.maxX, y: area.y, width: area.maxX - body.maxX, height: area.height))
    { area.width -= 1 }
    return area
  }

  mutating func update(to layer: ImageLayer, over grid: Grid) -> ImageUpdate {
    var update = ImageUpdate()
    let areas = cellsReplaced(by: layer, over: grid)
    guard last?.layer.images != layer.images || last?.areas != areas || last?.layer.page != layer.page else {
      return update
    }
    flattened.take(layer)
    let sources = layer.images.filter { !$0.isFleeting }.map(\.pose.bitmap)
    if exchange(&paletteSources, with: sources) != sources {
      palette.choose(for: flattened.bitmaps, on: layer.page)
      last = nil
    }
    let stale = stale(areas, under: layer)
    last = (layer, areas)
    for tile in stale.flatMap(tiles) {
      var area = cell.pixels(of: tile)
      // An image's last band of six pixels must not reach the last row, or the screen scrolls.
      if tile.maxY >= grid.bounds.height - 1 { area.height -= area.height % 6 }
      guard !area.isEmpty else { continue }
      let pixels = flattened.pixels(of: area, over: 0xFF00_0000 | layer.page.hex)
      update.moveCursor(column: tile.x, row: tile.y)
      update.add(bytes: SixelEncoder.encode(pixels, width: area.width, palette: &palette))
      update.hasPixels = true
    }
    return update
  }

  /// Returns no bytes, since clearing the cells erases a sixel image.
  mutating func clear() -> [UInt8] {
    last = nil
    return []
  }

  /// Returns the areas to send: all of a new area, and of one already sent only the cells under images that came or
  /// went.
  private func stale(_ areas: [Rect], under layer: ImageLayer) -> [Rect] {
    guard let last, last.layer.page == layer.page else { return areas }
    let changed = (layer.images + last.layer.images).filter {
      layer.images.contains($0) != last.layer.images.contains($0)
    }
    let damage = changed.first.map { cell.cells(under: changed.reduce($0.frame) { $0.union($1.frame) }) }
    return areas.compactMap { last.areas.contains($0) ? damage?.intersection($0) : $0 }.filter { !$0.isEmpty }
  }

  private func tiles(of area: Rect) -> [Rect] {
    stride(from: area.y, to: area.maxY, by: largest.height).flatMap { y in
      stride(from: area.x, to: area.maxX, by: largest.width).map { x in
        Rect(x: x, y: y, width: largest.width, height: largest.height).intersection(area)
      }
    }
  }
}
