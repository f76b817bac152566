import Canvas
import Keymap
import UnicodeText

/// Every action that applies now. Typing narrows them, and also finds those of the other tabs.
final class PalettePanel: Screen {
  private static let width: Int = 76

  private let context: Context
  private let here: [Binding]
  private let elsewhere: [Binding]
  private let editor: LineEditor = LineEditor("")
  private let list: RowList = RowList()
  private var found: (text: String, items: [Binding])

  init(_ context: Context, here: [Binding], elsewhere: [Binding]) {
    (self.context, self.here, self.elsewhere) = (context, here.bound(by: context.keys), elsewhere)
    found = ("", self.here)
  }

  var field: LineEditor? { editor }

  var keymap: [Binding] {
    let run = found.items[safe: list.selected].map { item in
      Binding(.accept, "choose", rank: 0) { [self] in choose(item) }
    }
    return [run].compactMap { $0 } + [Binding(.cancel, "close", rank: 0, run: context.navigation.closePanel)]
  }

  func prepare() {
    guard found.text != editor.text else { return }
    let (text, others) = (editor.text.trimmed, elsewhere.filter { other in !here.contains { $0.label == other.label } })
    let ranked = (here + others).compactMap { item in Self.rank(of: item, for: text).map { (rank: $0, item: item) } }
    found = (editor.text, text.isEmpty ? here : ranked.sorted { $0.rank < $1.rank }.map(\.item))
    list.selected = 0
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: found.items.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    // The box's top stays in place as the list of matches shrinks.
    let whole = area.centered(width: Self.width, height: max(here.count, 10) + 4)
    let inner = scene.box(title: "Actions", in: whole.row(0, height: min(whole.height, max(1, found.items.count) + 4)))
    let (line, items) = (inner.row(0), found.items)
    editor.layOut("palette", in: line, scene: &scene)
    if editor.text.isEmpty {
      let place = line.column(2, width: line.width - 2)
      scene.text("advice", "Type to find any action or setting", in: place, .left, scene.theme.muted)
    }
    let frame = inner.dropping(rows: area.isRoomy ? 2 : 1).inset(columns: -1)
    guard !items.isEmpty else {
      return scene.text("none", "No action has that name", in: frame.row(0), .center, scene.theme.muted)
    }
    let labelWidth = frame.width >= 60 ? 21 : frame.width - 12
    list.layOut("actions", count: items.count, in: frame, context: context, scene: &scene) { index in
      let cells = [
        RowList.Cell(text: items[index].label, offset: 0, width: labelWidth - 1),
        RowList.Cell(text: items[index].help, offset: labelWidth, width: frame.width - labelWidth - 12, isMuted: true),
      ]
      return RowList.Row(title: "", cells: cells.filter { $0.width > 0 }, trailing: items[index].keys.first?.name ?? "")
    } tap: { [self] index, _ in
      choose(items[index])
    }
  }

  /// Returns how well an item matches, lowest first: by its key or whole label, its label's start, its label's words,
  /// and then its help. Nil if it does not match.
  private static func rank(of item: Binding, for text: String) -> Int? {
    let (wanted, label) = (text.searchFolded, item.label.searchFolded)
    if item.keys.contains(where: { $0.name == text }) || label == wanted { return 0 }
    if label.begins(wanted) { return 1 }
    func has(_ text: String) -> Bool {
      let words = text.split { !$0.isLetter && !$0.isNumber }
      return wanted.substituting("_", " ").words.allSatisfy { start in words.contains { $0.hasPrefix(start) } }
    }
    return has(label)
      ? 2 : has([label, item.help.searchFolded, item.action?.rawValue ?? ""].joined(separator: " ")) ? 3 : nil
  }

  private func choose(_ item: Binding) {
    context.navigation.closePanel()
    item.run()
  }
}
