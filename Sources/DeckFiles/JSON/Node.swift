import JSONCoding

/// A value of a JSON or YAML file, and the bytes that it stands in.
struct Node {
  enum Children {
    /// The children are in JSON text, and are located only when they are asked for.
    case within(JSONSource)
    case known([Node])
    /// The children have no known positions: the value is written elsewhere, as an alias is, or none are needed.
    case nowhere
  }

  var value: JSON
  var range: Range<Int> = 0..<0
  var inside: Children = .nowhere
  /// The key and its range, if the node is a member of a map.
  var key: (text: String, range: Range<Int>)?

  /// The node's range together with its key.
  var whole: Range<Int> { min(key?.range.lowerBound ?? .max, range.lowerBound)..<range.upperBound }
  var isPlaced: Bool { if case .nowhere = inside { false } else { true } }
  /// The key as a node of its own.
  var keyNode: Node {
    Node(value: .text(key?.text ?? ""), range: key?.range ?? 0..<0, inside: isPlaced ? .known([]) : .nowhere)
  }

  subscript(key: String) -> Node? { children.last { $0.key?.text == key } }

  /// The elements of a list, or the members of a map.
  var children: [Node] {
    switch inside {
    case .known(let nodes): return nodes
    case .nowhere:
      return value.elements.map { Node(value: $0, range: range) }
        + value.members.map { Node(value: $1, range: range, key: ($0, range)) }
    case .within(let source):
      let ranges = source.children(in: range)
      guard case .object(let members) = value else {
        return zip(value.elements, ranges).map { Node(value: $0, range: $1, inside: inside) }
      }
      return ranges.enumerated().compactMap { place, range in
        let (key, written) = source.parts(ofMember: range)
        // Of two members with one key the parser keeps only the last, so each is then parsed by itself.
        let member =
          ranges.count == members.count
          ? members[place] : (try? JSON(parsing: "{\(source.text(in: range))}"))?.members.first
        return member.map { Node(value: $1, range: written, inside: inside, key: ($0, key)) }
      }
    }
  }
}

extension Node {
  /// A record that is put together from parts of the file.
  init(_ children: [Node], range: Range<Int>) {
    let members = children.compactMap { child in child.key.map { (key: $0.text, value: child.value) } }
    self.init(
      value: members.isEmpty ? .array(children.map(\.value)) : .object(members), range: range, inside: .known(children))
  }

  func named(_ name: String?) -> Node {
    Node(value: value, range: range, inside: inside, key: name.map { ($0, key?.range ?? range) })
  }
}
