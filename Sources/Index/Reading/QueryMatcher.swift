import Content
import Learning
import Platform
import UnicodeText

/// Applies a query to one page after another. A set of a page's cards is a bit for each.
struct QueryMatcher {
  /// The parts of a page that a query may look at. The texts that the query does not need are empty.
  struct Page {
    let start: Int
    let count: Int
    let member: Selection.Member
    let tags: PageTexts
    /// Each card's fields, a line each.
    let fields: PageTexts
    /// For each card from Anki: its ordinal, template, note type and fields' names, a line each.
    let kinds: PageTexts
    /// A card's own content, by its place.
    let challenge: (Int) -> Challenge?
  }

  private static let newline: UInt8 = UInt8(ascii: "\n")
  private static let flagPrefix: [UInt8] = Array(Flag.tagPrefix.utf8)

  let setting: StateTest.Setting
  var states: StateReader?
  /// The results of the terms that the file's note store has answered. A `deck:` term's has only the cards that are in
  /// filtered decks.
  var verdicts: [Query: Verdicts] = [:]
  var expressions: [Expression: Expression.Matcher] = [:]

  /// Returns those of `cards` that pass the query, or with `isNegated` those that fail it.
  func matches(_ query: Query, among cards: UInt64, in page: Page, isNegated: Bool = false) throws -> UInt64 {
    guard cards != 0 else { return 0 }
    switch query {
    case .not(let inner): return try matches(inner, among: cards, in: page, isNegated: !isNegated)
    case .all(let parts) where !isNegated, .any(let parts) where isNegated:
      return try parts.reduce(cards) { try matches($1, among: $0, in: page, isNegated: isNegated) }
    case .all(let parts), .any(let parts):
      return try parts.reduce(0) { try $0 | matches($1, among: cards & ~$0, in: page, isNegated: isNegated) }
    case _ where !verdicts.isEmpty && verdicts[query] != nil:
      var (passing, failing) = verdicts[query]?.bits(from: Keys.place(of: page.start).place) ?? (0, 0)
      if case .deck = query, try matches(term: query, among: cards, in: page) != 0 { (passing, failing) = (.max, 0) }
      return cards & (isNegated ? failing : passing)
    case .anki(let test, _): return isNegated && test.failsOtherCards ? cards : 0
    case .state(let test):
      var setting = setting
      setting.leechMisses = page.member.leechMisses
      let verdicts = try test.verdicts(on: states?.states(from: page.start, count: page.count) ?? [], in: setting)
      return cards & (isNegated ? verdicts.failing : verdicts.passing)
    default:
      let found = try matches(term: query, among: cards, in: page)
      return cards & (isNegated ? ~found : found)
    }
  }

  private func matches(term: Query, among cards: UInt64, in page: Page) throws -> UInt64 {
    switch term {
    case .text(let patterns):
      return patterns.reduce(0) { found, pattern in
        let holding = page.fields.cards(containing: pattern.literal)
        return found
          | (pattern.hasWildcards
            ? page.fields.cards(among: cards & holding, where: pattern.anywhere.matches) : holding)
      }
    case .field(let name, _, let patterns): return matches(field: name, patterns, among: cards, in: page)
    case .deck(let pattern):
      return page.member.foldedName.withBytes { pattern.matchesLineage(of: UnsafeRawBufferPointer($0)) } ? cards : 0
    case .tag(let pattern): return matches(tag: pattern, among: cards, in: page)
    case .untagged: return page.tags.cards(among: cards) { !Self.hasTag(in: $0) { !$0.starts(with: Self.flagPrefix) } }
    case .flag(let number): return try matches(flag: number, among: cards, in: page)
    case .ordinal(let ordinal): return kinds(among: cards, in: page) { $0.first ?? "0" == String(ordinal) }
    case .template(let pattern): return kinds(among: cards, in: page) { $0[safe: 1].map(pattern.matches) == true }
    case .noteType(let pattern): return kinds(among: cards, in: page) { $0[safe: 2].map(pattern.matches) == true }
    case .plainTag(let pattern):
      return try tags(among: cards, in: page) {
        $0.searchFolded.withBytes { pattern.matchesLineage(of: UnsafeRawBufferPointer($0)) }
      }
    case .tagExpression(let expression):
      return try tags(among: cards, in: page) { try expressions[expression]?.isFound(in: $0) == true }
    case .expression(let expression, let name):
      return try challenges(among: cards, in: page) { challenge in
        let texts = page.member.part.columnNames.texts(of: challenge, named: name ?? .everything, isFromAnki: false)
        return try texts.contains {
          try !(name == nil && $0.isEmpty) && expressions[expression]?.isFound(in: $0.plain) == true
        }
      }
    case .clozeText(let pattern):
      return try challenges(among: cards, in: page) {
        $0.question.has(.cloze) && pattern.anywhere.matches(CardPage.folded($0.answer))
      }
    case .all, .any, .not, .state, .anki: return 0
    }
  }

  private func tags(among cards: UInt64, in page: Page, where isWanted: (String) throws -> Bool) throws -> UInt64 {
    var tags: [(place: Int, names: [String])] = []
    page.tags.forEachText(among: cards) { tags.append(($0, String(decoding: $1, as: UTF8.self).words)) }
    return try tags.reduce(0) {
      try $1.names.contains { try !$0.begins(Flag.tagPrefix) && isWanted($0) } ? $0 | 1 << $1.place : $0
    }
  }

