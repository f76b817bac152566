import Canvas

/// Where the parts of the Learn tab go.
struct LearnLayout {
  /// An area this high keeps its last row clear of the largest card.
  static let leastHeightWithMargin: Int = 18
  /// The `room` past which a card grows more slowly, so that it still looks like a card in a very large window.
  private static let slowGrowthFrom: Double = 1.35
  private static let leastGrowth: Double = 0.85
  /// The rows under the card: the edge of the stack, the caption and the score.
  private static let rowsBelow: Int = 3

  let instructions: Rect
  let card: Rect
  /// The line under the stack, or the rows that a presenter has there.
  private(set) var caption: Rect
  private(set) var score: Rect
  /// The progress bar's place under the score; nil if no row is free there.
  var progress: Rect?
  let tray: Rect
  /// How far each card under the top one shows, in half rows.
  let stackStep: Double

  /// How large a tab's area is beside that of an 80×24 window.
  static func room(in area: Rect) -> Double { min(Double(area.width) / 80, Double(area.height + 2) / 24) }

  /// At 80×24 a card with little on it is 38×12, which is 320:210 as seen, and a roomy one 64×16.
  static func sizes(in area: Rect, instructionRows: Int, scale: Double) -> CardFace.Sizes {
    let room = room(in: area)
    let growth = growth(forRoom: room) * scale
    let margin = area.height >= leastHeightWithMargin ? 1 : 0
    let most = Rect(width: area.width - 2, height: area.height - instructionRows - rowsBelow - margin)
    func size(_ width: Double, _ height: Double, growth: Double) -> Rect {
      Rect(width: Int((width / 2 * growth).rounded()) * 2, height: Int((height * growth).rounded())).intersection(most)
    }
    return CardFace.Sizes(
      least: size(38, 12, growth: growth), roomy: size(64, 16, growth: growth),
      pictured: size(64, 17, growth: max(growth, room * scale)), most: most)
  }

  /// Adds rows to the caption and moves the score down. The layout's area must have been shortened by as many rows.
  mutating func widenCaption(by rows: Int) {
    caption = caption.row(0, height: 1 + rows)
    score = score.row(rows)
    progress = progress?.row(rows)
  }

  private static func growth(forRoom room: Double) -> Double {
    guard room > slowGrowthFrom else { return max(room, leastGrowth) }
    return slowGrowthFrom + (room - slowGrowthFrom) / 2
  }

  init(area: Rect, instructionRows: Int, card size: Rect) {
    let fixedRows = instructionRows + Self.rowsBelow
    let spare = area.height - fixedRows - size.height
    let above =
      switch spare {
      case 5...: 2
      case 3...: 1
      default: 0
      }
    let below = spare >= 4 ? 1 : 0
    let block = area.centered(height: fixedRows + size.height + above + below)
    instructions = block.row(0, height: instructionRows)
    card = block.row(instructionRows + above, height: size.height).centered(width: size.width)
    caption = block.row(block.height - 2)
    score = block.lastRow
    progress = block.maxY < area.maxY ? block.row(block.height).centered(width: min(area.width - 4, 28)) : nil
    tray = area.row(area.height - 3, height: 3).centered(width: 24)
    stackStep = below > 0 ? 2 : 1
  }
}
