import Canvas
import PaintJobs

/// One frame of a match's board: each tile that is left, and the slip that is being carried.
struct MatchPicture {
  struct Placed {
    let name: String
    let tile: MatchTile
    let frame: Rect
    let isQuestion: Bool
    let isMarked: Bool
    var isDimmed: Bool = false
  }

  var tiles: [Placed] = []
  /// The question being dragged, as a strip of another colour. Over an answer it moves aside, so as not to hide it.
  var slip: (line: TextLine, frame: Rect)?

  func layOutInCells(scene: inout Scene) {
    let theme = scene.theme
    for placed in tiles {
      let card = Style(
        theme.ink(on: theme.card()).foreground, on: theme.card(opacity: placed.isDimmed ? 0.6 : 1), .bold)
      let answer = placed.isMarked ? theme.focus : Style(theme.text.foreground, on: theme.bandFill)
      let appearance = MatchTile.Appearance(style: placed.isQuestion ? card : answer, isMarked: placed.isMarked)
      scene.add(placed.name, in: placed.tile.extent(in: placed.frame), model: placed.tile, state: appearance) { grid in
        placed.tile.draw(appearance, in: placed.frame, theme: theme, on: &grid)
      }
    }
    layOutSlipInCells(scene: &scene)
  }

  /// Lays the board out in pixels and returns true. Returns false, with nothing laid out, until every tile is painted.
  func layOutInPixels(
    on screen: Graphics.Display, language: String, within area: Rect, paintQueue: PaintQueue, scene: inout Scene
  )
    -> Bool
  {
    let theme = scene.theme
    func image(_ lines: [TextLine], _ caption: TextLine?, in cells: Rect, _ paints: CardColors, isAhead: Bool = false)
      -> ImageLayer.Image?
    {
      // A tile takes a little of the row between it and the next.
      let pixels = screen.cell.pixels(of: cells)
      let size = Rect(width: pixels.width, height: pixels.height + screen.cell.height / (cells.height > 1 ? 3 : -8))
      let tile = Tile(
        lines: lines.map(\.text), caption: caption?.text ?? "", language: language, size: size, paints: paints)
      return paintQueue.image(of: tile, in: pixels, isAhead: isAhead)
    }
    let marking = theme.paints(on: screen, isMarked: true)
    var images = tiles.map { placed -> ImageLayer.Image? in
      let usual = placed.isQuestion ? theme.paints(on: screen) : theme.paints(on: screen, isMarked: false)
      let (lines, caption) = (placed.tile.lines, placed.tile.pronunciation)
      let marked = placed.isQuestion ? nil : image(lines, caption, in: placed.frame, marking, isAhead: true)
      let plain = image(lines, caption, in: placed.frame, usual)
      return (placed.isMarked ? marked ?? plain : plain).map { placed.isDimmed ? $0.dimmed(to: 0.55) : $0 }
    }
    let slipImage = slip.flatMap { line, frame in
      screen.pace == .stands
        ? nil : image([line], nil, in: frame.row(0, height: min(2, tiles.first?.frame.height ?? 1)), marking)
    }
    guard !images.contains(nil) else { return false }
    images.append(slipImage)
    for placed in tiles where placed.isQuestion && placed.isMarked {
      scene.text(
        "mark", "›", in: placed.frame.centered(height: 1).column(placed.frame.width + 1, width: 1), .left,
        theme.accent.adding(.bold))
    }
    scene.show(images.compactMap { $0 }, in: area, isMoving: slip != nil)
    if slipImage == nil { layOutSlipInCells(scene: &scene) }
    return true
  }

  private func layOutSlipInCells(scene: inout Scene) {
    guard let (line, frame) = slip else { return }
    scene.add("carried", in: frame, model: line, floats: true) { [theme = scene.theme] grid in
      grid.fill(frame, with: theme.focusFill)
      grid.draw(line, column: frame.x + 2, row: frame.y) { _ in theme.focus.adding(.bold) }
    }
  }
}
