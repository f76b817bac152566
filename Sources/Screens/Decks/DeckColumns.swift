import Canvas
import Learning
import UnicodeText

/// The columns of the deck tree, as many as its width has room for.
struct DeckColumns {
  private static let deepestIndent: Int = 8

  private let width: Int
  private let today: Day
  private let figureWidth: Int
  private let barWidth: Int
  private let examWidth: Int
  private let learntWidth: Int

  /// `width` is that of a row's text.
  init(width: Int, decks: [DeckSummary], today: Day) {
    (self.width, self.today) = (width, today)
    figureWidth = width >= 56 ? 7 : 5
    barWidth = width >= 70 ? 10 : 0
    learntWidth = width >= 44 ? barWidth + 7 : 0
    examWidth = width >= 56 && decks.contains { $0.workload.exam != nil } ? 11 : 0
  }

  var headings: RowList.Row {
    RowList.Row(
      title: "", cells: cells(exam: "Exam", learnt: "Learnt", counts: ["New", "Due", "Total"]), isMuted: true)
  }

  func row(of deck: DeckSummary) -> RowList.Row {
    let levels = deck.name.isEmpty ? [] : DeckName.levels(of: deck.name)
    let name = String(repeating: "  ", count: min(levels.count, Self.deepestIndent)) + (levels.last ?? "All decks")
    guard !deck.isMissing, deck.trouble == nil else {
      let reason = deck.isMissing ? "missing" : deck.leftOut > 0 ? "left for Anki" : "unreadable"
      return RowList.Row(title: name, trailing: reason, isMuted: true)
    }
    let work = deck.workload
    let share = Double(deck.learned) / Double(max(1, work.total))
    let exam = work.exam.map { $0.wait(from: today) }
    var cells = cells(
      exam: exam ?? "", learnt: deck.isInUse ? "\(Int(share * 100))%" : "",
      counts: [work.new, work.due, work.total].map { String($0) })
    if work.due > 0 { cells[1].tint = .accent }
    if barWidth > 0, deck.isInUse {
      let (start, filled) = (
        nameWidth + examWidth + 2, Int((share * Double(barWidth)).rounded(share < 0.5 ? .up : .down))
      )
      cells.append(
        RowList.Cell(text: String(repeating: "─", count: barWidth), offset: start, width: barWidth, tint: .faint))
      cells.append(
        RowList.Cell(text: String(repeating: "━", count: filled), offset: start, width: barWidth, tint: .good))
    }
    return RowList.Row(
      title: "", cells: [RowList.Cell(text: name, offset: 0, width: nameWidth)] + cells, isMuted: !deck.isInUse)
  }

  private var nameWidth: Int { width - 3 * figureWidth - learntWidth - examWidth - 2 }

  private func cells(exam: String, learnt: String, counts: [String]) -> [RowList.Cell] {
    let figures = counts.enumerated().map { place, count in
      RowList.Cell(
        text: count, offset: width - (3 - place) * figureWidth - (place == 2 ? 0 : 1) - 1, width: figureWidth + 1,
        isFigure: true)
    }
    return figures
      + [
        RowList.Cell(text: exam, offset: nameWidth, width: examWidth, isFigure: true),
        RowList.Cell(text: learnt, offset: nameWidth + examWidth, width: learntWidth, isFigure: true),
      ].filter { $0.width > 0 }
  }
}
