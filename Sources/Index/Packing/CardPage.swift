import Content
import Learning
import Packing
import Platform
import UnicodeText

/// The texts of up to 64 neighbouring cards of one deck. A row for each page, rather than for each card, makes a large
/// file quicker to store, and lets a search run through plain bytes.
struct CardPage {
  /// What a page holds of one card, for moving it to another.
  struct Entry {
    var texts: [[UInt8]]
    var record: [UInt8]
  }

  /// The SQL columns that `entries(texts:records:)` takes, in its order.
  static let columns: String = "tags, kinds, coalesce(fields, search), search, records"
  /// The most cards on a page, so that a set of them fits in the bits of one word.
  static let capacity: Int = UInt64.bitWidth
  /// The size of its records at which a page is full, so that fetching one card does not mean reading many long ones.
  private static let fullBytes: Int = 4000

  /// The place in the file of the page's first card.
  let start: Int
  let deck: String
  private(set) var count: Int = 0
  /// For each card its folded question, answer, pronunciation and extras, a line each, as `PageTexts` reads them.
  private(set) var search: [UInt8] = []
  /// The texts that a query searches: `search`, but with the note's fields for a card from Anki. Nil if that is the
  /// same as `search`.
  private(set) var fields: [UInt8]?
  /// For each card from Anki its ordinal, template, note type and fields' names, a line each.
  private(set) var kinds: [UInt8] = []
  /// For each card its folded tags, with a space on either side of each.
  private(set) var tags: [UInt8] = []
  /// A `CardRecord` for each card.
  private(set) var records: Packer = Packer()
  private var lastKind: (kind: NoteFields.Kind, text: [UInt8])?

  static func pages(of cards: [FlashCard], in runs: [DeckRun]) -> [CardPage] {
    var pages: [CardPage] = []
    var scratch = Packer()
    for run in runs {
      var page = CardPage(start: run.place, deck: run.deck)
      for position in run.cards {
        if page.isFull {
          pages.append(
            exchange(&page, with: CardPage(start: run.place + position - run.cards.lowerBound, deck: run.deck)))
        }
        page.add(cards[position], using: &scratch)
      }
      pages.append(page)
    }
    return pages
  }

  /// Builds pages from `entries`, which must be in the order of their places.
  static func pages(of entries: [(place: Int, deck: String, entry: Entry)]) -> [CardPage] {
    var pages: [CardPage] = []
    for (place, deck, entry) in entries {
      if pages.last.map({ $0.isFull || $0.deck != deck || $0.start + $0.count != place }) != false {
        pages.append(CardPage(start: place, deck: deck))
      }
      pages[pages.count - 1].add(entry)
    }
    return pages
  }

  static func entries(texts: [[UInt8]], records: [UInt8]) -> [Entry] {
    let pieces = texts.map { $0.split(separator: PageTexts.terminator, omittingEmptySubsequences: false) }
    return records.withUnsafeBytes { Unpacker($0).items() }.enumerated().map { place, range in
      Entry(texts: pieces.map { Array($0[safe: place] ?? []) + [PageTexts.terminator] }, record: Array(records[range]))
    }
  }

  var entries: [Entry] { Self.entries(texts: [tags, kinds, fields ?? search, search], records: records.bytes) }

  /// A side of a card in the form that `search` holds it.
  static func folded(_ side: StyledText) -> String { side.plain.collapsed.searchFolded }

  /// Returns a side's folded text, and the other spellings that should find it: without furigana, which breaks a word
  /// up, and with each macron as two letters.
  static func spellings(of side: StyledText) -> [String] { [folded(side)] + otherSpellings(of: side) }

