import Canvas
import Learning

/// A tab, or a panel over one.
protocol Screen: AnyObject {
  /// The actions that apply now. The keys, the action row, `more` and the help all come from this.
  var keymap: [Binding] { get }
  /// The text field that has the keys, if one does.
  var field: LineEditor? { get }
  /// When the screen's current animation ends.
  var animationEnd: Double { get }
  /// When the screen next changes without any input.
  var deadline: Double? { get }

  /// For a panel: whether it fills the window, in the place of the tabs.
  var fillsWindow: Bool { get }

  /// What quitting would lose, in a sentence.
  var unsaved: String? { get }

  /// Called as time passes, while the screen is on top.
  func tick()
  /// Called when the screen comes into view, and when another program or a new day may have changed what it shows.
  func appear()
  func disappear()
  /// Called after every write.
  func follow(_ changes: Changes)
  /// Fetches whatever the keymap and the next frame need, since those may not read the library.
  func prepare()
  /// Moves or scrolls by one row, or returns false at the edge.
  func move(by step: Int) -> Bool
  /// Moves by a screenful, which in a list is so many rows.
  func page(by step: Int, rows: Int)
  /// Handles pasted text, or returns false to leave it to the text field.
  func paste(_ text: String) -> Bool
  func layOut(in area: Rect, scene: inout Scene)
}

extension Screen {
  var field: LineEditor? { nil }
  var animationEnd: Double { -.infinity }
  var deadline: Double? { nil }
  var fillsWindow: Bool { false }
  var unsaved: String? { nil }

  func tick() {}
  func appear() {}
  func disappear() {}
  func follow(_ changes: Changes) {}
  func prepare() {}
  func paste(_ text: String) -> Bool { false }
  func move(by step: Int) -> Bool { false }

  func page(by step: Int, rows: Int) { scroll(by: step * rows) }

  func scroll(by rows: Int) {
    for _ in 0..<abs(rows) {
      guard move(by: rows.signum()) else { return }
    }
  }
}

/// A tab that shows one of several screens.
protocol ScreenSwitch: Screen {
  var current: any Screen { get }
}

extension ScreenSwitch {
  var keymap: [Binding] { current.keymap }
  var field: LineEditor? { current.field }
  var animationEnd: Double { current.animationEnd }
  var deadline: Double? { current.deadline }

  func follow(_ changes: Changes) { current.follow(changes) }
  func prepare() { current.prepare() }
  func move(by step: Int) -> Bool { current.move(by: step) }
  func layOut(in area: Rect, scene: inout Scene) { current.layOut(in: area, scene: &scene) }
}
