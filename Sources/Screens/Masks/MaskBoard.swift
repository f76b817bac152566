import Canvas
import Content
import Gestures
import Learning
import PaintJobs
import Platform
import UnicodeText

/// A picture with its masks over it, in pixels or in cells. It converts between the window's cells and the picture.
struct MaskBoard {
  private static let colors: (plain: RGB, chosen: RGB, grouped: RGB) = (RGB(0xFFD34D), RGB(0xF0443E), RGB(0xFF9F80))

  private let source: (bitmap: Bitmap, center: Mask.Point?)
  /// The part of the source that fits in the area.
  private let bitmap: Bitmap
  private let area: Rect
  /// A cell's size in pixels, which is one by two when the picture is drawn in cells.
  private let cell: CellSize
  /// Where the picture is in the bitmap, which it may overrun.
  private let picture: Rect

  /// For a bitmap larger than the area, `center` is the point to bring as near the middle as the picture allows.
  init(_ whole: Bitmap, round center: Mask.Point?, in area: Rect, cell: CellSize) {
    (source, self.area, self.cell) = ((whole, center), area, cell)
    // The picture is opaque and centred in a transparent bitmap, so the middle row and column give its bounds.
    let xs = (0..<whole.width).filter { whole[$0, whole.height / 2] != 0 }
    let ys = (0..<whole.height).filter { whole[whole.width / 2, $0] != 0 }
    let own = Rect(x: xs.first ?? 0, y: ys.first ?? 0, width: max(1, xs.count), height: max(1, ys.count))
    guard let center else {
      (bitmap, picture) = (whole, own)
      return
    }
    func start(of length: Int, round share: Double, in range: Range<Int>) -> Int {
      guard range.count > length else { return range.lowerBound - (length - range.count) / 2 }
      return range.lowerBound + (Int(share * Double(range.count)) - length / 2).clamped(to: 0...range.count - length)
    }
    let size = cell.pixels(of: area)
    let left = start(of: size.width, round: center.x, in: own.columns).clamped(to: 0...whole.width - size.width)
    let top = start(of: size.height, round: center.y, in: own.rows).clamped(to: 0...whole.height - size.height)
    let pixels = (top..<top + size.height).flatMap { whole.pixels[($0 * whole.width + left)...].prefix(size.width) }
    bitmap = Bitmap(width: size.width, height: size.height, pixels: pixels)
    picture = Rect(x: own.x - left, y: own.y - top, width: own.width, height: own.height)
  }

  func shows(_ other: Bitmap, round center: Mask.Point?, in frame: Rect) -> Bool {
    source.bitmap == other && source.center == center && area == frame
  }

  /// One cell's width and height, as shares of the picture's.
  var step: (x: Double, y: Double) {
    (Double(cell.width) / Double(picture.width), Double(cell.height) / Double(picture.height))
  }

  /// Returns the part of the picture under the rectangle of cells between two points; nil if they miss the picture.
  func box(from start: Point, to end: Point) -> MaskSheet.Box? {
    let (columns, rows) = ([start.column, end.column].sorted(), [start.row, end.row].sorted())
    let cells = Rect(
      x: columns[0] - area.x, y: rows[0] - area.y, width: columns[1] - columns[0] + 1, height: rows[1] - rows[0] + 1)
    let covered = cell.pixels(of: cells).intersection(picture)
    guard !covered.isEmpty else { return nil }
    let (width, height) = (Double(picture.width), Double(picture.height))
    return MaskSheet.Box(
      x: Double(covered.x - picture.x) / width, y: Double(covered.y - picture.y) / height,
      width: Double(covered.width) / width, height: Double(covered.height) / height)
  }

