import Canvas
import Platform

/// Where the parts of a match go: questions on the left and answers on the right, between the clock and a remark.
struct MatchLayout {
  private let block: Rect
  /// The rows from the top of one tile to the top of the next.
  private let pitch: Int

  /// A last board with fewer than `mostPairs` keeps the size of tile that the others had.
  init(area: Rect, pairs: Int, mostPairs: Int) {
    pitch = ((area.height - 3) / mostPairs).clamped(to: 1...4)
    block = area.centered(widthUpTo: 96).centered(height: pitch * pairs + 3)
  }

  var clock: Rect { block.row(0) }
  var remark: Rect { block.lastRow }
  var tileSize: Rect { Rect(width: tileWidth, height: rows(of: 0).height) }

  func question(_ index: Int) -> Rect { rows(of: index).column(0, width: tileWidth) }
  func answer(_ index: Int) -> Rect { rows(of: index).column(block.width - tileWidth, width: tileWidth) }

  private var tileWidth: Int { block.width / 2 - 2 }

  private func rows(of index: Int) -> Rect {
    let gap = pitch > 1 ? 1 : 0
    return block.row(1 + index * pitch + gap, height: pitch - gap)
  }
}
