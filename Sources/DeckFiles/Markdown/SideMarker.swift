/// The letter that, with a colon, starts a side of a hashcards card.
enum SideMarker: Character {
  case question = "Q"
  case answer = "A"
  case cloze = "C"
  case term = "T"
  case definition = "D"

  /// The bytes of the letter and its colon.
  static let length: Int = 2

  private static let labels: [String: SideMarker] = [
    "q": .question, "question": .question, "front": .question, "term": .question,
    "a": .answer, "answer": .answer, "back": .answer, "definition": .answer, "def": .answer,
  ]

  init?(of line: String) {
    guard line.utf8.dropFirst().first == UInt8(ascii: ":"), let letter = line.first else { return nil }
    // `A::b` is a one-line card, and `C:\` starts a path.
    let next = line.utf8.dropFirst(Self.length).first
    guard next != UInt8(ascii: ":"), next != UInt8(ascii: "\\") else { return nil }
    self.init(rawValue: letter)
  }

  static func found(in line: String) -> (side: SideMarker, length: Int)? { SideMarker(of: line).map { ($0, length) } }

  /// Finds a marker as `found` does, and also accepts labels such as `Question: …`, `**Q:** …` and `- Q1: …`.
  static func labelled(in line: String) -> (side: SideMarker, length: Int)? {
    guard let (label, rest) = line.cut(at: ":"), label.utf8.count < 20,
      let side = labels[label.lowercased().filter { !"#*-. ".contains($0) && !$0.isNumber }]
    else { return found(in: line) }
    return (side, label.utf8.count + (label.includes("**") && rest.begins("**") ? 3 : 1))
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
