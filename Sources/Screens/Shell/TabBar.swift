import Canvas
import Learning
import UnicodeText

/// The top row: the tabs, and beside or below them the open deck.
struct TabBar {
  private struct Appearance: Equatable {
    var active: Tab
    var isFocused: Bool
  }

  private static let leastWidthBeside: Int = 28
  private static let leastTitleWidth: Int = 12

  let active: Tab
  let isFocused: Bool
  let store: LearningStore

  /// Lays out the tabs and the open deck's name, and returns what is left of `area`.
  func layOut(above area: Rect, scene: inout Scene, select: @escaping (Tab) -> Void) -> Rect {
    let bar = layOutTabs(isWide: area.width >= 48, scene: &scene, select: select)
    guard active == .learn || active == .challenge else { return area }
    let beside = Rect(x: bar.maxX + 1, width: area.width - bar.maxX - 2, height: 1)
    if beside.width >= Self.leastWidthBeside {
      scene.text("header", header(width: beside.width), in: beside, .right, scene.theme.muted)
      return area
    }
    guard area.height > 12 || isTurned else { return area }
    let below = area.row(0).inset(columns: 1)
    scene.text("header", header(width: below.width), in: below, .center, scene.theme.muted)
    return area.dropping(rows: 1)
  }

  /// Returns the cells that the tabs take.
  private func layOutTabs(isWide: Bool, scene: inout Scene, select: @escaping (Tab) -> Void) -> Rect {
    let gap = isWide ? 3 : 1
    var frames: [Rect] = []
    var column = isWide ? 2 : 1
    for tab in Tab.allCases {
      let frame = Rect(x: column, width: tab.rawValue.utf8.count, height: 1)
      scene.onTap(frame.inset(columns: isWide ? -1 : 0)) { select(tab) }
      frames.append(frame)
      column = frame.maxX + gap
    }
    let bar = Rect(width: column - gap + 1, height: 1)
    let appearance = Appearance(active: active, isFocused: isFocused)
    scene.add("tab bar", in: bar, state: appearance) { [theme = scene.theme] grid in
      for (tab, frame) in zip(Tab.allCases, frames) {
        let style = tab == appearance.active ? theme.accent.adding([.bold, .underline]) : theme.muted
        grid.draw(tab.rawValue, in: frame, .left, style)
        guard tab == appearance.active, appearance.isFocused else { continue }
        grid.draw("‹", in: frame.inset(columns: -1), .left, theme.accent)
        grid.draw("›", in: frame.inset(columns: -1), .right, theme.accent)
      }
    }
    return bar
  }

  /// Returns the deck's name with its notes. The notes on the day are dropped before the name is shortened much.
  private func header(width: Int) -> String {
    var title = (active == .learn && store.card == nil ? store.deck : store.openDeck).title
    var notes = modeNotes
    let room = width - notes.count - min(title.cellWidth, Self.leastTitleWidth)
    notes += dayNotes.lazy.map { $0.map { " · " + $0 }.joined() }.first { $0.count <= room } ?? ""
    guard title.cellWidth + notes.count > width else { return title + notes }
    title = String(title.prefix(width))
    while !title.isEmpty, title.cellWidth + notes.count >= width { title.removeLast() }
    return title + "…" + notes
  }

  /// Whether to say that the deck is answer-first. A written card is too, but its pad makes that plain.
  private var isTurned: Bool { store.isAnswerFirst && store.card?.challenge.isWritten != true }

  private var modeNotes: String {
    var notes = ""
    if isTurned, !store.isBothWays { notes += " · answer first" }
    if active == .learn, store.round.isCram { notes += " · cram" }
    return notes
  }

  /// Ways to say how far off the exam is and how long is left, the fullest first.
  private var dayNotes: [[String]] {
    guard active == .learn, let workload = store.workload else { return [] }
    let date = store.card == nil ? workload.exam : store.cardSettings?.examDate
    let exam = date.flatMap { $0 >= store.today ? $0.countdown(from: store.today) : nil }
    let time =
      store.round.isCram || store.round.isFinished
      ? nil : workload.time(less: store.round.size - store.round.queue.count)
    return [[exam, time], [exam, time?.after("about ")], [exam], [time]].map { $0.compactMap { $0 } }
  }
}
