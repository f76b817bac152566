import Content
import Learning
import Markup
import UnicodeText

/// The cards of org-drill and org-fc: headings tagged `:drill:` or `:fc:`.
struct OrgDeck: TextFormat {
  private typealias Entries = ArraySlice<OrgEntry>

  static let formats: [DeckFormat] = [.orgDrill, .orgFC]

  static let isMarked: Bool = true

  private let entry: OrgEntry
  /// The entries under `entry`, up to the next card.
  private let children: Entries
  private let inherited: [String: String]
  private let inheritedTags: [String]
  private let usesAngles: Bool

  static func claim(on text: DeckText) throws -> Claim? {
    guard text.mayBeNotes, text.text.includes(":drill:") || text.text.includes(":fc:") else { return nil }
    return try text.lines.lazy.compactMap { OrgEntry(heading: $0, number: 0) }.contains { $0.isDrill || $0.isFC }
      ? .certain : nil
  }

  static func read(_ text: DeckText) throws -> ParsedDeck? {
    try text.collect(.orgDrill) { lines, collector in
      let usesAngles = collector.layoutFact(.angles) { text.text.includes("<[") && text.text.includes("]>") }
      let fileTags = lines.filter { $0.prefix(11).uppercased() == "#+FILETAGS:" }.flatMap {
        $0.slice(from: 11).substituting(":", " ").words
      }
      let entries = OrgEntry.all(in: lines)
      if entries.count(where: \.isFC) > entries.count(where: \.isDrill) { collector.deck.format = .orgFC }
      var (outline, parents): (Outline, [OrgEntry]) = (Outline(), [])
      for (place, entry) in entries.enumerated() {
        outline.leave(to: entry.depth)
        while let last = parents.last, last.depth >= entry.depth { parents.removeLast() }
        defer {
          outline.enter(entry.isDrill || entry.isFC ? "" : OrgText.markdown(entry.title), at: entry.depth)
          parents = parents.suffix(8) + [entry]
        }
        guard entry.isDrill || entry.isFC else { continue }
        let children = entries[(place + 1)...].prefix { $0.depth > entry.depth && !$0.isDrill && !$0.isFC }
        let inherited = parents.reversed().reduce(entry.properties) { $0.merging($1.properties) { own, _ in own } }
        let holdsCards = entries[safe: children.endIndex]?.depth ?? 0 > entry.depth
        if holdsCards, children.isEmpty, entry.bodyLines == nil, !entry.title.includes("{{") { continue }
        try OrgDeck(
          entry: entry, children: children, inherited: inherited, inheritedTags: fileTags + parents.flatMap(\.tags),
          usesAngles: usesAngles
        ).read(
          under: outline.titles, into: &collector)
      }
    }
  }

  private func read(under titles: [String], into collector: inout CardCollector) throws {
    var metadata = NoteMetadata(
      span: SourceSpan(lines: entry.lines.lowerBound...(children.last ?? entry).lines.upperBound),
      format: entry.isFC ? .orgFC : .orgDrill,
      context: titles,
      tags: (inheritedTags.filter { !entry.tags.contains($0) } + entry.tags).filter {
        !OrgEntry.reservedTags.contains($0)
      },
      writer: writer)
    metadata.isSuspended = entry.tags.contains("suspended")
    // A heading that does not ask is only a name for the card.
    let isInQuestion = entry.bodyLines == nil || Prose.isQuestion(entry.title) || entry.title.includes("{{")
    let front = isInQuestion ? entry.title + "\n" + entry.text : entry.text
    let cloze = cloze(in: front)
    let hasBack = !cloze.gaps.isEmpty || !answers.isEmpty
    if !isInQuestion, hasBack, entry.isFC || entry.title.words.count(where: { Int($0) == nil }) > 1 {
      metadata.context.append((try? MarkdownText.plain(OrgText.markdown(entry.title))) ?? "")
    }
    let positions = cloze.gaps.isEmpty ? ["front", "back"] : cloze.numbers.map { String($0) }
    metadata.progress =
      entry.isFC ? positions.map(entry.progress) : Array(repeating: entry.drillProgress, count: max(2, positions.count))
    if collector.written != nil { metadata.slots = slots(isCloze: !cloze.gaps.isEmpty, in: collector) }
    try collector.add(note: front, metadata) {
      guard cloze.gaps.isEmpty else { return try adding(children, to: cloze.challenges()) }
      if let sides = try sidedChallenges() { return sides }
      let (question, answer) = hasBack ? (front, Self.text(of: answers)) : (verbPrompt ?? entry.title, entry.text)
      let challenges = try Self.challenges(
        question, answer, bothWays: ["double", "vocab"].contains(entry.properties["FC_TYPE"]))
      return try adding(children.filter { child in !answers.contains { $0.lines == child.lines } }[...], to: challenges)
    }
  }

