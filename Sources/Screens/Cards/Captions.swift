import Content
import Keymap
import Learning
import Platform
import UnicodeText

// The words that a card's face adds to its author's, in cells and in pixels alike.

extension Media {
  /// What stands in its place. A file's name could give the answer away, so it is shown only with that.
  func caption(isNamed: Bool, keys: KeyTable) -> String {
    if isOnWeb {
      return "[\(kind == .sound ? "sound" : "picture") on the web: \(keys.keys(of: .openMedia)[0].name) opens it]"
    }
    let file = Path.name(of: name)
    if kind == .sound { return isNamed ? "♪ \(file)" : "♪" }
    return isNamed ? "[picture: \(file)]" : "[picture]"
  }
}

extension [Extra] {
  /// An extra that goes on from the one before, as "Example meaning" does from "Example", stands under it.
  var joiningSequels: [Extra] {
    reduce(into: []) { joined, extra in
      guard let last = joined.last, let name = last.name, extra.name?.caseFolded.begins(name.caseFolded + " ") == true,
        last.isFolded == extra.isFolded, last.text.hasWords, extra.text.hasWords
      else { return joined.append(extra) }
      joined[joined.count - 1].text = StyledText(joining: [last.text, extra.text], with: "\n")
    }
  }

  /// Names those that wait to be asked for; nil if none does.
  func foldedLine(keys: KeyTable) -> String? {
    filter(\.isFolded).map(\.key).joined(separator: ", ").nonEmpty.map { "▸ \(keys.keys(of: .extras)[0].name): " + $0 }
  }
}
