import Gestures

/// What a key or a gesture does.
typealias Command = () -> Void

/// An action with its keys and its names.
struct Binding {
  static let moreLabel: String = "more"

  let keys: [Key]
  let label: String
  let help: String
  /// How the mouse does it, besides by its label.
  let gesture: String?
  /// Lower ranks keep their place in the action row longer as it narrows. Nil is only under `more`.
  let rank: Int?
  let run: Command

  init(_ keys: [Key], _ label: String, help: String = "", gesture: String? = nil, rank: Int?, run: @escaping Command) {
    self.keys = keys
    self.label = label
    self.help = help
    self.gesture = gesture
    self.rank = rank
    self.run = run
  }

  /// Whether it opens the menu of every action.
  var isMore: Bool { label == Self.moreLabel }
}

extension [Binding] {
  func binding(for key: Key) -> Binding? { first { $0.keys.contains(key) } }
}
