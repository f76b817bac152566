import Testing
import UnicodeText

@testable import Learning

/// Decks written as words such as `a3` for a card of note `a` that is due on day 3, and `b` for a new card.
private struct Cards: CardSupply {
  let decks: [[String]]

  init(_ decks: String...) { self.decks = decks.map(\.words) }

  func offerDue(in deck: Int, by day: Day, to take: (DayPlan.Card) -> Bool) {
    _ = all(in: deck).filter { $0.due > Day(0) && $0.due <= day }.sorted { $0.due < $1.due }.allSatisfy(take)
  }

  func offerNew(in deck: Int, order: DayPlanner.NewOrder, to take: (DayPlan.Card) -> Bool) {
    let new = all(in: deck).filter { $0.due == Day(0) }
    _ = (order == .note ? new.sorted { $0.note < $1.note } : new).allSatisfy(take)
  }

  func all(in deck: Int) -> [DayPlan.Card] {
    decks[deck].enumerated().map { place, word in
      DayPlan.Card(
        CardHandle(rawValue: deck * 100 + place), note: Int(word.utf8.first!), pair: -1 - deck * 100 - place,
        due: Day(Int(word.dropFirst()) ?? 0))
    }
  }

  func names(_ handles: [CardHandle]) -> String {
    handles.map { decks[$0.rawValue / 100][$0.rawValue % 100] }.joined(separator: " ")
  }

  func planner(_ settings: [Setting: String] = [:]) -> DayPlanner {
    DayPlanner(today: Day(5), decks: decks.map { _ in DayPlanner.Deck(settings: Settings(settings)) })
  }

  func dealt(by planner: DayPlanner, size: Int = 99) throws -> String {
    names(try planner.plan(from: self, limit: size).deal(size: size, rounds: 1).flatMap(\.cards))
  }
}

@Suite struct PlanningTests {
  @Test func dueCardsComeEarliestFirstAcrossDecksAndThenNewOnes() throws {
    let cards = Cards("n a4 b9 c2", "d3 m")
    #expect(try cards.dealt(by: cards.planner()) == "c2 d3 a4 n m")
    #expect(try cards.dealt(by: cards.planner(), size: 2) == "c2 d3")
  }

  @Test func eachDeckHasItsOwnLimit() throws {
    let cards = Cards("c b a", "f e d")
    var planner = cards.planner([.newPerDay: "2"])
    planner.decks[1].begunToday = 1
    #expect(try cards.dealt(by: planner) == "c b f")
    #expect(try planner.plan(from: cards).hasMoreNew)
    planner.extraNew = 2
    #expect(try cards.dealt(by: planner) == "c b a f e d")
    #expect(try !planner.plan(from: cards).hasMoreNew)
    #expect(try cards.dealt(by: cards.planner([.newPerDay: "1", .newOrder: "random"])) == "a d")
  }

  @Test func aNoteHasOneCardADay() throws {
    let cards = Cards("a4 a2 a b b c3 c")
    var planner = cards.planner()
    planner.answered.notes = [Int(UInt8(ascii: "c"))]
    #expect(try cards.dealt(by: planner) == "a2 b")
    #expect(try Workload(planner.plan(from: cards), by: planner, total: 7) { Day(9) }.nextDay == Day(6))
  }

  @Test(arguments: [("a1 b1 c d e f g", 8, "a1 b1 c U d V W X"), ("a", 4, "a U V W")])
  func missedCardsComeLateAndTakeHalfAtMost(waiting: String, size: Int, round: String) throws {
    let cards = Cards(waiting, "U V W X Y Z")
    var planner = cards.planner()
    planner.decks.removeLast()
    planner.missed = cards.all(in: 1)
    // Which of its kind stands in each place is left to chance.
    func kinds(_ round: String) -> [Bool] { round.words.map { $0.first!.isUppercase } }
    #expect(try kinds(cards.dealt(by: planner, size: size)) == kinds(round))
    #expect(try cards.dealt(by: planner, size: size).words.sorted() == round.words.sorted())
  }

  @Test(arguments: 0..<50) func aRoundIsTheStartOfTheWholeDay(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    func deck() -> String {
      (0..<15).map { _ in
        "\("abcdefghijklmnop".randomElement(using: &random)!)\(["", "", "2", "4", "7"].randomElement(using: &random)!)"
      }
      .joined(separator: " ")
    }
    let cards = Cards(deck(), deck())
    let planner = cards.planner([.newPerDay: "3"])
    let day = try cards.dealt(by: planner).words
    #expect(Set(day.map(\.first)).count == day.count)
    let round = try cards.dealt(by: planner, size: 5).words
    #expect(round.map { $0.dropFirst() } == day.prefix(5).map { $0.dropFirst() })
    #expect(Set(round).isSubset(of: day))
  }

  @Test(arguments: [("after", "a1 b2 c3 d4 m n"), ("before", "m n a1 b2 c3 d4"), ("mixed", "a1 m b2 c3 n d4")])
  func newCardsStandWhereTheSettingSays(placing: String, round: String) throws {
    let cards = Cards("m n a1 b2 c3 d4")
    #expect(try cards.dealt(by: cards.planner([.newCards: placing])) == round)
  }

  @Test(arguments: [(2, "a1 b2"), (4, "a1 b2 c3 m"), (0, "")])
  func aSharedLimitTakesDueCardsFirst(most: Int, round: String) throws {
    let cards = Cards("m a1 c3", "n b2")
    var planner = cards.planner()
    planner.allowances = [DayPlanner.Allowance(cards: most)]
    for deck in 0..<2 { planner.decks[deck].allowances = [0] }
    #expect(try cards.dealt(by: planner) == round)
  }

  @Test(arguments: 0..<30) func noCardFollowsTheOneThatItFollowed(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let order = Array(0..<5).shuffledOutOfSequence(using: &random)
    #expect(order.sorted() == [0, 1, 2, 3, 4])
    #expect(!zip(order, order.dropFirst()).contains { $0 + 1 == $1 })
  }
}

@Suite struct EditDistanceTests {
  func byTable(_ a: [Int], _ b: [Int]) -> Int {
    var table = (0...a.count).map { row in (0...b.count).map { row + $0 } }
    for i in a.indices {
      for j in b.indices {
        table[i + 1][j + 1] = min(table[i][j] + (a[i] == b[j] ? 0 : 1), table[i][j + 1] + 1, table[i + 1][j] + 1)
        if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] {
          table[i + 1][j + 1] = min(table[i + 1][j + 1], table[i - 1][j - 1] + 1)
        }
      }
    }
    return table[a.count][b.count]
  }

  @Test func agreesWithTheFullTable() {
    var random = SeededRandom(seed: 2)
    func word() -> [Int] { (0..<Int.random(in: 0...9, using: &random)).map { _ in .random(in: 0..<3, using: &random) } }
    for _ in 0..<3000 {
      let (a, b, limit) = (word(), word(), Int.random(in: 0...6, using: &random))
      let distance = byTable(a, b)
      #expect(editDistance(a, b, limit: limit) == (distance <= limit ? distance : nil), "\(a) \(b)")
    }
  }
}