  /// Returns the window's cells whose middles the box covers: at least one, if the box is in sight.
  func cells(of box: MaskSheet.Box) -> Rect {
    let own = pixels(of: box)
    guard !own.intersection(bitmap.bounds).isEmpty else { return Rect(width: 0, height: 0) }
    let (left, top) = ((own.x + cell.width / 2) / cell.width, (own.y + cell.height / 2) / cell.height)
    let (right, bottom) = ((own.maxX + cell.width / 2) / cell.width, (own.maxY + cell.height / 2) / cell.height)
    return Rect(
      x: area.x + min(left, own.maxX / cell.width), y: area.y + min(top, own.maxY / cell.height),
      width: max(1, right - left), height: max(1, bottom - top))
  }

  /// Returns the picture with its masks painted on. They are translucent, so that the learner sees what each one hides.
  func painted(with sheet: MaskSheet, chosen: Int?) -> Bitmap {
    var pixels = bitmap.pixels
    for (place, cover) in sheet.covers.enumerated() {
      let color = Self.color(of: place, in: sheet, chosen: chosen)
      let frame = self.pixels(of: cover.box)
      // A dark rim keeps a mask visible on a picture of the same colour.
      let (rimless, border) = (frame.inset(columns: 1, rows: 1), place == chosen ? 3 : 1)
      let inner = frame.inset(columns: border, rows: border)
      let side = place == chosen ? min(cell.width, frame.height / 2) : 0
      let handle = Rect(x: frame.maxX - side, y: frame.maxY - side, width: side, height: side)
      let seen = frame.intersection(bitmap.bounds)
      for y in seen.rows {
        for x in seen.columns {
          let isSolid = !inner.contains(column: x, row: y) || handle.contains(column: x, row: y)
          let own = isSolid ? color : RGB(bitmap[x, y]).mixed(with: color, 0.4)
          pixels[y * bitmap.width + x] =
            0xFF00_0000 | (rimless.contains(column: x, row: y) ? own : color.mixed(with: RGB(0), 0.6)).hex
        }
      }
    }
    return Bitmap(width: bitmap.width, height: bitmap.height, pixels: pixels)
  }

  /// Draws the picture in cells. Its text cannot be read there, so each mask shows its number and its label.
  func draw(with sheet: MaskSheet, chosen: Int?, theme: Theme, on grid: inout Grid) {
    grid.fill(area, with: theme.page)
    for row in area.rows {
      grid.draw(picture: bitmap, row: row - area.y, at: area.row(row - area.y), on: theme.page, theme: theme)
    }
    for place in sheet.covers.indices.filter({ $0 != chosen }) + [chosen].compactMap({ $0 }) {
      let (cover, frame) = (sheet.covers[place], cells(of: sheet.covers[place].box).intersection(area))
      guard !frame.isEmpty else { continue }
      let color = theme.depth == .none ? .ink : theme.pixel(Self.color(of: place, in: sheet, chosen: chosen))
      let style = Style(theme.depth == .none ? .paper : theme.pixel(RGB(0))).adding(place == chosen ? .bold : [])
      grid.fill(frame, with: color)
      grid.draw(String("\(cover.number) \(cover.label)".prefix(frame.width)), in: frame.row(0), .left, style)
      if place == chosen, frame.width > 2 { grid.draw("◢", in: frame.lastRow, .right, style) }
    }
  }

  private func pixels(of box: MaskSheet.Box) -> Rect {
    func scaled(_ share: Double, _ size: Int) -> Int { Int((share.clamped(to: 0...1) * Double(size)).rounded()) }
    let (left, top) = (scaled(box.x, picture.width), scaled(box.y, picture.height))
    return Rect(
      x: picture.x + left, y: picture.y + top, width: max(1, scaled(box.x + box.width, picture.width) - left),
      height: max(1, scaled(box.y + box.height, picture.height) - top))
  }

  private static func color(of place: Int, in sheet: MaskSheet, chosen: Int?) -> RGB {
    place == chosen
      ? colors.chosen
      : chosen.map { sheet.covers[$0].number } == sheet.covers[place].number ? colors.grouped : colors.plain
  }
}
