import Content
import Learning
import Platform
import UnicodeText

/// Gathers a file's cards: gives them ids, merges duplicates, and keeps the problems.
struct CardCollector {
  var deck: ParsedDeck
  let path: String
  let reading: Reading
  /// The offset of each line in the text, where a reader goes by lines.
  var lineStarts: [Int] = []
  /// The media folder of the package that the notes came in, if they did.
  var packageMedia: String?
  private let folder: String
  /// Each card's index in `deck.cards`, by the digest of its id. The index database also takes digests to be unique.
  private var positions: [Int: Int] = [:]
  private var textBytes: Int = 0

  init(format: DeckFormat, path: String, reading: Reading = Reading()) {
    deck = ParsedDeck(format: format)
    deck.layout.facts = reading.layout?.facts ?? [:]
    self.reading = reading
    reading.written?.clear()
    self.path = path
    folder = Path.folder(of: path)
  }

  /// The record of where each note stands in the text. Nil unless the file is being edited.
  var written: WrittenFile? { reading.written }

  /// Returns a fact of the layout. If the layout lacks the fact, `guess` supplies it and the result is recorded.
  mutating func layoutFact<Value: LosslessStringConvertible>(_ fact: Layout.Fact, guess: () throws -> Value) rethrows
    -> Value
  {
    if let known = deck.layout.facts[fact].flatMap(Value.init) { return known }
    let value = try guess()
    deck.layout.facts[fact] = value.description
    return value
  }

  /// Returns the byte range of some lines, counted from 1, without the last one's line end. Empty unless the file is
  /// being edited.
  func range(ofLines lines: ClosedRange<Int>) -> Range<Int> {
    let start = lineStarts[safe: lines.lowerBound - 1] ?? 0
    return start..<max(start, written?.end(ofLineAt: lineStarts[safe: lines.upperBound - 1] ?? 0) ?? 0)
  }

  /// Makes room for the cards that rows will give, and refuses too many before any is made.
  mutating func expect(_ count: Int) throws {
    guard deck.cards.count + count <= InputLimits.cardsInFile else { throw tooManyCards(line: nil) }
    guard deck.cards.isEmpty else { return }
    deck.cards.reserveCapacity(count)
    positions.reserveCapacity(count)
  }

  /// Adds a card, or merges it into an earlier card with the same id. `format` is the card's own, in a file that can
  /// mix several.
  mutating func add(
    _ challenge: Challenge, span: SourceSpan, format: DeckFormat? = nil, id: CardID? = nil, deck name: String = "",
    tags: [String] = [], note: String? = nil, fields: NoteFields? = nil
  ) throws(CardFault) {
    try Self.check(challenge)
    textBytes += challenge.byteCount
    var challenge = challenge
    challenge.mapMedia(withFolder)
    let id = id ?? CardID(hashing: challenge)
    let digest = Digest.number(id.description)
    if let earlier = positions.updateValue(deck.cards.count, forKey: digest) {
      positions[digest] = earlier
      written?.take(card: earlier)
      return merge(challenge, tags: tags, at: span, into: earlier)
    }
    written?.take(card: deck.cards.count)
    let origin = Origin(file: path, format: format ?? deck.format, span: span)
    deck.cards.append(
      FlashCard(id: id, challenge: challenge, deck: name, tags: tags, origin: origin, note: note.map(Digest.number)))
    if let fields { deck.cards[deck.cards.count - 1].fields = fields }
  }

  /// Returns the card that already has this id, if its sides differ from `challenge`.
  func clash(with id: CardID, _ challenge: Challenge) -> FlashCard? {
    guard let position = positions[Digest.number(id.description)] else { return nil }
    return deck.cards[position].challenge.hasSameSides(as: challenge) ? nil : deck.cards[position]
  }

  /// Returns the line of the first card that already has one of these ids.
  func line(ofCardAmong ids: [CardID]) -> Int? {
    ids.lazy.compactMap { positions[Digest.number($0.description)] }.first.map { deck.cards[$0].origin.line }
  }