  private var writer: BlockWriter {
    let (isFC, stars) = (entry.isFC, String(repeating: "*", count: entry.depth))
    let gaps = BlockWriter.Gaps(
      mark: { gap in
        isFC
          ? "{{\(gap.text)}\(gap.hint.map { "{\($0)}" } ?? "")@\(max(0, gap.number - 1))}"
          : "[\(gap.text)\(gap.hint.map { "||" + $0 } ?? "")]"
      },
      find: { isFC ? MarkdownCloze(fc: $0) : MarkdownCloze(drill: $0, usesAngles: false) })
    // Org's text is shown as it is written, which is plain unless it has markup.
    return BlockWriter(gap: .none, markup: .plain, room: [.tags], gaps: gaps) { fields, _ in
      let (question, answer, tags) = (fields[.question], fields[.answer], fields[.tags].words.map { $0 + ":" }.joined())
      guard isFC else {
        return "\(stars) Item :drill:\(tags)\n\(question)" + (answer.isEmpty ? "" : "\n\(stars)* Answer\n\(answer)")
      }
      return answer.isEmpty
        ? "\(stars) Item :fc:\(tags)\n:PROPERTIES:\n:FC_TYPE: cloze\n:FC_CLOZE_TYPE: deletion\n:END:\n\(question)"
        : "\(stars) \(question) :fc:\(tags)\n:PROPERTIES:\n:FC_TYPE: normal\n:END:\n\(answer)"
    }
  }

  private func slots(isCloze: Bool, in collector: CardCollector) -> Slots {
    let start = collector.range(ofLines: entry.lines).lowerBound
    func range(of part: String) -> Range<Int>? {
      entry.heading.offset(of: part, from: entry.depth).map { start + $0..<start + $0 + part.utf8.count }
    }
    let (title, body) = (range(of: entry.title), entry.bodyLines.map(collector.range))
    let back = answers.count == 1 ? answers.first?.bodyLines.map(collector.range) : nil
    let isTwoSided = inherited["DRILL_CARD_TYPE"] == "twosided" && children.count == 2
    let sides =
      isCloze
      ? [body]
      : isTwoSided
        ? children.map { $0.bodyLines.map(collector.range) } : answers.isEmpty ? [title, body] : [body ?? title, back]
    let (marks, list) = (
      entry.tags.filter(OrgEntry.reservedTags.contains), range(of: ":\(entry.tags.joined(separator: ":")):")
    )
    return { [writer, own = entry.tags.filter { !marks.contains($0) }] text, wanted in
      guard !sides.contains(nil) else { return [] }
      var slots = zip([.question, .answer], sides.compactMap { $0 }).map { Slot($0, $1, in: text, markup: .plain) }
      if isCloze, let gaps = writer.gaps { slots[0] = gaps.slot(slots[0].range, in: text) }
      guard let list, !own.isEmpty || wanted.contains(where: { $0.role == .tags }) else { return slots }
      return slots + [Slot(tags: own, at: list) { ":\((marks + $0).joined(separator: ":")):" }]
    }
  }

