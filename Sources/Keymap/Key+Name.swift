import Gestures
import UnicodeText

extension Key {
  /// The key's name in the action row, the menus and the help.
  package var name: String {
    switch self {
    case .character(" "): "space"
    case .character(let character): String(character)
    case .control(let letter): "ctrl+\(letter)"
    case .alt(let letter): "alt+\(letter)"
    case .left: "←"
    case .right: "→"
    case .up: "↑"
    case .down: "↓"
    case .escape: "esc"
    case .backTab: "shift+tab"
    case .enter: "enter"
    case .tab: "tab"
    default: "\(self)".lowercased()
    }
  }

  /// Whether a text field takes this key for itself, so that it runs no action there.
  package var isTakenByTextField: Bool {
    switch self {
    case .tab, .backTab, .up, .down, .enter, .escape: false
    case .control(let letter): "abdefkuwy".contains(letter)
    default: true
    }
  }

  /// Parses a key's name from a setting. Fails for keys that are kept for navigation or belong to the terminal.
  init?(setting text: String) {
    let named: [Key] = [.space, .tab, .backTab, .backspace, .delete]
    if let key = named.first(where: { $0.name == text.lowercased() }) {
      self = key
    } else if text.count == 1, text == text.printable, let character = text.first {
      self = .character(character)
    } else if let rest = text.lowercased().after("ctrl+"), rest.count == 1, let letter = rest.first {
      guard ("a"..."z").contains(letter), !"chijlmz".contains(letter) else { return nil }
      self = .control(letter)
    } else if text.lowercased().begins("alt+"), text.count == 5, let letter = text.last, letter.isASCII {
      self = .alt(letter)
    } else {
      return nil
    }
  }
}
