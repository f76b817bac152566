import Canvas
import Platform
import UnicodeText

/// The kitty protocol's placeholders, for tmux. All the images go to the outer terminal as one, and each cell that
/// shows a piece of it holds a character that says which. tmux takes those for text, so it clips, moves and restores
/// them.
struct PlaceholderPresenter: Presenter {
  private static let placeholder: Unicode.Scalar = "\u{10EEEE}"
  /// The marks that number rows and columns, as far as a cell has room for them.
  private static let numbers: [Unicode.Scalar] = """
    305 30D-30E 310 312 33D-33F 346 34A-34C 350-352 357 35B 363-36F 483-487 592-595 597-599 59C-5A1 5A8-5A9 5AB-5AC 5AF
    5C4 610-617 657-65B 65D-65E 6D6-6DC 6DF-6E2 6E4 6E7-6E8 6EB-6EC 730 732-733 735-736 73A 73D 73F-741 743 745 747
    749-74A 7EB-7F1 7F3 816-819 81B-823 825-827 829-82D 951 953-954 F82-F83 F86-F87 135D-135F 17DD 193A 1A17 1A75-1A7C
    1B6B 1B6D-1B73 1CD0-1CD2 1CDA-1CDB 1CE0 1DC0-1DC1 1DC3-1DC9 1DCB-1DCC 1DD1-1DE6 1DFE 20D0-20D1 20D4-20D7 20DB-20DC
    20E1 20E7 20E9 20F0 2CEF-2CF1 2DE0-2DFF A66F A67C-A67D A6F0-A6F1 A8E0-A8F1 AAB0 AAB2-AAB3 AAB7-AAB8 AABE-AABF AAC1
    FE20-FE26
    """.words.flatMap { range -> [Unicode.Scalar] in
      let ends = range.pieces("-").compactMap { UInt32($0, radix: 16) }
      return (ends[0]...ends[ends.count - 1]).compactMap(Unicode.Scalar.init)
    }
  /// A moving image's corner snaps to multiples of this many cells, since every move of it renumbers all the cells.
  private static let step: (columns: Int, rows: Int) = (6, 2)

  private let cell: CellSize
  /// The image's id, which is also its placeholders' colour in the 256-colour palette.
  private let id: UInt8
  private let share: KittyCommands.Sharing
  private var flattened: FlattenedLayer = FlattenedLayer()
  private var layer: ImageLayer = ImageLayer()
  /// The image that the terminal has, and its cells.
  private var shown: (bitmap: Bitmap, area: Rect)?

  init(cell: CellSize, id: UInt8, share: @escaping KittyCommands.Sharing) {
    (self.cell, self.id, self.share) = (cell, id, share)
  }

  mutating func update(to new: ImageLayer, over grid: Grid) -> ImageUpdate {
    var update = ImageUpdate()
    let old = exchange(&layer, with: new)
    guard old.images != new.images || old.page != new.page || old.windows != new.windows else { return update }
    let area = area(of: new).intersection(grid.bounds)
    guard !area.isEmpty else {
      update.add(bytes: clear())
      return update
    }
    flattened.take(new)
    let frame = cell.pixels(of: area)
    let bitmap = Bitmap(width: frame.width, height: frame.height, pixels: flattened.pixels(of: frame, over: 0))
    shown = (bitmap, area)
    let keys = "a=T,U=1,i=\(id),p=1,c=\(area.width),r=\(area.height)"
    update.add(bytes: Tmux.passing(KittyCommands.sending(bitmap, keys: keys, share: share)))
    update.hasPixels = true
    return update
  }

  /// Returns the grid with placeholders under the image. A cell holds either text or a piece of the image, so text
  /// stays where the image is translucent, as in a shadow.
  func marked(_ grid: Grid) -> Grid {
    guard let (bitmap, area) = shown else { return grid }
    var marked = grid
    marked.clip = grid.bounds
    for window in layer.windows.map(area.intersection) {
      for row in window.rows {
        for column in window.columns {
          let (x, y, under) = (column - area.x, row - area.y, grid[column, row])
          let alpha = bitmap[x * cell.width + cell.width / 2, y * cell.height + cell.height / 2] >> 24
          guard under.glyph == .space || alpha > 200 else { continue }
          let glyph = Glyph(Self.placeholder, marks: (Self.numbers[y], Self.numbers[x]))
          marked.put(Cell(glyph, .indexed(id), on: under.background), column: column, row: row)
        }
      }
    }
    return marked
  }

  mutating func clear() -> [UInt8] {
    shown.take() == nil ? [] : Tmux.passing([KittyCommands.deletion(of: Int(id))])
  }

  private func area(of layer: ImageLayer) -> Rect {
    guard let image = layer.images.first, let window = layer.windows.first else { return Rect(width: 0, height: 0) }
    var area = cell.cells(under: layer.images.reduce(image.frame) { $0.union($1.frame) })
    if layer.isMoving {
      let (left, top) = (area.x % Self.step.columns, area.y % Self.step.rows)
      area = Rect(x: area.x - left, y: area.y - top, width: area.width + left, height: area.height + top)
    }
    area = area.intersection(layer.windows.reduce(window) { $0.union($1) })
    return area.centered(width: min(area.width, Self.numbers.count), height: min(area.height, Self.numbers.count))
  }
}
