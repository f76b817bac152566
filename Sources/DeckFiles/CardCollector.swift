import Learning
import Platform
import UnicodeText

/// One side of a card, as HTML or Markdown gives it.
struct CardSide {
  var text: StyledText = StyledText()
  var media: [Media] = []
  /// What the markup keeps for later.
  var hint: String?
  var pronunciation: String?

  init(_ text: String = "") { self.text = StyledText(text) }

  var isEmpty: Bool { text.isEmpty && media.isEmpty }
}

extension Challenge {
  init(front: CardSide, pronunciation: String? = nil, back: CardSide) {
    self.init(question: front.text, pronunciation: pronunciation ?? back.pronunciation, answer: back.text)
    guard front.hint != nil || !front.media.isEmpty || !back.media.isEmpty else { return }
    var extras = Extras()
    (extras.hint, extras.questionMedia, extras.answerMedia) = (front.hint, front.media, back.media)
    self.extras = extras
  }
}

/// Gathers a file's cards: gives them ids, merges duplicates, and keeps the problems.
struct CardCollector {
  var reading: DeckReading
  let path: String
  var mediaFolder: String
  private var positions: [CardID: Int] = [:]

  init(format: String, path: String) {
    reading = DeckReading(format: format)
    self.path = path
    mediaFolder = Path.folder(of: path)
  }

  mutating func reserve(_ count: Int) {
    guard reading.cards.isEmpty else { return }
    reading.cards.reserveCapacity(count)
    positions.reserveCapacity(count)
  }

  mutating func add(
    _ challenge: Challenge, line: Int, id: CardID? = nil, deck: String = "", tags: [String] = [], note: String? = nil
  ) throws(CardFault) {
    var challenge = challenge
    guard challenge.question.text.utf8.count + challenge.answer.text.utf8.count <= Limits.cardBytes else {
      throw .tooLarge
    }
    if challenge.question.isEmpty, challenge.extras.questionMedia.isEmpty {
      throw CardFault("the question is empty; write one, or delete the card")
    }
    if challenge.answer.isEmpty, challenge.extras.answerMedia.isEmpty {
      throw CardFault("'\(challenge.question.plain.collapsed.prefix(30))' has no answer; write one, or delete the card")
    }
    if !challenge.media.isEmpty {
      challenge.extras.questionMedia = challenge.extras.questionMedia.map { Media(name: $0.name, folder: mediaFolder) }
      challenge.extras.answerMedia = challenge.extras.answerMedia.map { Media(name: $0.name, folder: mediaFolder) }
    }
    let id = id ?? CardID(hashing: challenge)
    if let earlier = positions[id] {
      reading.duplicates += 1
      let known = reading.cards[earlier].challenge.pronunciation
      if let new = challenge.pronunciation, (known?.utf8.count ?? 0) < 1000, known?.pieces(", ").contains(new) != true {
        reading.cards[earlier].challenge.pronunciation = known.map { "\($0), \(new)" } ?? new
      }
      return
    }
    positions[id] = reading.cards.count
    let origin = Origin(file: path, line: line)
    reading.cards.append(
      FlashCard(id: id, challenge: challenge, deck: deck, tags: tags, origin: origin, note: note.map(Digest.number)))
  }

  /// The card that has this id already, if its text is another.
  func clash(with id: CardID, _ challenge: Challenge) -> FlashCard? {
    positions[id].map { reading.cards[$0] }.flatMap { $0.challenge == challenge ? nil : $0 }
  }

  /// Runs `body`, and turns a fault in it into a problem at `line`.
  mutating func attempt(line: Int, _ body: (inout CardCollector) throws -> Void) throws {
    do { try body(&self) } catch let fault as CardFault { try report(fault.message, line: line) }
    if reading.cards.count > Limits.cardsInFile {
      throw Failure("more than \(counted(Limits.cardsInFile, "card")) in one file; split it", file: path, line: line)
    }
  }

  mutating func report(_ message: String, line: Int, skipsRow: Bool = true) throws {
    reading.problems.append(DeckReading.Problem(line: line, message, skipsRow: skipsRow))
    if reading.problems.count > Limits.problems {
      throw Failure(
        "more than \(counted(Limits.problems, "problem")); check that this is a deck", file: path, line: line)
    }
  }

  /// Reports a line that Git left in a conflicted file, and says whether it was one.
  mutating func reportsConflict(_ text: String, line: Int, isInside: inout Bool) throws -> Bool {
    guard let first = text.utf8.first, first == 0x3C || isInside else { return false }
    if text.begins("<<<<<<<") {
      isInside = true
      try report("a Git conflict starts here, and both sides are read; resolve it", line: line, skipsRow: false)
      return true
    }
    if text.begins(">>>>>>>") { isInside = false }
    return text.begins(">>>>>>>") || text.begins("=======") || text.begins("|||||||")
  }
}
