import Canvas
import Learning
import Platform
import UnicodeText

/// A deck's tags as a tree that unfolds. Picking one adds it to the search, or takes it out.
final class TagPanel: Screen {
  private let context: Context
  private let counts: [String: Int]
  /// Every tag and every parent of one, each before its children.
  private let names: [String]
  private let parents: Set<String>
  private let isPicked: (String) -> Bool
  private let pick: (String) -> Void
  private let list: RowList = RowList()
  private var unfolded: Set<String> = []
  private var shown: [String] = []

  init(
    _ context: Context, tags: [(name: String, count: Int)], isPicked: @escaping (String) -> Bool,
    pick: @escaping (String) -> Void
  ) {
    self.context = context
    self.isPicked = isPicked
    self.pick = pick
    counts = Dictionary(tags.map { ($0.name, $0.count) }, uniquingKeysWith: +)
    let lineages = tags.map { DeckName.lineage(of: $0.name) }
    let all = lineages.joined().uniqued()
    let places = Dictionary(uniqueKeysWithValues: zip(all, all.indices))
    names = all.map { (name: $0, path: DeckName.lineage(of: $0).compactMap { places[$0] }) }
      .sorted { $0.path.lexicographicallyPrecedes($1.path) }.map(\.name)
    parents = Set(lineages.flatMap { $0.dropLast() })
    setUnfolded(names.count <= 16 ? parents : [])
  }

  var keymap: [Binding] {
    let name = shown[min(list.selected, shown.count - 1)]
    let folding = [
      Binding(.nextValue, "unfold", rank: parents.isEmpty ? nil : 1) { [self] in setUnfolded(unfolded.union([name])) },
      Binding(.previousValue, "fold", rank: parents.isEmpty ? nil : 1) { [self] in
        setUnfolded(unfolded.subtracting([name]))
      },
    ]
    return [Binding(.accept, "choose", rank: 0) { [self] in choose(name) }] + folding + [
      Binding(.cancel, "close", rank: 0, run: context.navigation.closePanel)
    ]
  }

  func move(by step: Int) -> Bool { list.move(by: step, count: shown.count) }

  func layOut(in area: Rect, scene: inout Scene) {
    let frame = scene.box(title: "Tags", in: area.centered(width: 56, height: names.count + 2)).inset(columns: -1)
    list.layOut("tags", count: shown.count, in: frame, context: context, scene: &scene) { index in
      let name = shown[index]
      let levels = DeckName.levels(of: name)
      let arrow = parents.isEmpty ? "" : !parents.contains(name) ? "  " : unfolded.contains(name) ? "▾ " : "▸ "
      let label = (isPicked(name) ? "✓ " : "") + (levels.last ?? name) + (counts[name].map { " (\($0))" } ?? "")
      return RowList.Row(title: String(repeating: "  ", count: levels.count - 1) + arrow + label)
    } tap: { [self] index, column in
      let name = shown[index]
      list.selected = index
      let isOnArrow = parents.contains(name) && column < frame.x + 2 + 2 * DeckName.levels(of: name).count
      if isOnArrow { setUnfolded(unfolded.symmetricDifference([name])) } else { choose(name) }
    }
  }

  private func setUnfolded(_ next: Set<String>) {
    unfolded = next
    shown = names.filter { DeckName.lineage(of: $0).dropLast().allSatisfy(next.contains) }
  }

  private func choose(_ name: String) {
    context.navigation.closePanel()
    pick(name)
  }
}
