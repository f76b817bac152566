import Learning

/// How strongly a format holds that a file is written in it.
enum Claim: Comparable {
  case lastResort, possible, likely
  /// The file has marks that no other format has, so this format's result is taken without trying the others.
  case certain
}

/// All that kuchi knows of one family of syntaxes: its names, its guess and its parser, which hands over the writer.
protocol TextFormat {
  /// The deck formats by which `--format` and a stored layout choose this reader.
  static var formats: [DeckFormat] { get }
  /// Whether this format's cards are marked as cards, so that it may read a note which was only found in a folder.
  static var isMarked: Bool { get }
  static func claim(on text: DeckText) throws -> Claim?
  /// Parses the text, or returns nil if it turns out to be in another format. Every guess is recorded in the
  /// collector's layout.
  static func read(_ text: DeckText) throws -> ParsedDeck?
  /// Whether `deck` accounts for the file, so that no format with a weaker claim need be tried.
  static func explains(_ deck: ParsedDeck, _ text: DeckText) -> Bool
}

extension TextFormat {
  static var isMarked: Bool { false }
  static func explains(_ deck: ParsedDeck, _ text: DeckText) -> Bool { !deck.cards.isEmpty || !deck.problems.isEmpty }
}
