import UnicodeText

/// A field with Anki's `{{c1::text::hint}}` deletions, which nest, and may belong to several cards.
struct Cloze {
  private indirect enum Node {
    case text(String)
    case deletion(numbers: [Int], content: [Node], hint: String?)
  }

  private var nodes: [Node] = []
  private(set) var numbers: Set<Int> = []

  static func occurs(in field: String) -> Bool { field.includes("{{c") && (try? Cloze(field))?.numbers.isEmpty != true }

  init(_ field: String) throws {
    var open: [(numbers: [Int], outer: [Node])] = []
    for (index, piece) in field.pieces("{{c").enumerated() {
      var text = index == 0 ? piece : "{{c" + piece
      if index > 0, let (list, rest) = piece.cut(at: "::") {
        let numbers = list.pieces(",").compactMap { UInt16($0).map(Int.init) }
        if numbers.count == list.pieces(",").count {
          guard open.count < Limits.nesting else { throw CardFault.tooDeep }
          open.append((numbers, exchange(&nodes, with: [])))
          text = rest
        }
      }
      let parts = text.pieces("}}")
      for (position, part) in parts.enumerated() {
        guard position < parts.count - 1, let (numbers, outer) = open.popLast() else {
          nodes.append(.text(position < parts.count - 1 ? part + "}}" : part))
          continue
        }
        let split = part.cut(at: "::")
        let deletion = Node.deletion(
          numbers: numbers, content: nodes + [.text(split?.before ?? part)], hint: split?.after)
        nodes = outer
        nodes.append(deletion)
        self.numbers.formUnion(numbers)
      }
    }
    nodes = open.flatMap(\.outer) + nodes
    guard numbers.count <= Limits.clozesInNote else { throw CardFault.tooManyClozes }
  }

  /// The field's HTML for one card; empty if that card asks nothing of it.
  func html(asking number: Int, isAnswer: Bool) -> String {
    numbers.contains(number) ? Self.html(nodes, asking: number, isAnswer: isAnswer) : ""
  }

  /// Only what the card asks for.
  func asked(_ number: Int) -> [String] { Self.asked(number, in: nodes) }

  private static func html(_ nodes: [Node], asking number: Int, isAnswer: Bool) -> String {
    nodes.map { node in
      switch node {
      case .text(let text): return text
      case .deletion(let numbers, let content, let hint):
        guard numbers.contains(number) else { return html(content, asking: number, isAnswer: isAnswer) }
        return
          "<span class=cloze>\(isAnswer ? html(content, asking: number, isAnswer: true) : "[\(hint ?? "...")]")</span>"
      }
    }.joined()
  }

  private static func asked(_ number: Int, in nodes: [Node]) -> [String] {
    nodes.flatMap { node -> [String] in
      guard case .deletion(let numbers, let content, _) = node else { return [] }
      return numbers.contains(number) ? [html(content, asking: -1, isAnswer: true)] : asked(number, in: content)
    }
  }
}
