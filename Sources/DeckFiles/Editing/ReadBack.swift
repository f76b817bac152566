import Content
import Learning
import Platform
import UnicodeText

/// The pending changes to a file's notes, which are identified by their indices in the file.
struct EditPlan {
  struct Note {
    /// The ordinal of the card whose question and answer are meant.
    var ordinal: Int = 0
    var text: String = ""
    /// The fields as the caller gave them (`given`), and in the markup that the file needs (`values`).
    var given: [Field] = []
    var values: [Field] = []
  }

  var rewritten: [Int: Note] = [:]
  var deleted: Set<Int> = []
  var added: [Note] = []
  /// The edit of the `#deck:` line, which gives all the cards another deck.
  var heading: SourceFile.Edit?
}

/// An edit of one file that has been read back.
package struct EditOutcome {
  package let change: FileChange
  package let after: ParsedDeck
  /// The cards of the notes that were rewritten, as they were and as they are.
  package var replaced: [FlashCard] = []
  package var rewritten: [FlashCard] = []
  /// The rewritten cards whose ids have changed, each with the card that it replaces.
  package var successors: [(old: FlashCard, new: FlashCard)] = []
  /// The cards of each new note.
  package var added: [[FlashCard]] = []
  package var deleted: [FlashCard] = []
}

/// Checks that an edited file gives what was asked for, and every other card as it was.
struct ReadBack {
  private static let misread: String = "the card would not read back as typed in this file"

  let before: ParsedFile
  let plan: EditPlan
  let after: ParsedFile

  private var olds: [FlashCard] { before.deck.cards }
  private var news: [FlashCard] { after.deck.cards }

  func outcome(of change: FileChange) throws -> EditOutcome {
    var outcome = EditOutcome(change: change, after: after.deck)
    func refusal(_ cause: String, at place: Int?) -> Failure {
      Failure("\(cause); nothing was changed", file: change.path, line: place.map { before.line(of: before.notes[$0]) })
    }
    if let problem = after.deck.newProblem(since: before.deck) {
      let cause = problem.message.cut(at: "; ")?.before ?? problem.message
      throw Failure("\(cause); nothing was changed", file: change.path, line: problem.line)
    }
    let kept = before.notes.indices.filter { !plan.deleted.contains($0) }
    guard after.notes.count == kept.count + plan.added.count, after.deck.doubt?.withholdsCards != true else {
      throw refusal(
        plan.deleted.isEmpty ? Self.misread : "the rest of the file would be read in another way",
        at: plan.rewritten.keys.min())
    }
    for (now, place) in kept.enumerated() {
      guard let planned = plan.rewritten[place] else { continue }
      let (old, new) = (before.notes[place].cards.map { olds[$0] }, after.notes[now].cards.map { news[$0] })
      try checkIsNoDuplicate(now, was: old[0])
      guard readsBack(planned, at: now, was: old[0]) else { throw refusal(Self.misread, at: place) }
      outcome.rewritten += new
      outcome.replaced += old
      outcome.successors += Self.pairs(old, new)
    }
    for (now, planned) in zip(kept.count..., plan.added) {
      try checkIsNoDuplicate(now, was: nil)
      guard readsBack(planned, at: now, was: nil) else { throw refusal(Self.misread, at: nil) }
      outcome.added.append(after.notes[now].cards.map { news[$0] })
    }
    let touched = Set((Array(plan.rewritten.keys) + plan.deleted).flatMap { before.notes[$0].cards })
    for (place, new) in zip(kept, after.notes) where plan.rewritten[place] == nil {
      // A card that is also written in a note which has changed may lose what that note gave it.
      let isSame = before.notes[place].cards.elementsEqual(new.cards) { old, new in
        olds[old].id == news[new].id
          && (touched.contains(old) || plan.heading != nil || olds[old].hasSameContent(news[new]))
      }
      guard isSame else { throw refusal("this other card would change too", at: place) }
    }
    outcome.deleted = Set(plan.deleted.flatMap { before.notes[$0].cards }).sorted().map { olds[$0] }
    return outcome
  }

