import Canvas
import Learning
import UnicodeText

/// The tiles of one board at one size.
struct MatchTiles {
  /// The columns of a tile that are not its text.
  private static let padding: Int = 4

  let size: Rect
  let reorders: Bool
  let questions: [MatchTile]
  let answers: [MatchTile]

  init(_ board: MatchBoard, size: Rect, reorders: Bool, context: Context) {
    self.size = size
    self.reorders = reorders
    let room = Rect(width: size.width - Self.padding, height: size.height)
    let cards = board.questions.map(\.card)
    let asking = Self.questionTiles(
      cards.map {
        Self.question(of: $0, hidesFurigana: context.media.hidesFurigana($0), isLight: context.theme.isLight)
      },
      pronunciations: cards.map { context.media.pronouncesOnFront($0) ? $0.challenge.pronunciationLine : nil },
      room: room, reorders: reorders)
    let answerLines = TextLine.abridge(board.answers, width: room.width, height: room.height, reorders: reorders)
    var all = asking + answerLines.map { MatchTile(lines: $0) }
    // All tiles are raised or none is, so that the two columns stay in line.
    let isRaised =
      all.allSatisfy { $0.rowCount < size.height } && all.count { (size.height - $0.rowCount) % 2 == 1 } * 2 > all.count
    for index in all.indices { all[index].isRaised = isRaised }
    (questions, answers) = (Array(all[..<asking.count]), Array(all[asking.count...]))
  }

  private static func question(of card: FlashCard, hidesFurigana: Bool, isLight: Bool) -> String {
    (hidesFurigana ? card.challenge.asked.withoutFurigana : card.challenge.asked).concealing(onLight: isLight).wording
      .collapsed
  }

  /// A pronunciation takes a tile's last row. In a tile of one row it follows the question, if there is room.
  private static func questionTiles(
    _ questions: [String], pronunciations: [String?], room: Rect, reorders: Bool
  ) -> [MatchTile] {
    let alone = TextLine.abridge(questions, width: room.width, height: room.height, reorders: reorders)
    let above = TextLine.abridge(questions, width: room.width, height: max(1, room.height - 1), reorders: reorders)
    return questions.indices.map { index in
      guard let pronunciation = pronunciations[index] else { return MatchTile(lines: alone[index]) }
      if room.height > 1 {
        let row = TextLine(pronunciation, fitting: room.width, reorders: reorders)
        return MatchTile(lines: above[index], pronunciation: row)
      }
      let both = "\(questions[index])  \(pronunciation)"
      guard both.cellWidth <= room.width else { return MatchTile(lines: alone[index]) }
      return MatchTile(lines: [TextLine(both, fitting: room.width, reorders: reorders)])
    }
  }
}
