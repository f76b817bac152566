import Canvas
import Keymap

/// The bottom row: the few actions that are most wanted now. The rest are under `more`.
struct ActionRow {
  /// An action, with the name of the key that is shown for it.
  struct Item {
    let binding: Binding
    /// The key's name. Empty while a text field takes all of the action's keys.
    let key: String

    let width: Int

    init(binding: Binding, key: String) {
      self.binding = binding
      self.key = key
      width = key.count + (key.isEmpty ? 0 : 1) + binding.label.count
    }
  }

  private struct Caption: Equatable {
    var key: String
    var label: String
  }

  /// The most actions that the row shows besides more, help and quit, when the rest can be found under `more`.
  private static let mostOwn: Int = 5
  private static let narrowGap: Int = 2
  private static let wideGap: Int = 3

  let items: [Item]
  private let frame: Rect
  private let gap: Int

  init(_ keymap: [Binding], in frame: Rect, isTyping: Bool) {
    var items = Self.candidates(in: keymap, isTyping: isTyping)
    let standing: Set<Action?> = [.more, .help, .quit]
    while items.contains(where: { $0.binding.action == .more }),
      items.count(where: { !standing.contains($0.binding.action) }) > Self.mostOwn
    {
      let own = items.indices.filter { !standing.contains(items[$0].binding.action) }
      items.remove(at: own[Self.leastWanted(of: own.map { items[$0] }) ?? 0])
    }
    while Self.width(of: items, gap: Self.narrowGap) > frame.width, let index = Self.leastWanted(of: items) {
      items.remove(at: index)
    }
    self.items = items
    self.frame = frame
    gap = Self.width(of: items, gap: Self.wideGap) < frame.width ? Self.wideGap : Self.narrowGap
  }

  func layOut(focused: Int?, scene: inout Scene) {
    var frames: [Rect] = []
    var column = gap - 1
    for item in items {
      let place = Rect(x: column, y: frame.y, width: item.width, height: 1)
      frames.append(place)
      scene.onTap(place.inset(columns: -1), run: item.binding.run)
      column += item.width + gap
    }
    let captions = items.map { Caption(key: $0.key, label: $0.binding.label) }
    scene.add("action row", in: frame, model: captions, state: focused) { [theme = scene.theme] grid in
      for (index, place) in frames.enumerated() {
        let isFocused = index == focused
        if isFocused { grid.fill(place.inset(columns: -1), with: theme.focusFill) }
        grid.draw(captions[index].key, in: place, .left, (isFocused ? theme.focus : theme.text).adding(.bold))
        grid.draw(captions[index].label, in: place, .right, isFocused ? theme.focus : theme.muted)
      }
    }
  }

  /// Returns the ranked bindings as items. While typing, those whose keys the text field takes are left to the `more`
  /// menu, provided that `more` itself still has a key.
  private static func candidates(in keymap: [Binding], isTyping: Bool) -> [Item] {
    let items = keymap.filter { $0.rank != nil }.map { binding in
      let key = binding.keys.first { !isTyping || !$0.isTakenByTextField }
      return Item(binding: binding, key: key?.name ?? "")
    }
    guard isTyping, items.contains(where: { $0.binding.action == .more && !$0.key.isEmpty }) else { return items }
    return items.filter { !$0.key.isEmpty }
  }

  /// Returns the columns that the items take, with one of margin on each side.
  private static func width(of items: [Item], gap: Int) -> Int {
    items.reduce(0) { $0 + $1.width } + gap * (items.count - 1) + 2
  }

  /// Returns the index of the item to drop first: the last of those with the highest rank.
  private static func leastWanted(of items: [Item]) -> Int? {
    func rank(_ index: Int) -> Int { items[index].binding.rank ?? 0 }
    return items.indices.reversed().max { rank($0) < rank($1) }
  }
}
