import Content
import JSONCoding
import Learning
import Platform
import UnicodeText

/// Builds a YAML text's values, so that one reader finds the cards of YAML and JSON. Every scalar is text: `no` is a
/// word.
struct YAMLTree {
  private struct Level {
    let isMap: Bool
    let start: Int
    let anchor: String?
    /// The tree's `size` when this list or map opened.
    let sizeBefore: Int
    var children: [Node] = []
  }

  /// How many bytes aliases may add, beyond ten times the file's own size.
  private static let aliasBytes: Int = 1 << 20

  private let text: String
  private let file: String
  /// The byte offset of each Unicode scalar, since libyaml counts in scalars. Empty if the text is ASCII.
  private var offsets: [Int] = []
  private var levels: [Level] = [Level(isMap: false, start: 0, anchor: nil, sizeBefore: 0)]
  private var anchors: [String: (value: JSON, size: Int)] = [:]
  /// The size in bytes of the values so far, with their aliases expanded.
  private var size: Int = 0

  /// Parses a YAML text into its root node. Several documents become a list of them.
  static func root(of text: String, file: String) throws -> Node {
    var tree = YAMLTree(text: text, file: file)
    if !text.isASCII {
      tree.offsets = text.unicodeScalars.reduce(into: [0]) { $0.append($0[$0.count - 1] + UTF8.width($1)) }
    }
    try YAML.parse(text, file: file) { try tree.take($0) }
    let documents = tree.levels[0].children.filter { $0.value.text != "" }
    return documents.count == 1 ? documents[0] : Node(documents, range: 0..<text.utf8.count)
  }

  private mutating func take(_ event: YAML.Event) throws {
    func fault(_ message: String) -> Failure { Failure(message, file: file, line: event.line) }
    func offset(_ character: Int) -> Int {
      min(offsets.isEmpty ? character : offsets[safe: character] ?? .max, text.utf8.count)
    }
    let range = offset(event.characters.lowerBound)..<offset(event.characters.upperBound)
    switch event.kind {
    case .scalar(let scalar):
      add(
        Node(value: .text(scalar), range: range.isEmpty ? range : text.trimming(range), inside: .known([])),
        anchor: event.anchor, size: scalar.utf8.count + 1)
    case .alias(let name):
      guard let (value, own) = anchors[name] else {
        throw fault("nothing is called '\(name.prefix(40))'; anchor it first")
      }
      let limit = min(InputLimits.jsonBytes, Self.aliasBytes + 10 * text.utf8.count)
      guard size + own <= limit else { throw fault("its aliases expand to over \(byteSize(limit)); use fewer") }
      add(Node(value: value, range: range), anchor: nil, size: own)
    case .startMap, .startList:
      guard levels.last.map({ $0.isMap && $0.children.count % 2 == 0 }) != true else {
        throw fault("a key is itself a list or a map; put quotes round it")
      }
      guard levels.count <= InputLimits.nesting else {
        throw fault("nests more than \(InputLimits.nesting) deep; flatten it")
      }
      levels.append(
        Level(isMap: event.kind == .startMap, start: range.lowerBound, anchor: event.anchor, sizeBefore: size))
    case .end:
      let level = levels.removeLast()
      // Only a list or map in brackets has an end mark. Any other ends with its last child.
      let end = range.isEmpty ? level.children.last?.range.upperBound ?? level.start : range.upperBound
      let own = size - level.sizeBefore
      size = level.sizeBefore
      add(
        Node(level.isMap ? Self.members(level.children) : level.children, range: level.start..<max(level.start, end)),
        anchor: level.anchor, size: own + 2)
    }
  }

  private mutating func add(_ node: Node, anchor: String?, size own: Int) {
    levels[levels.count - 1].children.append(node)
    size += own
    if let anchor { anchors[anchor] = (node.value, own) }
  }

  /// Pairs a map's children into members and expands `<<`. The map's own keys win over merged ones, and earlier merged
  /// keys over later ones.
  private static func members(_ children: [Node]) -> [Node] {
    let all = stride(from: 1, to: children.count, by: 2).map { place in
      var member = children[place]
      member.key = (children[place - 1].value.text ?? "", children[place - 1].range)
      return member
    }
    guard all.contains(where: { $0.key?.text == "<<" }) else { return all }
    var taken = Set(all.compactMap(\.key?.text))
    return all.flatMap { member -> [Node] in
      guard member.key?.text == "<<" else { return [member] }
      let merged = (member.value.members.isEmpty ? member.children : [member]).flatMap(\.children)
      return merged.filter { $0.key.map { taken.insert($0.text).inserted } == true }
    }
  }
}
