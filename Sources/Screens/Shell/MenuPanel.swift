import Canvas
import Content
import Gestures
import UnicodeText

/// A list of actions over the tab: a row's actions, or a question before something drastic.
final class MenuPanel: Screen {
  private let context: Context
  private let title: String
  private let message: String
  private let items: [Binding]
  private let widest: Int
  private let list: RowList = RowList()

  init(
    _ context: Context, title: String, message: String = "", items: [Binding], width: Int = 44, hasClose: Bool = true
  ) {
    self.context = context
    self.title = title
    self.message = message
    let close = Binding(.cancel, message.isEmpty ? "close" : "cancel", rank: nil) {}
    self.items = (items + (hasClose ? [close] : [])).bound(by: context.keys)
    widest = width
  }

  var keymap: [Binding] {
    let own = [
      Binding(.accept, "choose", rank: 0) { [self] in choose(items[list.selected]) },
      Binding(.closeMenu, "close", rank: 0, run: context.navigation.closePanel),
    ]
    let shortcuts = items.map { item in
      var shortcut = Binding(nil, item.label, rank: nil) { [self] in choose(item) }
      // An item's ← or → is no shortcut here: an arrow pressed in a menu must not grade the card behind it.
      shortcut.keys = item.keys.filter { $0 != .left && $0 != .right }
      return shortcut
    }
    return own + shortcuts
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: items.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let width = min(area.width, widest)
    var lines: [TextLine] = []
    if !message.isEmpty {
      lines = Array(scene.wrap(StyledText(message + "\n"), width: width - 4).prefix(area.height - 4))
    }
    let inner = scene.box(title: title, in: area.centered(width: width, height: items.count + lines.count + 2))
    scene.lines("message", lines, in: inner.row(0, height: lines.count), .left, scene.theme.text)
    let listFrame = inner.dropping(rows: lines.count).inset(columns: -1)
    list.layOut("menu", count: items.count, in: listFrame, context: context, scene: &scene) {
      RowList.Row(title: items[$0].label, trailing: items[$0].keys.first?.name ?? "")
    } tap: { [self] index, _ in
      choose(items[index])
    }
  }

  private func choose(_ item: Binding) {
    context.navigation.closePanel()
    item.run()
  }
}
