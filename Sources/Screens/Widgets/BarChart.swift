import Canvas
import Platform

/// A bar for each day, in two parts, over a scale and a few labels. Where days outnumber columns, a bar is their mean.
struct BarChart {
  private static let axisWidth: Int = 6

  private let days: [(lower: Int, upper: Int)]
  private let label: (Int) -> String

  init(_ days: [(lower: Int, upper: Int)], label: @escaping (Int) -> String) {
    self.days = days
    self.label = label
  }

  func draw(in frame: Rect, lower: Style, upper: Style, theme: Theme, on grid: inout Grid) {
    let (room, rows) = (max(1, frame.width - Self.axisWidth), frame.height - 1)
    let span = max(1, (days.count + room - 1) / room)
    let bars = stride(from: 0, to: days.count, by: span).map { start -> (lower: Int, total: Int) in
      let part = days[start..<min(start + span, days.count)]
      let mean = { (sum: Int) in (sum + part.count - 1) / part.count }
      return (mean(part.reduce(0) { $0 + $1.lower }), mean(part.reduce(0) { $0 + $1.lower + $1.upper }))
    }
    guard let most = bars.map(\.total).max(), most > 0, rows > 0 else { return }
    let pitch = (room / bars.count).clamped(to: 1...7)
    grid.draw(String(most), in: frame.row(0).column(0, width: Self.axisWidth - 1), .right, theme.muted)
    let blocks = Array(theme.isCoarse ? " ▄▄▄▄▄███" : " ▁▂▃▄▅▆▇█")
    let labelStep = pitch >= 4 ? (9 + pitch - 1) / pitch : 7
    for (place, bar) in bars.enumerated() {
      let offset = Self.axisWidth + place * pitch
      // Rounded up, so that a single card shows.
      let (eighths, lowerRows) = (
        (bar.total * rows * 8 + most - 1) / most, bar.lower == bar.total ? rows : (bar.lower * rows + most / 2) / most
      )
      for row in 0..<rows {
        let text = String(repeating: blocks[(eighths - row * 8).clamped(to: 0...8)], count: max(1, pitch - 1))
        grid.draw(
          text, in: frame.row(rows - 1 - row).column(offset, width: pitch), .left, row < lowerRows ? lower : upper)
      }
      // A label is wider than a bar, so a tick shows which bar it belongs to.
      let (line, text) = (
        frame.lastRow.column(offset, width: frame.width - offset), (pitch == 1 ? "└" : "└ ") + label(place * span)
      )
      if place % labelStep == 0, text.count <= line.width { grid.draw(text, in: line, .left, theme.muted) }
    }
  }
}
