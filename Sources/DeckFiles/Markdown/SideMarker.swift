/// The letter that, with a colon, starts a side of a hashcards card.
enum SideMarker: Character {
  case question = "Q"
  case answer = "A"
  case cloze = "C"
  case term = "T"
  case definition = "D"

  /// The bytes of the letter and its colon.
  static let length: Int = 2

  init?(of line: String) {
    guard line.utf8.dropFirst().first == UInt8(ascii: ":"), let letter = line.first else { return nil }
    // `A::b` is a one-line card, and `C:\` starts a path.
    let next = line.utf8.dropFirst(Self.length).first
    guard next != UInt8(ascii: ":"), next != UInt8(ascii: "\\") else { return nil }
    self.init(rawValue: letter)
  }

  /// The side that must follow this one, if this is a front.
  var partner: SideMarker? {
    switch self {
    case .question: .answer
    case .term: .definition
    case .answer, .cloze, .definition: nil
    }
  }
}
