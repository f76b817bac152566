import Canvas

/// The bottom row: as many of the actions that apply now as fit.
struct ActionRow {
  struct Item {
    let binding: Binding
    /// Empty while a text field has all of the action's keys.
    let key: String

    var width: Int { key.count + (key.isEmpty ? 0 : 1) + binding.label.count }
  }

  private(set) var items: [Item]
  private let frame: Rect
  private let gap: Int

  init(_ keymap: [Binding], in frame: Rect, isTyping: Bool) {
    self.frame = frame
    var items = keymap.filter { $0.rank != nil }.map {
      Item(binding: $0, key: $0.keys.first { !isTyping || !$0.edits }?.name ?? "")
    }
    func width(gap: Int) -> Int { items.reduce(2 - gap) { $0 + $1.width + gap } }
    while width(gap: 2) > frame.width,
      let last = items.indices.reversed().max(by: { items[$0].binding.rank ?? 0 < items[$1].binding.rank ?? 0 })
    {
      items.remove(at: last)
    }
    gap = width(gap: 3) < frame.width ? 3 : 2
    self.items = items
  }

  func layOut(focused: Int?, scene: inout Scene) {
    var (frames, column): ([Rect], Int) = ([], gap - 1)
    for item in items {
      frames.append(Rect(x: column, y: frame.y, width: item.width, height: 1))
      scene.onTap(Rect(x: column - 1, y: frame.y, width: item.width + 2, height: 1), run: item.binding.run)
      column += item.width + gap
    }
    let texts = items.map { [$0.key, $0.binding.label] }
    scene.add("action row", in: frame, model: texts, state: focused) { [theme = scene.theme] grid in
      for (index, frame) in frames.enumerated() {
        if index == focused { grid.fill(frame.inset(columns: -1), with: theme.focus.background ?? theme.page) }
        grid.draw(texts[index][0], in: frame, .left, (index == focused ? theme.focus : theme.text).adding(.bold))
        grid.draw(texts[index][1], in: frame, .right, index == focused ? theme.focus : theme.muted)
      }
    }
  }
}
