import Canvas
import Gestures
import Platform

/// Where a writing pad goes, and what it leaves for the card.
struct PadLayout {
  /// The pad's rows in an 80×24 window. It has twice as many columns, and so looks square.
  private static let usualRows: Int = 20
  private static let leastRows: Int = 10
  /// The space that a card needs, with the lines of text round it.
  private static let card: Rect = Rect(width: 38, height: 12)

  let pad: Rect
  let rest: Rect

  /// The pad lies beside the card, or under it if it can be larger there.
  init(in area: Rect, scale: Double) {
    let room = LearnLayout.room(in: area)
    let wanted = max(Self.leastRows, Int(Double(Self.usualRows) * max(1, (room + 1) / 2) * scale))
    // The last row is for notices.
    let free = area.row(0, height: area.height - (area.height >= LearnLayout.leastHeightWithMargin ? 1 : 0))
    let beside = min(wanted, free.height, max(area.width / 4, (area.width - Self.card.width - 2) / 2))
    let under = min(wanted, free.height - Self.card.height, (area.width - 2) / 2)
    if under > beside {
      pad = free.row(free.height - under, height: under).centered(width: 2 * under)
      rest = area.row(0, height: pad.y - area.y)
    } else {
      let spare = area.width - 2 * beside
      let left = min(spare - min(1, spare / 21), (2 * spare + Self.card.width) / 3)
      pad = area.column(left, width: 2 * beside).row((free.height - beside + 1) / 2, height: beside)
      rest = area.column(0, width: left)
    }
  }
}

extension Rect {
  /// Returns a point on the screen as shares of this rectangle's width and height. They may lie outside 0...1.
  func share(of point: Point) -> Point {
    Point(x: (point.x - Double(x)) / Double(width), y: (point.y / 2 - Double(y)) / Double(height))
  }
}