  private func challenges(among cards: UInt64, in page: Page, where isWanted: (Challenge) throws -> Bool) throws
    -> UInt64
  {
    try (0..<page.count).reduce(0) { found, place in
      try cards >> place & 1 == 1 && page.challenge(place).map(isWanted) == true ? found | 1 << place : found
    }
  }

  /// Whether any of a card's tags is wanted. A cell such as "Week 2" is read as two tags, which are also tried as one.
  private static func hasTag(in tags: UnsafeRawBufferPointer, where isWanted: (UnsafeRawBufferPointer) -> Bool) -> Bool
  {
    var (previous, start) = (0, 0)
    for end in tags.indices where tags[end] == UInt8(ascii: " ") {
      if end > start, isWanted(UnsafeRawBufferPointer(rebasing: tags[start..<end])) { return true }
      let isNumber = previous > 0 && end > start && tags[start..<end].allSatisfy { (48...57).contains($0) }
      if isNumber, isWanted(UnsafeRawBufferPointer(rebasing: tags[previous..<end])) { return true }
      (previous, start) = (start, end + 1)
    }
    return false
  }

  /// Returns the cards that have a tag. A flag is not a tag in Anki, so only a pattern that starts with "flag" finds
  /// one.
  private func matches(tag pattern: Pattern, among cards: UInt64, in page: Page) -> UInt64 {
    let findsFlags = pattern.literal.starts(with: "flag".utf8)
    return page.tags.cards(among: cards & page.tags.cards(containing: pattern.literal)) { tags in
      Self.hasTag(in: tags) { pattern.matchesLineage(of: $0) && (findsFlags || !$0.starts(with: Self.flagPrefix)) }
    }
  }

  private func matches(flag number: Int, among cards: UInt64, in page: Page) throws -> UInt64 {
    let tag = Flag(rawValue: number).map { $0.tag + " " }
    let written = page.tags.cards(containing: Array((" " + (tag ?? Flag.tagPrefix)).utf8))
    var found = tag == nil ? ~written : written
    for (place, state) in try (states?.states(from: page.start, count: page.count) ?? []).enumerated() {
      guard let set = state.tally.flag else { continue }
      if set == number { found |= 1 << place } else { found &= ~(1 << place) }
    }
    return found
  }

  /// Returns the cards whose kind is wanted. Cards of one kind come in runs, so `isWanted` is seldom called.
  private func kinds(among cards: UInt64, in page: Page, where isWanted: ([String]) -> Bool) -> UInt64 {
    var memo = KindMemo<Bool>()
    return page.kinds.cards(among: cards) { memo.value(for: $0, make: isWanted) }
  }

  private func matches(field name: Pattern, _ patterns: [Pattern], among cards: UInt64, in page: Page) -> UInt64 {
    // A hint is not among the page's texts.
    let isHint = page.member.part.columnNames.names(of: .hint).contains(where: name.matches)
    let holding = patterns.reduce(0) { $0 | page.fields.cards(containing: $1.literal) }
    var memo = KindMemo<[Bool]>()
    var (found, ownCards): (UInt64, UInt64) = (0, 0)
    var wanted = [[Bool]](repeating: [], count: page.count)
    page.kinds.forEachText(among: cards & (isHint ? .max : holding)) { place, kind in
      guard !kind.isEmpty else {
        ownCards |= 1 << place
        return
      }
      wanted[place] = memo.value(for: kind) { $0.dropFirst(3).map(name.matches) }
      if !wanted[place].contains(true) { ownCards |= 1 << place }
    }
    page.fields.forEachText(among: cards & holding & ~ownCards) { place, text in
      var start = 0
      for isWanted in wanted[place] {
        let end = text[start...].firstIndex(of: Self.newline) ?? text.count
        let field = UnsafeRawBufferPointer(rebasing: text[start..<end])
        if isWanted, patterns.contains(where: { $0.matches(field) }) { found |= 1 << place }
        start = min(end + 1, text.count)
      }
    }
    for place in 0..<page.count where ownCards >> place & 1 == 1 {
      let isFromAnki = !wanted[place].isEmpty
      guard !isFromAnki || ColumnNaming.isRole(name), let challenge = page.challenge(place) else { continue }
      let texts = page.member.part.columnNames.texts(of: challenge, named: name, isFromAnki: isFromAnki)
      if texts.flatMap(CardPage.spellings).contains(where: { text in patterns.contains { $0.matches(text) } }) {
        found |= 1 << place
      }
    }
    return found
  }
}

/// Caches a value for each kind of card on a page.
private struct KindMemo<Value> {
  private var known: [(kind: UnsafeRawBufferPointer, value: Value)] = []

  mutating func value(for kind: UnsafeRawBufferPointer, make: ([String]) -> Value) -> Value {
    for entry in known
    where entry.kind.count == kind.count && (kind.isEmpty || entry.kind.offset(of: kind, from: 0) != nil) {
      return entry.value
    }
    let value = make(kind.isEmpty ? [] : String(decoding: kind, as: UTF8.self).pieces("\n"))
    known.append((kind, value))
    return value
  }
}
