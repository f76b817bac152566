import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// Boards of questions to be dragged onto their answers, against the clock.
final class MatchGame: Screen {
  private struct Carried {
    var question: Int
    var (x, y): (Spring, Spring)
  }

  private static let pairsOnBoard: Int = 5
  /// Added for each wrong pair, so that guessing does not pay.
  private static let penalty: Double = 1

  private let session: QuizSession
  private let done: Command
  private var board: MatchBoard?
  /// The clock starts with the first move.
  private var start: Double?
  private var cursor: Int = 0
  /// The question that is waiting for its answer.
  private var picked: Int?
  private var carried: Carried?
  private var hovered: Int?
  private var remark: String = "Drag each question onto its answer"

  private var context: Context { session.context }

  init(_ session: QuizSession, done: @escaping Command) {
    (self.session, self.done) = (session, done)
    board = session.quiz.drawBoard(pairs: Self.pairsOnBoard)
  }

  var animationEnd: Double { carried.map { max($0.x.end, $0.y.end) } ?? -.infinity }
  var deadline: Double? { start.map { $0 + (context.time - $0).rounded(.down) + 1 } }

  var keymap: [Binding] {
    guard let picked else {
      return [
        Binding(
          [.enter, .space, .right], "pick", help: "Pick up the marked question", gesture: "drag or click", rank: 0
        ) { [self] in pick(cursor) }
      ]
    }
    return [
      Binding([.enter, .space], "pair", help: "Pair it with the marked answer", gesture: "drop or click", rank: 0) {
        [self] in pair(picked, with: cursor)
      },
      Binding([.left, .escape], "put back", help: "Put the question back", rank: 1) { [self] in
        (self.picked, cursor) = (nil, picked)
      },
    ]
  }

  func move(by step: Int) -> Bool {
    guard let next = step > 0 ? open.first(where: { $0 > cursor }) : open.last(where: { $0 < cursor }) else {
      return false
    }
    cursor = next
    return true
  }

  func layOut(in area: Rect, scene: inout Scene) {
    guard let board else { return }
    let theme = scene.theme
    let pitch = ((area.height - 3) / Self.pairsOnBoard).clamped(to: 1...4)
    let block = area.centered(width: min(area.width - 2, 96), height: pitch * board.questions.count + 2)
    let best = context.library.bestTime(for: session.deck, pairs: session.quiz.questions.count).map {
      " · best \(decimal($0, places: 1)) s"
    }
    scene.text(
      "clock", "\(Int(context.time - (start ?? context.time))) s\(best ?? "")", in: block.row(0), .center,
      theme.text.adding(.bold))
    scene.text("remark", remark, in: block.row(block.height - 1), .center, theme.muted)
    func frame(_ index: Int, isAnswer: Bool) -> Rect {
      let width = block.width / 2 - 2
      return Rect(
        x: isAnswer ? block.maxX - width : block.x, y: block.y + 1 + index * pitch + (pitch > 1 ? 1 : 0), width: width,
        height: max(1, pitch - 1))
    }
    let answers = board.answers.indices.filter { !board.matchedAnswers.contains($0) }.map {
      (index: $0, frame: frame($0, isAnswer: true))
    }
    for (index, frame) in answers {
      let isMarked = hovered == index || (picked != nil && cursor == index && scene.isFocused)
      let style = isMarked ? theme.focus : Style(theme.text.foreground, on: theme.band ?? theme.page)
      tile(
        "answer \(index)", board.answers[index], in: frame, style: style, isMarked: isMarked, floats: false,
        scene: &scene)
      scene.onTap(frame) { [self] in if let picked { pair(picked, with: index) } }
    }
    let questions = board.questions.indices.filter { !board.matchedQuestions.contains($0) }
    for index in questions.filter({ $0 != carried?.question }) + questions.filter({ $0 == carried?.question }) {
      var frame = frame(index, isAnswer: false)
      scene.target(frame) { [self] in gesture(for: index, answers: answers) }
      if let carried, carried.question == index {
        (frame.x, frame.y) = (
          frame.x + Int(carried.x.value(at: context.time).rounded()),
          frame.y + Int((carried.y.value(at: context.time) / 2).rounded())
        )
      }
      let style = Style(
        theme.ink(on: theme.card()).foreground, on: theme.card(opacity: picked == nil || picked == index ? 1 : 0.6),
        .bold)
      let isMarked = (picked ?? cursor) == index && scene.isFocused
      tile(
        "question \(index)", board.questions[index].card.challenge.questionLine, in: frame, style: style,
        isMarked: isMarked, floats: true, scene: &scene)
    }
  }

