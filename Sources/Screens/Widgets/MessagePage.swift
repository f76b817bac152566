import Canvas
import Content
import Gestures
import Learning
import UnicodeText

/// A heading, a few lines, the cards that were missed, and buttons: the end of a round or a quiz, or an empty tab.
final class MessagePage {
  /// What the page says. Its owner keeps this, and passes it in each time.
  struct Content {
    var title: String
    var lines: [String] = []
    var missed: [FlashCard] = []
    var buttons: [Binding]
    /// What Enter does, on a page where no button is selected until the arrows reach one.
    var idle: Binding?
  }

  private static let widestMissedList: Int = 110

  private var selected: Int = 0
  private var missedScroll: ScrollOffset = ScrollOffset()

  func reset() {
    selected = 0
    missedScroll.rewind()
  }

  /// The buttons' own keys, and Enter for the selected one.
  func keymap(_ content: Content) -> [Binding] {
    let idle = selection(in: content) < 0 ? [content.idle].compactMap { $0 } : []
    return idle
      + content.buttons.enumerated().map { index, button in
        let isSelected = index == selection(in: content)
        var binding = button
        if isSelected { binding.also = [.accept] }
        binding.rank = isSelected ? 0 : 2
        return binding
      }
  }

  /// Down goes through the missed cards that do not fit, and then the buttons.
  func move(by step: Int, _ content: Content) -> Bool {
    if selected == 0, missedScroll.move(by: step) { return true }
    guard selected + step >= 0, selection(in: content) + step < content.buttons.count else { return false }
    selected += step
    return true
  }

  func layOut(_ content: Content, in area: Rect, scene: inout Scene) {
    let wrapped = content.lines.flatMap { scene.wrap(StyledText($0), width: area.width - 2) }
    let lines = Array(wrapped.prefix(max(1, area.height - 5)))
    let fixedRows = 1 + lines.count + content.buttons.count
    let wantedMissedRows = content.missed.count + 1
    let gap = area.height >= fixedRows + 3 + min(wantedMissedRows, 4) ? 1 : 0
    let spareRows = max(0, area.height - fixedRows - 4 * gap)
    let missedRows = content.missed.isEmpty ? 0 : min(wantedMissedRows, spareRows)
    let gapCount = missedRows > 0 ? 3 : 2
    let block = area.centered(height: fixedRows + missedRows + gap * gapCount)

    scene.text("title", content.title, in: block.row(0), .center, scene.theme.accent.adding(.bold))
    scene.lines("message", lines, in: block.row(1 + gap, height: lines.count), .center, scene.theme.text)
    var row = block.row(1 + lines.count + 2 * gap)
    missedScroll.fit(overflow: missedRows > 1 ? wantedMissedRows - missedRows : 0)
    if missedRows > 0 {
      let width = min(area.width - 2, Self.widestMissedList)
      layOutMissed(content.missed, in: row.row(0, height: missedRows).centered(width: width), scene: &scene)
      row = row.row(missedRows + gap)
    }
    layOutButtons(of: content, from: row, above: area.maxY, scene: &scene)
  }

  /// Returns the index of the selected button, or -1 for none.
  private func selection(in content: Content) -> Int {
    min(selected - (content.idle == nil ? 0 : 1), content.buttons.count - 1)
  }

  private func layOutMissed(_ cards: [FlashCard], in frame: Rect, scene: inout Scene) {
    let first = missedScroll.rows
    let visible = cards.dropFirst(first).prefix(frame.height - 1)
    let table = MissedTable(showing: visible, of: cards, width: frame.width)
    let position = "\(first + 1)–\(first + visible.count) of \(cards.count)"
    let heading = missedScroll.isScrollable ? "Missed \(position) (↑ ↓)" : "Missed"
    scene.add("missed", in: frame, model: table, state: heading) { [theme = scene.theme] grid in
      grid.draw(heading, in: frame, .center, theme.muted)
      table.draw(in: frame.dropping(rows: 1), theme: theme, on: &grid)
    }
  }

  private func layOutButtons(of content: Content, from row: Rect, above bottom: Int, scene: inout Scene) {
    let width = (content.buttons.map(\.help.cellWidth).max() ?? 0) + 6
    // In a low window the buttons scroll with the selection.
    let first = max(0, selection(in: content) + 1 - (bottom - row.y))
    for (index, button) in content.buttons.enumerated().dropFirst(first) where row.y + index - first < bottom {
      let frame = row.row(index - first).centered(width: width)
      let isSelected = scene.isFocused && index == selection(in: content)
      scene.button("button \(index)", button.help, in: frame, isSelected: isSelected, run: button.run)
    }
  }
}