  /// Runs `body`, and turns a fault in it into a problem at `line`.
  mutating func attempt(line: Int, _ body: (inout CardCollector) throws -> Void) throws {
    do { try body(&self) } catch let fault as CardFault { try report(fault.message, line: line) }
    if deck.cards.count % 256 == 255 { try reading.work?.checkpoint(cards: deck.cards.count) }
    guard deck.cards.count <= InputLimits.cardsInFile else { throw tooManyCards(line: line) }
    guard textBytes <= InputLimits.allCardBytes else {
      let limit = byteSize(InputLimits.allCardBytes)
      throw Failure("its cards come to over \(limit) of text; split it", file: path, line: line)
    }
  }

  mutating func report(_ message: String, line: Int, skipsRow: Bool = true) throws {
    deck.problems.append(ParsedDeck.Problem(line: line, message, skipsRow: skipsRow))
    if deck.problems.count > InputLimits.problems {
      throw Failure(
        "more than \(counted(InputLimits.problems, "problem")); check that this is a deck", file: path, line: line)
    }
  }

  /// Reports a line that Git left in a conflicted file, and says whether it was one.
  mutating func reportsConflict(_ text: String, line: Int, isInside: inout Bool) throws -> Bool {
    guard let first = text.utf8.first, first == UInt8(ascii: "<") || isInside else { return false }
    if text.begins("<<<<<<<") {
      isInside = true
      try report("a Git conflict starts here, and both sides are read; resolve it", line: line, skipsRow: false)
      return true
    }
    if text.begins(">>>>>>>") { isInside = false }
    return text.begins(">>>>>>>") || text.begins("=======") || text.begins("|||||||")
  }

  private func tooManyCards(line: Int?) -> Failure {
    Failure("more than \(counted(InputLimits.cardsInFile, "card")) in one file; split it", file: path, line: line)
  }

  private func withFolder(_ media: Media) -> Media {
    var media = media
    media.folder = packageMedia ?? folder
    media.isFromPackage = packageMedia != nil
    return media
  }

  static func check(_ challenge: Challenge) throws(CardFault) {
    guard challenge.byteCount <= InputLimits.cardBytes else { throw .tooLarge }
    if challenge.question.isEmpty, challenge.details.questionSpeech == nil {
      throw CardFault("the question is empty; write one, or delete the card")
    }
    if challenge.answer.isEmpty {
      throw CardFault("'\(challenge.question.plain.collapsed.prefix(30))' has no answer; write one, or delete the card")
    }
  }

  /// Merges a duplicate into the card at `position`, which gains its span and any new tag, pronunciation or extra.
  private mutating func merge(_ duplicate: Challenge, tags: [String], at span: SourceSpan, into position: Int) {
    deck.duplicates += 1
    if span != deck.cards[position].origin.repeats.last ?? deck.cards[position].origin.span {
      deck.cards[position].origin.repeats.append(span)
    }
    for tag in tags
    where deck.cards[position].tags.count < InputLimits.mergedTags && !deck.cards[position].tags.contains(tag) {
      deck.cards[position].tags.append(tag)
    }
    for extra in duplicate.extras where deck.cards[position].challenge.extras.count < InputLimits.mergedExtras {
      if !deck.cards[position].challenge.extras.contains(extra) {
        deck.cards[position].challenge.details.extras.append(extra)
      }
    }
    guard let pronunciation = duplicate.pronunciation else { return }
    guard let known = deck.cards[position].challenge.pronunciation else {
      deck.cards[position].challenge.pronunciation = pronunciation
      return
    }
    if known.utf8.count < InputLimits.pronunciationBytes, !known.pieces(", ").contains(pronunciation) {
      deck.cards[position].challenge.pronunciation = "\(known), \(pronunciation)"
    }
  }
}