  private func tile(
    _ name: String, _ text: String, in frame: Rect, style: Style, isMarked: Bool, floats: Bool, scene: inout Scene
  ) {
    scene.add(name, in: frame, model: text, state: [style, isMarked ? style : nil], floats: floats) { grid in
      grid.fill(frame, with: style.background ?? .paper)
      let lines = TextLine.abridge(text, width: frame.width - 4, height: frame.height, reorders: grid.reordersText)
      let middle = frame.centered(height: lines.count)
      for (row, line) in zip(middle.rows, lines) {
        grid.draw(line, column: line.start(in: frame, .center), row: row) { _ in style }
      }
      if isMarked { grid.draw("›", in: middle, .left, style) }
    }
  }

  private func gesture(for question: Int, answers: [(index: Int, frame: Rect)]) -> any Gesture<Command> {
    let drag = Drag().onChange { state, drag -> Command? in
      guard state != .failed else { return nil }
      let target = answers.first { $0.frame.contains(column: drag.position.column, row: drag.position.row) }?.index
      return { [self] in
        start = start ?? context.time
        (picked, cursor, hovered) = (nil, question, state.isActive ? target : nil)
        var tile = Carried(question: question, x: Spring(drag.translation.x), y: Spring(drag.translation.y))
        if state.isFinal {
          tile.x.move(
            to: 0, at: context.time, velocity: drag.velocity.x, duration: context.duration(0.3), bounce: 0.2,
            precision: 0.4)
          tile.y.move(
            to: 0, at: context.time, velocity: drag.velocity.y, duration: context.duration(0.3), bounce: 0.2,
            precision: 0.4)
        }
        carried = tile
        if state == .ended, let target { pair(question, with: target) }
      }
    }
    return exclusive(Tap().onEnded { [self] in pick(question) }, drag)
  }

  /// The tiles left in the column that the arrows are in.
  private var open: [Int] {
    guard let board else { return [] }
    return board.questions.indices.filter {
      !(picked == nil ? board.matchedQuestions : board.matchedAnswers).contains($0)
    }
  }

  private func pick(_ question: Int) {
    (start, picked) = (start ?? context.time, question)
    cursor = open.first ?? 0
  }

  private func pair(_ question: Int, with answer: Int) {
    guard var board else { return }
    (picked, cursor) = (nil, question)
    guard board.pair(question: question, answer: answer) else {
      (self.board, start, remark) = (board, start.map { $0 - Self.penalty }, "✗ Not a pair: one second more")
      return
    }
    guard session.record(board.questions[question].card, isRight: !board.fumbled.contains(question)) else { return }
    (self.board, carried, remark) = (board, nil, "✓ A pair")
    session.underway = (board.matchedQuestions.count, board.matchedQuestions.subtracting(board.fumbled).count)
    if board.isFinished {
      session.underway = (0, 0)
      for (index, entry) in board.questions.enumerated() {
        session.quiz.finish(entry.card, isRight: !board.fumbled.contains(index))
      }
      self.board = session.quiz.drawBoard(pairs: Self.pairsOnBoard)
    }
    cursor = open.first ?? 0
    guard self.board == nil else { return }
    session.seconds = context.time - (start ?? context.time)
    done()
  }
}
