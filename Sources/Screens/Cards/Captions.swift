import Content
import Keymap
import Learning
import Platform
import UnicodeText

// The words that a card's face adds to its author's, in cells and in pixels alike.

extension Media {
  /// Returns the text shown in place of a picture or a sound. A file's name could give the answer away, so `isNamed`
  /// should be true only once the answer shows.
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
  /// The extras, each merged into the one before if it continues that one, as "Example meaning" does "Example".
  var mergingContinuations: [Extra] {
    reduce(into: []) { joined, extra in
      guard let last = joined.last, let name = last.name, extra.name?.caseFolded.begins(name.caseFolded + " ") == true,
        last.isFolded == extra.isFolded, last.text.hasWords, extra.text.hasWords
      else { return joined.append(extra) }
      joined[joined.count - 1].text = StyledText(joining: [last.text, extra.text], with: "\n")
    }
  }

  /// Returns the line that names the folded extras and the key that shows them; nil if none is folded.
  func foldedLine(keys: KeyTable) -> String? {
    filter(\.isFolded).map(\.key).joined(separator: ", ").nonEmpty.map { "▸ \(keys.keys(of: .extras)[0].name): " + $0 }
  }
}