  private static func otherSpellings(of side: StyledText) -> [String] {
    guard side.text.containsByte(where: { $0 == 0xC4 || $0 == 0xC5 }) || side.has(.furigana) else { return [] }
    let bare = side.text(without: [.furigana, .ornament]).collapsed.caseFolded
    let forms = Set([bare, bare.withLongVowelsSpelt(o: "ou"), bare.withLongVowelsSpelt(o: "oo")].map(\.searchFolded))
    return forms.subtracting([folded(side)]).sorted()
  }

  private static func add(line: String, to text: inout [UInt8]) {
    line.withBytes { text.append(contentsOf: $0) }
    text.append(UInt8(ascii: "\n"))
  }

  private var isFull: Bool { count == Self.capacity || records.bytes.count >= Self.fullBytes }

  private mutating func add(_ card: borrowing FlashCard, using scratch: inout Packer) {
    count += 1
    CardRecord.pack(card, into: &scratch)
    records.put(draining: &scratch)
    let start = search.count
    addText(of: card.challenge)
    addFields(card.fields, of: card.challenge, whoseTextStarts: start)
    if !card.tags.isEmpty { tags += " \(card.tags.joined(separator: " ").caseFolded) ".utf8 }
    tags.append(PageTexts.terminator)
  }

  private mutating func add(_ entry: Entry) {
    count += 1
    if fields != nil || entry.texts[2] != entry.texts[3] { fields = (fields.take() ?? search) + entry.texts[2] }
    tags += entry.texts[0]
    kinds += entry.texts[1]
    search += entry.texts[3]
    records.put(blob: entry.record)
  }

  private mutating func addText(of challenge: Challenge) {
    Self.add(line: Self.folded(challenge.question), to: &search)
    Self.add(line: Self.folded(challenge.answer), to: &search)
    for line in Self.otherSpellings(of: challenge.question) { Self.add(line: line, to: &search) }
    for line in Self.otherSpellings(of: challenge.answer) { Self.add(line: line, to: &search) }
    if let pronunciation = challenge.pronunciation {
      Self.add(line: pronunciation.searchFolded, to: &search)
      for line in Self.otherSpellings(of: StyledText(pronunciation)) { Self.add(line: line, to: &search) }
    }
    for extra in challenge.extras {
      for line in Self.spellings(of: extra.text) { Self.add(line: line, to: &search) }
    }
    search.append(PageTexts.terminator)
  }

  private mutating func addFields(_ note: NoteFields?, of challenge: Challenge, whoseTextStarts start: Int) {
    defer { kinds.append(PageTexts.terminator) }
    guard let note else { return fields?.append(contentsOf: search[start...]) ?? () }
    if lastKind?.kind !== note.kind {
      let names = [note.kind.template, note.kind.noteType] + note.kind.fieldNames
      lastKind = (note.kind, Array(names.map { "\n" + $0.collapsed.caseFolded }.joined().utf8))
    }
    kinds += String(note.ordinal).utf8
    kinds += lastKind?.text ?? []
    let isAsShown =
      note.values.count == 2 && !challenge.hasDetails && challenge.pronunciation == nil
      && note.values[0].utf8.elementsEqual(challenge.question.text.utf8)
      && note.values[1].utf8.elementsEqual(challenge.answer.text.utf8)
    guard !isAsShown else { return fields?.append(contentsOf: search[start...]) ?? () }
    var text = fields.take() ?? Array(search[..<start])
    let values = note.values.map { StyledText($0) } + [note.bareSortField].compactMap { $0.map(StyledText.init) }
    for line in values.map(Self.folded) + values.flatMap(Self.otherSpellings) { Self.add(line: line, to: &text) }
    text.append(PageTexts.terminator)
    fields = text
  }
}

/// Cards that follow one another in a file, and belong to one deck.
package struct DeckRun: Sendable {
  let deck: String
  let cards: Range<Int>

  /// The place in the file of the run's first card.
  let place: Int

  package init(deck: String, cards: Range<Int>, place: Int? = nil) {
    (self.deck, self.cards, self.place) = (deck, cards, place ?? cards.lowerBound)
  }
}