  /// Pairs the old and new cards of a note whose hashed ids have changed. Clozes are matched by their hidden text, and
  /// the rest by order.
  private static func pairs(_ old: [FlashCard], _ new: [FlashCard]) -> [(old: FlashCard, new: FlashCard)] {
    var (olds, news) = (
      old.filter { card in !new.contains { $0.id == card.id } },
      new.filter { card in !old.contains { $0.id == card.id } }
    )
    var pairs: [(FlashCard, FlashCard)] = []
    olds.removeAll { card in
      guard let asked = card.challenge.details.expected,
        let place = news.firstIndex(where: { $0.challenge.details.expected == asked })
      else { return false }
      pairs.append((card, news.remove(at: place)))
      return true
    }
    return (pairs + zip(olds, news)).filter { $0.0.id.isHash }
  }

  private func checkIsNoDuplicate(_ place: Int, was old: FlashCard?) throws {
    for own in after.notes[place].cards where news[own].origin.repeats.count > old?.origin.repeats.count ?? 0 {
      var card = news[own]
      if after.notes.firstIndex(where: { $0.cards.contains(own) }) == place {
        card.origin.span = card.origin.repeats[0]
      }
      throw DuplicateCard(of: card, isNew: old == nil)
    }
  }

  /// Whether a note reads back as planned: the parser must find exactly the text that was written, and each field in
  /// it.
  private func readsBack(_ planned: EditPlan.Note, at place: Int, was old: FlashCard?) -> Bool {
    let (note, fields) = (
      after.notes[place], after.fields(at: place, ordinal: planned.ordinal, wanting: planned.values)
    )
    let card = news[note.cards[0]]
    guard after.written.text.slice(note.range).trimmed == planned.text.trimmed else { return false }
    let isCloze = !card.challenge.isReversible
    let areWritten = zip(fields, fields.overridden(by: planned.values)).allSatisfy { found, meant in
      guard meant.role == .tags else { return found.text == meant.text || (isCloze && meant.role == .question) }
      return TagList(found.text).tags == TagList(meant.text).tags
        && TagList(meant.text).tags.allSatisfy { card.tags.contains($0) || $0 == "flashcards" }
    }
    guard areWritten else { return false }
    guard !isCloze else { return planned.values[.pronunciation].isEmpty || old != nil }
    return showsSides(planned, card.challenge, was: old?.challenge)
  }

  /// Whether the card shows the planned sides. A side given as plain text must be that text, and a side that was not
  /// given must be unchanged.
  private func showsSides(_ planned: EditPlan.Note, _ challenge: Challenge, was old: Challenge?) -> Bool {
    var parts: [(role: ParsedDeck.Role, text: String, former: String?)] = [
      (.question, challenge.question.plain, old?.question.plain),
      (.pronunciation, challenge.pronunciation ?? "", nil), (.hint, challenge.details.hint ?? "", nil),
    ]
    // The answer of a question with choices is a key to them.
    if challenge.details.choices.isEmpty {
      parts.append((.answer, challenge.answer.plain, old?.answer.plain))
    } else {
      parts.removeFirst()
    }
    return parts.allSatisfy { role, text, former in
      guard let value = planned.given.last(where: { $0.role == role }) else {
        return former ?? text == text || old?.question.has(.cloze) == true
      }
      guard value.markup == .plain else { return value.text.isEmpty || !text.isEmpty || !challenge.media.isEmpty }
      return [value.text, StyledText(typed: value.text).plain].contains { $0.nfc.collapsed == text.nfc.collapsed }
        || challenge.media.contains { $0.name == value.text }
    }
  }
}

extension FlashCard {
  /// Whether two cards have the same content, tags and deck. The context and the extras' places are ignored, since
  /// editing other cards can change them.
  package func hasSameContent(_ other: FlashCard) -> Bool {
    func own(_ challenge: Challenge) -> Challenge {
      guard challenge.hasDetails else { return challenge }
      var own = challenge
      own.details.context = nil
      for index in own.extras.indices { own.details.extras[index].place = 0 }
      return own
    }
    return own(challenge) == own(other.challenge) && tags == other.tags && deck == other.deck
  }
}

extension ParsedDeck {
  package func newProblem(since earlier: ParsedDeck) -> Problem? {
    guard problems.count > earlier.problems.count else { return nil }
    let known = Set(earlier.problems.map(\.message))
    return problems.first { !known.contains($0.message) } ?? problems.last
  }
}
