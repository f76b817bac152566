import Canvas

/// Where the parts of the Learn tab go.
struct LearnLayout {
  /// The instructions, the edge of the stack, the line under it and the score.
  private static let fixedRows: Int = 5

  let instructions: Rect
  let card: Rect
  let aside: Rect
  let score: Rect
  let tray: Rect
  /// How far each card under the top one shows, in half rows.
  let stackStep: Double

  /// The size of a card with little on it: 38×12 at 80×24, which is 320:210 as seen.
  static func sizes(in area: Rect, scale: Double) -> (least: Rect, most: Rect) {
    let room = min(Double(area.width) / 80, Double(area.height + 2) / 24)
    // In a very large window a card grows more slowly, since its text does not grow at all.
    let growth = (room > 1.35 ? 1.35 + (room - 1.35) / 2 : max(room, 0.85)) * scale
    let most = Rect(width: area.width - 2, height: area.height - fixedRows - (area.height >= 18 ? 1 : 0))
    return (
      Rect(
        width: min(Int((19 * growth).rounded()) * 2, most.width), height: min(Int((12 * growth).rounded()), most.height)
      ), most
    )
  }

  init(area: Rect, card size: Rect) {
    let spare = area.height - Self.fixedRows - size.height
    let (above, below) = (spare >= 5 ? 2 : spare >= 3 ? 1 : 0, spare >= 4 ? 1 : 0)
    let block = area.centered(height: Self.fixedRows + size.height + above + below)
    instructions = block.row(0, height: 2)
    card = block.row(2 + above, height: size.height).centered(width: size.width)
    aside = block.row(block.height - 2)
    score = block.row(block.height - 1)
    tray = area.row(area.height - 3, height: 3).centered(width: 24)
    stackStep = below > 0 ? 2 : 1
  }
}
