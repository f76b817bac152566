import Canvas
import Gestures

typealias Command = () -> Void

/// A tab, or a panel over one.
protocol Screen: AnyObject {
  /// The actions that apply now. The keys, the action row, `more` and the help all come from this.
  var keymap: [Binding] { get }
  /// The text field that has the keys, if one does.
  var field: LineEditor? { get }
  /// When its present motion stops.
  var animationEnd: Double { get }
  /// When it next changes by itself.
  var deadline: Double? { get }

  /// Called when it comes into view, and when what it shows may have changed.
  func appear()
  func disappear()
  /// Moves or scrolls by one row, or returns false at the edge.
  func move(by step: Int) -> Bool
  func layOut(in area: Rect, scene: inout Scene)
}

extension Screen {
  var field: LineEditor? { nil }
  var animationEnd: Double { -.infinity }
  var deadline: Double? { nil }

  func appear() {}
  func disappear() {}
  func move(by step: Int) -> Bool { false }

  func scroll(by rows: Int) {
    for _ in 0..<abs(rows) { guard move(by: rows.signum()) else { return } }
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

  func move(by step: Int) -> Bool { current.move(by: step) }
  func layOut(in area: Rect, scene: inout Scene) { current.layOut(in: area, scene: &scene) }
}

/// An action with its keys and its names.
struct Binding {
  let keys: [Key]
  let label: String
  let help: String
  /// How the mouse does it, besides by its label.
  let gesture: String?
  /// Lower ranks keep their place in the action row longer as it narrows. Nil is only under `more`.
  let rank: Int?
  let run: Command

  init(_ keys: [Key], _ label: String, help: String, gesture: String? = nil, rank: Int?, run: @escaping Command) {
    (self.keys, self.label, self.help, self.gesture, self.rank, self.run) = (keys, label, help, gesture, rank, run)
  }
}

extension [Binding] {
  func binding(for key: Key) -> Binding? { first { $0.keys.contains(key) } }
}

extension Key {
  var name: String {
    switch self {
    case .character(let character): character == " " ? "space" : String(character)
    case .control(let letter): "ctrl+\(letter)"
    case .alt(let letter): "alt+\(letter)"
    case .left: "←"
    case .right: "→"
    case .up: "↑"
    case .down: "↓"
    case .escape: "esc"
    case .backTab: "shift+tab"
    case .enter: "enter"
    case .tab: "tab"
    default: "\(self)".lowercased()
    }
  }

  /// Whether a text field would take it.
  var edits: Bool { ![.tab, .backTab, .up, .down, .enter, .escape, .control("c")].contains(self) }
}
