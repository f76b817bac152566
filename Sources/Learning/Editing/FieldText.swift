import Platform
import UnicodeText

/// An HTML field as the plain text that it shows, for fields whose only markup is line breaks, entities, and tags
/// around the whole. What an edit does not touch stays as it was written.
package struct FieldText {
  private typealias Piece = (source: String, shown: String)

  private static let entities: [String: String] = [
    "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": "\"", "&#39;": "'", "&#x27;": "'", "&apos;": "'", "&nbsp;": " ",
  ]
  private static let wrappers: Set<String> = ["b", "i", "u", "em", "strong", "span", "font"]

  /// The HTML in pieces, each of which shows one character or nothing.
  private var pieces: [Piece] = []

  /// Fails if the HTML has markup that plain text would hide, such as a picture or one bold word.
  package init?(html: String) {
    guard !html.includes("[sound:") else { return nil }
    var (rest, wrapperPlaces): (Substring, [Int]) = (html[...], [])
    while let first = rest.first {
      let end = first == "<" ? rest.firstIndex(of: ">") : first == "&" ? rest.prefix(8).firstIndex(of: ";") : nil
      let source = String(rest[...(end ?? rest.startIndex)])
      rest = rest[rest.index(after: end ?? rest.startIndex)...]
      let name = String(source.dropFirst().drop { $0 == "/" }.prefix(while: \.isLetter)).lowercased()
      let isMidLine = pieces.last { !$0.shown.isEmpty }.map { $0.shown != "\n" } == true
      switch (first, name) {
      case _ where end == nil: pieces.append((source, first.isNewline ? " " : source))
      case ("&", _):
        guard let shown = Self.entities[source] else { return nil }
        pieces.append((source, shown))
      case (_, "br"): pieces.append((source, "\n"))
      case (_, "div"), (_, "p"):
        let endsLine = source.begins("</") ? !rest.isEmpty && !rest.hasPrefix("</") && isMidLine : isMidLine
        pieces.append((source, endsLine ? "\n" : ""))
      default:
        guard Self.wrappers.contains(name) else { return nil }
        wrapperPlaces.append(pieces.count)
        pieces.append((source, ""))
      }
    }
    let shown = pieces.indices.filter { !pieces[$0].shown.isEmpty }
    guard !wrapperPlaces.contains(where: { $0 > shown.first ?? .max && $0 < shown.last ?? 0 }) else { return nil }
  }

  package var plain: String { pieces.map(\.shown).joined() }

  /// Returns the field's HTML, changed so that it shows `text`.
  package func html(showing text: String) -> String {
    let places = pieces.indices.filter { !pieces[$0].shown.isEmpty }
    let (old, new) = (places.map { pieces[$0].shown }, text.map(String.init))
    let head = zip(old, new).prefix(while: ==).count
    let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix(while: ==).count
    let replaced = places[head..<old.count - tail]
    // A `div` tag between two lines cannot be removed without its partner, so then the whole field is written afresh.
    let joinsLines = replaced.contains { pieces[$0].shown == "\n" && !pieces[$0].source.lowercased().begins("<br") }
    guard !joinsLines, !places.isEmpty, !new.isEmpty else { return Self.escaped(text) }
    var sources = pieces.map(\.source)
    for place in replaced { sources[place] = "" }
    let place = replaced.first ?? (head > 0 ? places[head - 1] + 1 : places[0])
    sources.insert(Self.escaped(new[head..<new.count - tail].joined()), at: place)
    return sources.joined()
  }

  private static func escaped(_ text: String) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\n", "<br>")].reduce(text) { $0.substituting($1.0, $1.1) }
  }
}