  /// The subheadings that hold the answer. In org-fc that is usually only the one called Back, with those under it.
  private var answers: Entries {
    guard entry.isFC, entry.bodyLines != nil || children.contains(where: { $0.title == "Back" }) else {
      return children
    }
    guard let back = children.firstIndex(where: { ["back", "answer"].contains($0.title.lowercased()) }) else {
      return []
    }
    return children[back..<children[(back + 1)...].prefix { $0.depth > children[back].depth }.endIndex]
  }

  private func cloze(in text: String) -> MarkdownCloze {
    guard text.utf8.count <= InputLimits.cardBytes else { return MarkdownCloze(source: "") }
    guard entry.isDrill else {
      guard entry.properties["FC_TYPE"] ?? "cloze" == "cloze" else { return MarkdownCloze(source: text) }
      var cloze = MarkdownCloze(fc: text)
      let (type, numbers) = (entry.properties["FC_CLOZE_TYPE"], cloze.gaps.map(\.number))
      // `enumeration` hides the gaps after the asked one, `context` all but its neighbours, and `single` all others.
      for index in cloze.gaps.indices {
        let hiding = numbers.indices.filter {
          type == "single" || (type == "enumeration" && $0 < index) || (type == "context" && abs($0 - index) > 1)
        }
        cloze.gaps[index].covered = Set(hiding.map { numbers[$0] })
      }
      return cloze
    }
    var cloze = MarkdownCloze(drill: text, usesAngles: usesAngles)
    // org-drill's cloze types hide some of the gaps at random. Here each gap gets a card instead.
    if inherited["DRILL_CARD_TYPE"]?.includes("cloze") == true {
      for index in cloze.gaps.indices { cloze.gaps[index].number = index }
    }
    return cloze
  }

  /// Returns the cards of org-drill's `twosided` and `multisided` types, which show one subheading and ask for the
  /// others. Nil for any other entry.
  private func sidedChallenges() throws -> [Challenge]? {
    let sides = children.filter { $0.depth == entry.depth + 1 && $0.bodyLines != nil }.prefix(20)
    guard let type = inherited["DRILL_CARD_TYPE"], type.ends("sided"), sides.count > 1 else { return nil }
    let asked = type == "twosided" ? sides.prefix(2) : sides
    return try adding(
      sides.dropFirst(asked.count),
      to: asked.flatMap { side in
        try Self.challenges(
          (Prose.isQuestion(entry.text) ? entry.text + "\n" : "") + side.text,
          asked.filter { $0.lines != side.lines }.map(\.text).joined(separator: "\n"), bothWays: false)
      })
  }

  /// The question of org-drill's `conjugate` type, which is made of the entry's properties.
  private var verbPrompt: String? {
    guard let verb = inherited["VERB_INFINITIVE"] else { return nil }
    let parts = [verb, inherited["VERB_TENSE"], inherited["VERB_MOOD"]].compactMap { $0?.substituting("\"", "") }
    return parts.joined(separator: ", ")
  }

  /// Joins subheadings into an answer. The first one's title is dropped if it has a body, or only announces the others.
  private static func text(of entries: Entries) -> String {
    entries.map { entry in
      guard entry.bodyLines != nil else {
        return entry.lines == entries.first?.lines && entries.count > 1 && DetailsDeck.isAnswerWord(entry.title)
          ? "" : entry.title
      }
      return entry.lines == entries.first?.lines ? entry.text : "\n*\(entry.title)*\n" + entry.text
    }.joined(separator: "\n")
  }

  private static func challenges(_ question: String, _ answer: String, bothWays: Bool) throws -> [Challenge] {
    try MarkdownDeck.challenges(
      OrgText.markdown(question), OrgText.markdown(answer), bothWays: bothWays, latex: LaTeX())
  }

  private func adding(_ extras: Entries, to challenges: [Challenge]) throws -> [Challenge] {
    challenges.with(extras: try extras.map { ($0.title.nonEmpty, try MarkdownText.render(OrgText.markdown($0.text))) })
  }
}
