import Canvas
import Gestures
import UnicodeText

/// A list of actions over the tab: `more`, a row's actions, or a question before something drastic.
final class MenuPanel: Screen {
  private let context: Context
  private let title: String
  private let message: String
  private let items: [Binding]
  private let list: RowList = RowList()

  init(_ context: Context, title: String, message: String = "", items: [Binding]) {
    (self.context, self.title, self.message) = (context, title, message)
    self.items = items + [Binding([.escape], message.isEmpty ? "close" : "cancel", help: "", rank: nil) {}]
  }

  var keymap: [Binding] {
    let own = [
      Binding([.enter], "choose", help: "", rank: 0) { [self] in choose(items[list.selected]) },
      Binding([.escape, "m"], "close", help: "", rank: 0) { [context] in context.panel = nil },
    ]
    // The arrows are for getting round a menu, and must not grade the card behind it.
    return own
      + items.map { item in
        Binding(item.keys.filter { $0 != .left && $0 != .right }, item.label, help: "", rank: nil) { [self] in
          choose(item)
        }
      }
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: items.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let width = min(area.width, 44)
    let lines =
      message.isEmpty ? [] : scene.wrap(StyledText(message + "\n"), width: width - 4).prefix(area.height - 4)
    let inner = scene.box(title: title, in: area.centered(width: width, height: items.count + lines.count + 2))
    scene.lines("message", Array(lines), in: inner.row(0, height: lines.count), .left, scene.theme.text)
    list.layOut(
      "menu", count: items.count, in: inner.dropping(rows: lines.count).inset(columns: -1), context: context,
      scene: &scene
    ) {
      RowList.Row(title: items[$0].label, trailing: items[$0].keys.first?.name ?? "")
    } tap: { [self] index, _ in
      choose(items[index])
    }
  }

  private func choose(_ item: Binding) {
    context.panel = nil
    item.run()
  }
}
