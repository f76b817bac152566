import Content
import Learning
import Markup
import UnicodeText

/// A field with Anki's `{{c1::text::hint}}` deletions, which nest, and may belong to several cards.
package struct Cloze {
  private indirect enum Node {
    case text(String)
    case deletion(numbers: [Int], content: [Node], hint: String?)
  }

  /// A deletion whose end has not come yet, and the nodes that stand before it.
  private typealias OpenDeletion = (numbers: [Int], preceding: [Node])

  private static let opener: String = "{{c"
  private static let closer: String = "}}"

  private var nodes: [Node] = []
  private(set) var numbers: Set<Int> = []

  /// Returns the ordinals of the cards that a text's clozes make.
  package static func ordinals(in text: String) -> Set<Int> {
    Set(((try? Cloze(text).numbers) ?? []).subtracting([0]).map { $0 - 1 })
  }

  /// Whether a field has a cloze. A field that is over a limit counts, so that its fault is reported.
  package static func occurs(in field: String) -> Bool {
    guard field.includes(opener) else { return false }
    guard let cloze = try? Cloze(field) else { return true }
    return !cloze.numbers.isEmpty
  }

  init(_ field: String) throws {
    var open: [OpenDeletion] = []
    let pieces = field.pieces(Self.opener)
    read(pieces[0], closing: &open)
    for piece in pieces.dropFirst() {
      guard let (list, text) = piece.cut(at: "::"), let numbers = Self.numbers(in: list) else {
        read(Self.opener + piece, closing: &open)
        continue
      }
      guard open.count < InputLimits.nesting else { throw CardFault.tooDeep }
      open.append((numbers, preceding: exchange(&nodes, with: [])))
      read(text, closing: &open)
    }
    nodes = open.flatMap(\.preceding) + nodes
    guard numbers.count <= InputLimits.clozesInNote else { throw CardFault.tooManyClozes }
  }

  /// The field's HTML for one card; empty if that card asks nothing of it.
  func html(asking number: Int, isAnswer: Bool) -> String {
    numbers.contains(number) ? Self.html(nodes, asking: number, isAnswer: isAnswer) : ""
  }

  /// The field's HTML with every deletion shown, without the marks and the hints.
  var revealed: String { Self.html(nodes, asking: nil, isAnswer: true) }

  /// The outermost deletions, each with the numbers of the cards that it belongs to.
  var deletions: [(numbers: [Int], html: String)] {
    nodes.compactMap { node in
      guard case .deletion(let numbers, let content, _) = node else { return nil }
      return (numbers, Self.html(content, asking: nil, isAnswer: true))
    }
  }

  /// Returns the HTML of each deletion that a card asks for.
  func asked(_ number: Int) -> [String] { Self.asked(number, in: nodes) }

  /// Parses a list such as `1,2`. Nil unless every item is a number.
  private static func numbers(in list: String) -> [Int]? {
    let items = list.pieces(",")
    let numbers = items.compactMap { UInt16($0).map(Int.init) }
    return numbers.count == items.count ? numbers : nil
  }

  /// Reads text in which no deletion opens. Each closer ends the innermost one, or is text if none is open.
  private mutating func read(_ text: String, closing open: inout [OpenDeletion]) {
    let parts = text.pieces(Self.closer)
    for part in parts.dropLast() {
      guard var deletion = open.popLast() else {
        nodes.append(.text(part + Self.closer))
        continue
      }
      let hinted = part.cut(at: "::")
      let content = nodes + [.text(hinted?.before ?? part)]
      // Moved rather than copied, or a long note would be copied for each of its deletions.
      nodes = exchange(&deletion.preceding, with: [])
      nodes.append(.deletion(numbers: deletion.numbers, content: content, hint: hinted?.after))
      numbers.formUnion(deletion.numbers)
    }
    nodes.append(.text(parts[parts.count - 1]))
  }

  private static func html(_ nodes: [Node], asking number: Int?, isAnswer: Bool) -> String {
    var html = ""
    append(nodes, asking: number, isAnswer: isAnswer, to: &html)
    return html
  }

  private static func append(_ nodes: [Node], asking number: Int?, isAnswer: Bool, to html: inout String) {
    for node in nodes {
      switch node {
      case .text(let text): html += text
      case .deletion(let numbers, let content, let hint) where number.map(numbers.contains) == true:
        html += isAnswer ? "<span class=cloze>" : "<span class='cloze \(HTMLText.blankClass)'>"
        if isAnswer { append(content, asking: number, isAnswer: true, to: &html) } else { html += "[\(hint ?? "...")]" }
        html += "</span>"
      case .deletion(_, let content, _): append(content, asking: number, isAnswer: isAnswer, to: &html)
      }
    }
  }

  private static func asked(_ number: Int, in nodes: [Node]) -> [String] {
    nodes.flatMap { node -> [String] in
      guard case .deletion(let numbers, let content, _) = node else { return [] }
      guard numbers.contains(number) else { return asked(number, in: content) }
      return [html(content, asking: nil, isAnswer: true)]
    }
  }
}
