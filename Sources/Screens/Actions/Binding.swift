import Gestures
import Keymap
import Platform

/// What a key or a gesture does.
typealias Command = () -> Void

/// An action as it applies now: what it is called here, and what it does.
struct Binding {
  /// The action whose keys run this binding. Nil for a button or a menu's item that has no action of its own.
  let action: Action?
  /// Other actions whose keys also run this binding. Their keys are listed before those of `action`.
  var also: [Action] = []
  /// The keys that run this binding. Until `bound(by:)` adds the actions' keys, only those that were set directly.
  var keys: [Key] = []
  let label: String
  var help: String
  /// Describes the mouse gesture that does the same, if there is one besides a click on the label.
  let gesture: String?
  /// Lower ranks keep their place in the action row longer as it narrows. With nil, the binding is never in the row.
  var rank: Int?
  var run: Command
  /// Whether the help and the `more` menu list this binding.
  var isListed: Bool = true

  init(
    _ action: Action?, _ label: String, help: String = "", gesture: String? = nil, rank: Int?, run: @escaping Command
  ) {
    self.action = action
    self.label = label
    self.help = help
    self.gesture = gesture
    self.rank = rank
    self.run = run
  }

  func withRank(_ rank: Int?) -> Binding {
    var binding = self
    binding.rank = rank
    return binding
  }
}

extension [Binding] {
  /// Returns the bindings with their actions' keys filled in. If two have the same key, the first keeps it.
  func bound(by table: KeyTable) -> [Binding] {
    var taken: Set<Key> = []
    return map { binding in
      var bound = binding
      let own = (binding.also + [binding.action].compactMap { $0 }).flatMap(table.keys)
      bound.keys = (own + binding.keys).filter { taken.insert($0).inserted }
      return bound
    }
  }

  func binding(for key: Key) -> Binding? { first { $0.keys.contains(key) } }
  func binding(of action: Action) -> Binding? { first { $0.action == action } }
}
