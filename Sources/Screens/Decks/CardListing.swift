import Learning

/// The cards that a search finds, fetched a page at a time, and which of them are marked.
final class CardListing {
  private static let pageSize: Int = 200

  private let context: Context
  private var page: (start: Int, cards: [FlashCard]) = (0, [])
  private(set) var deck: FlashDeck
  private(set) var count: Int = 0
  /// Why the last search failed, if it did. The cards of the search before it stay listed.
  private(set) var trouble: String?
  /// The marked cards, kept by id since their rows may shift.
  var marked: Set<CardID> = []

  init(_ context: Context, deck: FlashDeck) {
    self.context = context
    self.deck = deck
  }

  subscript(row: Int) -> FlashCard? { page.cards[safe: row - page.start] }

  func find(_ text: String, order: CardOrder?) {
    do {
      var next = FlashDeck(deck.names, query: try Search(text))
      next.order = order
      count = try context.library.cards.count(of: next)
      if next.query != deck.query { marked = [] }
      (deck, page, trouble) = (next, (0, []), nil)
    } catch {
      trouble = "\(error)"
    }
  }

  /// Fetches the page of cards round `row`, unless every row that can be in sight with it is loaded already.
  func load(around row: Int) {
    let reach = Self.pageSize / 2 - 20
    guard count > 0, self[max(0, row - reach)] == nil || self[min(count - 1, row + reach)] == nil else { return }
    let start = max(0, row - Self.pageSize / 2)
    page = (start, context.attempt { try cards(in: start..<start + Self.pageSize) } ?? [])
  }

  func toggleMark(_ card: FlashCard) { marked.formSymmetricDifference([card.id]) }

  func mark(_ rows: Range<Int>) { marked.formUnion(context.attempt { try cards(in: rows).map(\.id) } ?? []) }

  /// Returns the marked cards in the list's order.
  func markedCards() throws -> [FlashCard] {
    let atHand = page.cards.filter { marked.contains($0.id) }
    return atHand.count == marked.count ? atHand : try cards(in: 0..<count).filter { marked.contains($0.id) }
  }

  private func cards(in rows: Range<Int>) throws -> [FlashCard] {
    try context.library.cards.cards(in: deck, skipping: rows.lowerBound, limit: rows.count)
  }
}
