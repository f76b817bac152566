import History
import Index
import Learning
import Platform

/// Finds the cards of a file that are edited versions of earlier cards, and links them so that they keep their
/// histories.
struct EditLinker {
  struct Link {
    var old: CardID
    /// The old card's text, if it is known.
    var oldText: CardText?
    var new: FlashCard
  }

  /// The options that the file is read with. Other options make other cards, and no edits.
  let optionsKey: String
  let index: DeckIndex
  let history: HistoryStore
  let reader: DeckReader

  /// Returns the links for an unchanged file that an earlier release read in another way. Cards are paired by place.
  func rereadings(in cards: [FlashCard], before: [CardID]) throws -> [Link] {
    try RereadMatcher.pairs(before: before, after: cards.map(\.id)).filter { old, new in
      try old.isHash && cards[new].id.isHash && index.hasEvents(old)
        && !history.linked(to: old).ids.contains(cards[new].id)
    }.map { Link(old: $0, new: cards[$1]) }
  }

  /// Returns the links for the file's edited cards. `before` are its cards as the index last saw them, if it has, and
  /// `known` is its entry in the index, if that still holds those cards.
  func edits(in cards: [FlashCard], of file: String, before: [CardID], known: IndexedFile?, besides found: [Link])
    throws -> [Link]
  {
    let (present, former) = (Set(cards.map(\.id)), Set(before))
    var taken = Set(found.flatMap { [$0.old, $0.new.id] })
    let gone =
      try before.isEmpty
      ? vanishedByHistory(from: file, holding: cards, present: present)
      : texts(of: before.filter { !present.contains($0) }, in: known)
    // An edit that kuchi made has linked its own cards.
    let vanished = try gone.filter { text in
      let successors = try history.linked(to: text.id).ids.filter { present.contains($0) && !former.contains($0) }
      taken.formUnion(successors)
      return successors.isEmpty && !taken.contains(text.id)
    }
    guard !vanished.isEmpty else { return [] }
    let arrivals = try cards.filter { card in
      try card.id.isHash && !taken.contains(card.id)
        && !(before.isEmpty ? index.hasEvents(card.id) : former.contains(card.id))
    }
    let newcomers = arrivals.map { CardText($0, optionsKey: optionsKey) }
    let matcher = EditMatcher(vanished: vanished, newcomers: newcomers, before: before, after: cards)
    var pairs = matcher.pairs()
    if known == nil {
      // With no index to say how the file was last read, that may have been by an earlier release.
      let olds = Set(vanished.indices).subtracting(pairs.map(\.old)).sorted()
      let news = Set(arrivals.indices).subtracting(pairs.map(\.new)).filter {
        RereadMatcher.hasMarkup(arrivals[$0].challenge)
      }.sorted()
      let reread =
        news.isEmpty
        ? [] : RereadMatcher.pairs(vanished: olds.map { vanished[$0] }, newcomers: news.map { newcomers[$0] })
      pairs += reread.map { (olds[$0.old], news[$0.new]) }
    }
    return try pairs.map { Link(old: vanished[$0].id, oldText: vanished[$0], new: arrivals[$1]) }.filter {
      try !history.wasUndone(editOf: $0.new.id, into: $0.old) && !history.linked(to: $0.old).ids.contains($0.new.id)
    }
  }

  /// Returns the events that link a card which has come back into a file to one that is still there, and that was taken
  /// for a rewording of it. Standing side by side, they show that they are two cards.
  func mistakenLinks(in cards: [FlashCard], before: [CardID]) throws -> [Event] {
    guard !before.isEmpty, case let former = Set(before) else { return [] }
    return try cards.filter { try $0.id.isHash && !former.contains($0.id) && index.hasEvents($0.id) }.flatMap {
      returned in
      let linked = Set(try history.linked(to: returned.id).ids).intersection(former)
      let others = linked.isEmpty ? [] : cards.filter { linked.contains($0.id) }
      return try others.filter {
        EditMatcher.mayBeTwo(CardText(returned, optionsKey: ""), CardText($0, optionsKey: ""))
      }.flatMap { other in
        try history.events(of: returned.id).filter { $0.kind == .link(other.id) }
          + history.events(of: other.id).filter { $0.kind == .link(returned.id) }
      }
    }
  }

  func withdraw(_ links: [Event], at now: Moment) throws {
    guard !links.isEmpty else { return }
    try history.transaction {
      for link in links { try history.append(.undo(time: link.time, nonce: link.nonce), to: link.card, at: now) }
    }
  }

  func keep(_ links: [Link], at now: Moment) throws {
    guard !links.isEmpty else { return }
    try history.transaction {
      for link in links {
        try history.append(.link(link.new.id), to: link.old, text: link.oldText, at: now)
        try history.append(.link(link.old), to: link.new.id, text: CardText(link.new, optionsKey: optionsKey), at: now)
      }
    }
  }

  /// Returns the texts of those former cards of a file that the history knows. An answer that came by sync may have
  /// brought no text, which is then taken from the index.
  private func texts(of ids: [CardID], in file: IndexedFile?) throws -> [CardText] {
    let indexed = Selection(try file.map(index.parts)?.map { Selection.Member($0) } ?? [], in: index)
    return try ids.filter(\.isHash).compactMap { id in
      try history.text(of: id)
        ?? (index.hasEvents(id) ? indexed.card(id).map { CardText($0, optionsKey: optionsKey) } : nil)
    }
  }

  /// Returns the answered cards that have gone from a file that the index has not seen. The history says what was in
  /// the file, under this path or under one that it was moved or copied from.
  private func vanishedByHistory(from file: String, holding cards: [FlashCard], present: Set<CardID>) throws
    -> [CardText]
  {
    var shared: [String: Int] = [:]
    for case let other? in present.lazy.map({ reader.filesOfAnswered[$0] }) { shared[other, default: 0] += 1 }
    let relatives = shared.filter { other, count in
      // A built-in deck was copied from nowhere, and never moves.
      guard !DeckSource.isBuiltIn(file) else { return false }
      return count * 2 > reader.answered[other, default: []].count
        || !(Files.exists(other) || DeckSource.isBuiltIn(other))
    }
    // A short file may have been renamed and have had every card touched up, all at once.
    let neighbours = shared.isEmpty ? reader.goneFiles[Path.folder(of: file), default: []] : []
    let own = neighbours.isEmpty ? [] : cards.map { CardText($0, optionsKey: optionsKey) }
    let renamed = neighbours.filter { EditMatcher.mostlySurvive(reader.answered[$0, default: []], among: own) }
    let texts = Set(relatives.keys + renamed + [file]).sorted().flatMap { reader.answered[$0, default: []] }
    return try texts.filter { text in
      try text.optionsKey == optionsKey && !present.contains(text.id)
        && present.isDisjoint(with: history.linked(to: text.id).ids)
    }
  }
}
