import Canvas
import Gestures
import Learning
import UnicodeText

/// A heading, a few lines, the cards that were missed, and buttons: the end of a round or a quiz, or an empty tab.
final class MessagePage {
  struct Content {
    var title: String
    var lines: [String] = []
    var missed: [FlashCard] = []
    var buttons: [Binding]
  }

  private var (selected, firstMissed, hiddenMissed): (Int, Int, Int) = (0, 0, 0)

  func reset() { (selected, firstMissed) = (0, 0) }

  /// The buttons' own keys, and Enter for the selected one.
  func keymap(_ content: Content) -> [Binding] {
    content.buttons.enumerated().map { index, button in
      let isSelected = index == min(selected, content.buttons.count - 1)
      return Binding(
        (isSelected ? [.enter] : []) + button.keys, button.label, help: button.help, rank: isSelected ? 0 : 2,
        run: button.run)
    }
  }

  /// Down goes through the missed cards that do not fit, and then the buttons.
  func move(by step: Int, _ content: Content) -> Bool {
    if selected == 0, (0...hiddenMissed).contains(firstMissed + step) {
      firstMissed += step
    } else if content.buttons.indices.contains(selected + step) {
      selected += step
    } else {
      return false
    }
    return true
  }

  func layOut(_ content: Content, in area: Rect, scene: inout Scene) {
    let theme = scene.theme
    let lines = content.lines.flatMap { scene.wrap(StyledText($0), width: area.width - 2) }.prefix(
      max(1, area.height - 5))
    let fixed = 1 + lines.count + content.buttons.count
    let gap = area.height >= fixed + 3 + min(content.missed.count + 1, 4) ? 1 : 0
    let missedRows = content.missed.isEmpty ? 0 : min(content.missed.count + 1, max(0, area.height - fixed - 4 * gap))
    var row = area.centered(height: fixed + missedRows + gap * (missedRows > 0 ? 3 : 2)).row(0)
    scene.text("title", content.title, in: row, .center, theme.accent.adding(.bold))
    scene.lines("message", Array(lines), in: row.row(1 + gap, height: lines.count), .center, theme.text)
    row = row.row(1 + lines.count + 2 * gap)
    hiddenMissed = missedRows > 1 ? content.missed.count - missedRows + 1 : 0
    firstMissed = min(firstMissed, hiddenMissed)
    if missedRows > 0 {
      let shown = content.missed.dropFirst(firstMissed).prefix(missedRows - 1).map {
        [$0.challenge.questionLine, $0.challenge.answerLine]
      }
      let heading =
        "Missed"
        + (hiddenMissed > 0 ? " \(firstMissed + 1)–\(firstMissed + shown.count) of \(content.missed.count) (↑ ↓)" : "")
      let frame = row.row(0, height: missedRows).centered(width: min(area.width - 2, 76))
      scene.add("missed", in: frame, model: shown, state: heading) { grid in
        grid.draw(heading, in: frame, .center, theme.muted)
        for (index, sides) in shown.enumerated() {
          let (line, half) = (frame.row(index + 1), frame.width / 2 - 1)
          grid.draw(sides[0], in: Rect(x: line.x, y: line.y, width: half, height: 1), .right, theme.text.adding(.bold))
          grid.draw(sides[1], in: Rect(x: line.maxX - half, y: line.y, width: half, height: 1), .left, theme.text)
        }
      }
      row = row.row(missedRows + gap)
    }
    let width = (content.buttons.map(\.help.count).max() ?? 0) + 6
    for (index, button) in content.buttons.enumerated() where row.y + index < area.maxY {
      let isSelected = index == min(selected, content.buttons.count - 1) && scene.isFocused
      scene.button(
        "button \(index)", button.help, in: row.row(index).centered(width: width), isSelected: isSelected,
        run: button.run)
    }
  }
}

extension Scene {
  mutating func button(_ name: String, _ title: String, in frame: Rect, isSelected: Bool, run: @escaping Command) {
    add(name, in: frame, model: title, state: isSelected) { [theme] grid in
      grid.fill(frame, with: (isSelected ? theme.focus.background : theme.band) ?? theme.page)
      grid.draw(title, in: frame, .center, isSelected ? theme.focus.adding(.bold) : theme.text)
      if isSelected { grid.draw(" ›", in: frame, .left, theme.focus) }
    }
    onTap(frame, run: run)
  }
}

extension Challenge {
  /// A side on one line; one that is only a picture or a sound goes by its name.
  var questionLine: String { question.text.collapsed.nonEmpty ?? extras.questionMedia.first?.name ?? "" }
  var answerLine: String { choiceText ?? extras.answerMedia.first?.name ?? "" }
}
