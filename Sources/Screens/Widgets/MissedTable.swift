import Canvas
import Learning
import UnicodeText

/// Missed cards, one to a row, in columns as wide as their content.
struct MissedTable: Equatable {
  private enum Column {
    case question, pronunciation, answer

    func text(of card: FlashCard) -> String {
      switch self {
      case .question: card.challenge.questionLine
      case .pronunciation: card.challenge.pronunciationLine ?? ""
      case .answer: card.challenge.answerLine
      }
    }

    func style(in theme: Theme) -> Style {
      switch self {
      case .question: theme.text.adding(.bold)
      case .pronunciation: theme.muted
      case .answer: theme.text
      }
    }
  }

  private static let gap: Int = 2
  private static let leastWidthForThree: Int = 46
  /// The most cards that are measured besides those in sight. Measuring them keeps the columns still as the list
  /// scrolls.
  private static let mostMeasured: Int = 100

  private let columns: [Column]
  private let widths: [Int]
  private let rows: [[String]]

  init(showing visible: ArraySlice<FlashCard>, of cards: [FlashCard], width: Int) {
    let measured = cards.prefix(Self.mostMeasured) + visible
    // Answer-first, the pronunciation is the answer's.
    let isReversed = measured.allSatisfy(\.challenge.isReversed)
    let order: [Column] = isReversed ? [.question, .answer, .pronunciation] : [.question, .pronunciation, .answer]
    let shown = width < Self.leastWidthForThree ? order.filter { $0 != .pronunciation } : order
    let columns = shown.filter { column in measured.contains { !column.text(of: $0).isEmpty } }
    let wanted = columns.map { column in measured.map { column.text(of: $0).cellWidth }.max() ?? 0 }
    self.columns = columns
    widths = Self.fit(wanted, into: width - Self.gap * (columns.count - 1))
    rows = visible.map { card in columns.map { $0.text(of: card) } }
  }

  func draw(in frame: Rect, theme: Theme, on grid: inout Grid) {
    let block = frame.centered(width: widths.reduce(0, +) + Self.gap * (widths.count - 1))
    var offset = 0
    for (index, column) in columns.enumerated() {
      let strip = block.column(offset, width: widths[index])
      for (row, texts) in rows.enumerated() {
        grid.draw(texts[index], in: strip.row(row), .left, column.style(in: theme))
      }
      offset += strip.width + Self.gap
    }
  }

  /// Returns the widths cut down to fit `room`, taking from the widest column first.
  private static func fit(_ wanted: [Int], into room: Int) -> [Int] {
    var widths = wanted.map { min($0, room) }
    while widths.reduce(0, +) > room, let widest = widths.indices.max(by: { widths[$0] < widths[$1] }) {
      widths[widest] -= 1
    }
    return widths
  }
}
