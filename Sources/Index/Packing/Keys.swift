import Content
import Learning

/// How the index's keys are put together.
enum Keys {
  /// The bits of a card's key that hold its place in the file.
  private static let placeBits: Int = 24
  private static let deckBits: Int = 32

  /// A card's key is its file's key followed by its place in the file. A page has the key of its first card.
  static func cards(ofFile file: Int) -> Range<Int> { file << placeBits..<(file + 1) << placeBits }

  static func place(of key: Int) -> (file: Int, place: Int) { (key >> placeBits, key & (1 << placeBits - 1)) }

  /// A part's key comes from its deck's name, so that it outlives another kuchi's reading of the same file.
  static func part(ofFile file: Int, deck: String) -> Int { file << deckBits | digest(ofDeck: deck) }

  static func parts(ofFile file: Int) -> Range<Int> { file << deckBits..<(file + 1) << deckBits }

  static func digest(ofDeck name: String) -> Int { deckDigest(ofPart: Digest.number(name)) }

  static func deckDigest(ofPart key: Int) -> Int { key & (1 << deckBits - 1) }

  /// Returns the key of a card's schedule. An answer-first card's is the bitwise complement of the question-first
  /// one's.
  static func hash(of id: CardID) -> Int {
    id.isReversed ? ~Digest.number(id.base.description) : Digest.number(id.description)
  }
}

extension CardHandle {
  /// The complement of a key stands for the answer-first direction.
  init(key: Int, isReversed: Bool) { self.init(rawValue: isReversed ? ~key : key) }

  var isReversed: Bool { rawValue < 0 }
  var key: Int { isReversed ? ~rawValue : rawValue }
}

extension DayPlan.Card {
  init(key: Int, isReversed: Bool, note: Int, due: Day = Day(0)) {
    self.init(CardHandle(key: key, isReversed: isReversed), note: note, pair: key, due: due)
    self.isReversed = isReversed
  }
}
