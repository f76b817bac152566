import DeckFiles
import Index
import Learning

/// The sources and their parts, arranged for looking up by name.
struct DeckTree {
  private(set) var parts: [ListedPart] = []
  private(set) var sourcesByName: [String: DeckSource] = [:]
  private(set) var sourcesByPath: [String: DeckSource] = [:]
  /// Indices into `parts`, by the name of each part's source, of its deck and of that deck's parents.
  private var places: [String: [Int]] = [:]
  /// For each deck name, the names of the sources that have that name or are below it.
  private var sourceNamesBelow: [String: [String]] = [:]

  init(sources: [DeckSource], indexed: [DeckPart]) {
    let bySource = Dictionary(grouping: indexed, by: \.source)
    for source in sources {
      if sourcesByName[source.name] == nil { sourcesByName[source.name] = source }
      if let path = source.path, sourcesByPath[path] == nil { sourcesByPath[path] = source }
      for name in DeckName.lineage(of: source.name) { sourceNamesBelow[name, default: []].append(source.name) }
      for part in Self.inFileOrder(bySource[source.key] ?? []) {
        for name in Set(DeckName.lineage(of: part.name) + [source.name]) {
          places[name, default: []].append(parts.count)
        }
        parts.append((part, source))
      }
    }
  }

  func parts(named name: String) -> [ListedPart] { places[name, default: []].map { parts[$0] } }

  /// Returns the names of the sources that are named as a deck, its parents or its children, or are known to hold its
  /// cards.
  func sourceNames(of deck: String) -> [String] {
    let above = DeckName.lineage(of: deck).filter { sourcesByName[$0] != nil }
    return above + sourceNamesBelow[deck, default: []] + places[deck, default: []].map { parts[$0].source.name }
  }

  private static func inFileOrder(_ parts: [DeckPart]) -> [DeckPart] {
    guard parts.count > 1 else { return parts }
    let keyed = parts.map { (key: DeckFolder.naturalKey("\($0.path)\0\($0.name)"), part: $0) }
    return keyed.sorted { $0.key < $1.key }.map(\.part)
  }
}
