/// One value of the program's state that belongs to no deck, for a part that may change that and nothing else.
struct StateEntry {
  private let key: StateKey
  private let catalog: Catalog

  init(_ key: StateKey, in catalog: Catalog) { (self.key, self.catalog) = (key, catalog) }

  var text: String? { catalog.current.config[key, nil] }

  func set(to text: String) throws { try catalog.updateConfig { [key] in $0.set(key, to: text, in: nil) } }
}
