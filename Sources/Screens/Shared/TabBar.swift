import Canvas
import Learning
import UnicodeText

enum Tab: String, CaseIterable {
  case learn = "Learn"
  case challenge = "Challenge"
  case decks = "Decks"
  case stats = "Stats"
  case settings = "Settings"

  func neighbour(_ step: Int) -> Tab {
    Self.allCases.cycled(from: self, by: step)
  }
}

/// The top row: the tabs, and beside or below them the open deck.
struct TabBar {
  let active: Tab
  let isFocused: Bool
  let store: LearningStore

  /// Returns what is left of `area`.
  func layOut(above area: Rect, scene: inout Scene, select: @escaping (Tab) -> Void) -> Rect {
    let gap = area.width >= 48 ? 3 : 1
    var (frames, column): ([Rect], Int) = ([], gap > 1 ? 2 : 1)
    for tab in Tab.allCases {
      let frame = Rect(x: column, width: tab.rawValue.utf8.count, height: 1)
      scene.onTap(frame.inset(columns: gap > 1 ? -1 : 0)) { select(tab) }
      frames.append(frame)
      column = frame.maxX + gap
    }
    let bar = Rect(width: column - gap + 1, height: 1)
    scene.add("tab bar", in: bar, state: [active.rawValue, String(isFocused)]) {
      [theme = scene.theme, active, isFocused] grid in
      for (tab, frame) in zip(Tab.allCases, frames) {
        grid.draw(
          tab.rawValue, in: frame, .left, tab == active ? theme.accent.adding([.bold, .underline]) : theme.muted)
        guard tab == active, isFocused else { continue }
        grid.draw("‹", in: frame.inset(columns: -1), .left, theme.accent)
        grid.draw("›", in: frame.inset(columns: -1), .right, theme.accent)
      }
    }
    guard active == .learn || active == .challenge else { return area }
    let beside = Rect(x: bar.maxX + 1, width: area.width - bar.maxX - 2, height: 1)
    let isBeside = beside.width >= 28
    guard isBeside || area.height > 12 || store.isAnswerFirst else { return area }
    let frame = isBeside ? beside : area.row(0).inset(columns: 1)
    scene.text("header", header(width: frame.width), in: frame, isBeside ? .right : .center, scene.theme.muted)
    return isBeside ? area : area.dropping(rows: 1)
  }

  /// Drops the count before it shortens the deck's name much.
  private func header(width: Int) -> String {
    let modes =
      (store.isAnswerFirst ? " · answer first" : "") + (store.round.isCram && active == .learn ? " · cram" : "")
    let due =
      store.moreDue > 0 && active == .learn && !store.round.isCram && !store.round.isFinished
      ? " · \(store.moreDue) more due" : ""
    var title = store.deck.title
    let notes = modes.count + due.count + min(title.cellWidth, 12) <= width ? modes + due : modes
    guard title.cellWidth + notes.count > width else { return title + notes }
    title = String(title.prefix(width))
    while !title.isEmpty, title.cellWidth + notes.count >= width { title.removeLast() }
    return title + "…" + notes
  }
}
