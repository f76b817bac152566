import UnicodeText

/// The text of a note's tags, which keeps its own way of dividing them.
package struct TagList {
  private(set) var items: [String]
  private let divider: String

  package init(_ text: String) {
    divider = [", ", ",", "; ", ";"].first(where: text.includes) ?? " "
    items = divider == " " ? text.words : text.pieces(divider.trimmed).map(\.trimmed).filter { !$0.isEmpty }
  }

  package init(words: [String]) { (items, divider) = (words, " ") }

  package var tags: [String] { items.map(Self.tag) }
  /// The tags as a field's text. A lone tag gets underscores for its spaces, which would divide it once no comma is
  /// left.
  package var text: String { items.count == 1 ? tags[0] : items.joined(separator: divider) }

  package static func covers(_ parent: String, _ tag: String) -> Bool {
    tag.caseFolded == parent.caseFolded || tag.caseFolded.begins(parent.caseFolded + "::")
  }

  package mutating func add(_ added: [String]) {
    for tag in added where !tags.contains(where: { $0.caseFolded == tag.caseFolded }) { items.append(tag) }
  }

  package mutating func remove(_ removed: [String]) {
    items.removeAll { item in removed.contains { Self.covers($0, Self.tag(item)) } }
  }

  private static func tag(_ item: String) -> String { item.words.joined(separator: "_") }
}
