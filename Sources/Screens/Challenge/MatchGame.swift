import Canvas
import Gestures
import Learning
import Platform
import UnicodeText

/// Boards of questions to be dragged onto their answers, against the clock.
final class MatchGame: Screen {
  /// A question that is being dragged, or is springing back, and how far it is from its place.
  private struct Carried {
    var question: Int
    var x: Spring
    var y: Spring

    var end: Double { max(x.end, y.end) }

    func displace(_ frame: inout Rect, at time: Double) {
      frame.x += Int(x.value(at: time).rounded())
      frame.y += Int((y.value(at: time) / 2).rounded())
    }

    mutating func release(velocity: Point, at time: Double, duration: Double) {
      x.move(to: 0, at: time, velocity: velocity.x, duration: duration, bounce: 0.2, precision: 0.4)
      y.move(to: 0, at: time, velocity: velocity.y, duration: duration, bounce: 0.2, precision: 0.4)
    }
  }

  /// The answers that are left, each with its place.
  private typealias Targets = [(index: Int, frame: Rect)]

  private static let pairsOnBoard: Int = 5
  /// The seconds added for each wrong pair, so that guessing does not pay.
  private static let penalty: Double = 1

  private let session: QuizSession
  private let done: Command
  private let bestTime: Double?
  /// The language tag that decides the forms of Han characters.
  private let language: String
  private var board: MatchBoard?
  private var lastTiles: MatchTiles?
  /// When the first move was made, adjusted for pauses and penalties. Nil before that move.
  private var start: Double?
  /// When the learner left this tab; nil while it is in view.
  private var pauseTime: Double?
  private var cursor: Int = 0
  /// The question that is waiting for its answer.
  private var picked: Int?
  private var carried: Carried?
  private var hovered: Int?
  private var remark: MatchRemark = .instructions

  private var context: Context { session.context }

  init(_ session: QuizSession, done: @escaping Command) {
    self.session = session
    self.done = done
    bestTime = session.context.library.settings.bestTime(for: session.deck, pairs: session.quiz.questions.count)
    board = session.quiz.drawBoard(pairs: Self.pairsOnBoard)
    language =
      board?.questions.lazy.compactMap { CardAssets($0.card, context: session.context).language.nonEmpty }.first ?? ""
  }

  var animationEnd: Double { carried?.end ?? -.infinity }

  /// The clock's next whole second.
  var deadline: Double? {
    guard let start else { return nil }
    return start + elapsed.rounded(.down) + 1
  }

  var keymap: [Binding] {
    guard let picked else {
      return [
        Binding(
          .pick, "pick", help: "Pick up the marked question", gesture: "drag or click",
          rank: 0, run: { [self] in pick(cursor) })
      ]
    }
    return [
      Binding(
        .proceed, "pair", help: "Pair it with the marked answer", gesture: "drop or click",
        rank: 0, run: { [self] in pair(picked, with: cursor) }),
      Binding(.back, "put back", help: "Put the question back", rank: 1) { [self] in putBack(picked) },
    ]
  }

  func appear() {
    if let pauseTime { start? += context.time - pauseTime }
    pauseTime = nil
    // The deck's settings may have changed meanwhile.
    lastTiles = nil
  }

  func disappear() { pauseTime = context.time }

  func move(by step: Int) -> Bool {
    let next = step > 0 ? openTiles.first { $0 > cursor } : openTiles.last { $0 < cursor }
    guard let next else { return false }
    cursor = next
    return true
  }

  // MARK: Layout

  func layOut(in area: Rect, scene: inout Scene) {
    guard let board else { return }
    let layout = MatchLayout(area: area, pairs: board.questions.count, mostPairs: Self.pairsOnBoard)
    scene.text("clock", clock, in: layout.clock, .center, scene.theme.text.adding(.bold))
    let remarkText = remark.text(width: layout.remark.width)
    scene.text("remark", remarkText, in: layout.remark, .center, remark.style(in: scene.theme))
    var tiles = tiles(of: board, size: layout.tileSize, reorders: scene.pixels == nil && scene.reordersText)
    let isPainted = scene.pixels.map { screen in
      picture(of: board, tiles: tiles, layout: layout, isFocused: scene.isFocused)
        .layOutInPixels(on: screen, language: language, within: area, paintQueue: context.paintQueue, scene: &scene)
    }
    if isPainted != true {
      tiles = self.tiles(of: board, size: layout.tileSize, reorders: scene.reordersText)
      picture(of: board, tiles: tiles, layout: layout, isFocused: scene.isFocused).layOutInCells(scene: &scene)
    }
    let openAnswers = board.answers.indices.filter { !board.matchedAnswers.contains($0) }
    let targets: Targets = openAnswers.map { ($0, tiles.answers[$0].extent(in: layout.answer($0))) }
    for (index, frame) in targets {
      scene.onTap(frame) { [self] in
        if let picked { pair(picked, with: index) }
      }
    }
    for index in board.questions.indices where !board.matchedQuestions.contains(index) {
      scene.target(tiles.questions[index].extent(in: layout.question(index))) { [self] in
        gesture(for: index, targets: targets)
      }
    }
  }

  /// Returns the board's tiles, which are cached since a drag lays out many frames.
  private func tiles(of board: MatchBoard, size: Rect, reorders: Bool) -> MatchTiles {
    if let lastTiles, lastTiles.size == size, lastTiles.reorders == reorders { return lastTiles }
    let tiles = MatchTiles(board, size: size, reorders: reorders, context: context)
    lastTiles = tiles
    return tiles
  }

  private var elapsed: Double { context.time - (start ?? context.time) }

  private var clock: String {
    let time = "\(Int(elapsed)) s"
    guard let bestTime else { return time }
    return "\(time) · best \(decimal(bestTime, places: 1)) s"
  }

  private func picture(of board: MatchBoard, tiles: MatchTiles, layout: MatchLayout, isFocused: Bool) -> MatchPicture {
    let answers = board.answers.indices.filter { !board.matchedAnswers.contains($0) }.map { index in
      MatchPicture.Placed(
        name: "answer \(index)", tile: tiles.answers[index], frame: layout.answer(index), isQuestion: false,
        isMarked: (picked != nil && cursor == index && isFocused) || hovered == index)
    }
    let questions = board.questions.indices.filter { !board.matchedQuestions.contains($0) }.map { index in
      MatchPicture.Placed(
        name: "question \(index)", tile: tiles.questions[index], frame: layout.question(index), isQuestion: true,
        isMarked: (picked ?? cursor) == index && isFocused,
        isDimmed: (picked != nil && picked != index) || (carried?.question == index && isCarrying))
    }
    return MatchPicture(tiles: answers + questions, slip: slip(tiles: tiles, layout: layout))
  }

  private var isCarrying: Bool {
    carried.map { $0.x.value(at: context.time).rounded() != 0 || $0.y.value(at: context.time).rounded() != 0 } == true
  }

  private func slip(tiles: MatchTiles, layout: MatchLayout) -> (line: TextLine, frame: Rect)? {
    guard isCarrying, let carried, let line = tiles.questions[carried.question].lines.first else { return nil }
    var slip = layout.question(carried.question).centered(width: line.width + 4, height: 1)
    carried.displace(&slip, at: context.time)
    if let hovered { slip = layout.answer(hovered).centered(height: 1).column(-slip.width, width: slip.width) }
    return (line, slip)
  }

  // MARK: Moves

  private func gesture(for question: Int, targets: Targets) -> any Gesture<Command> {
    let drag = Drag().onChange { [self] state, drag -> Command? in
      guard state != .failed else { return nil }
      let answer = targets.first { $0.frame.contains(drag.position) }?.index
      return { self.carry(question, with: drag, state: state, over: answer) }
    }
    return exclusive(Tap().onEnded { [self] in pick(question) }, drag)
  }

  private func carry(_ question: Int, with drag: Drag, state: GestureState, over answer: Int?) {
    startClock()
    putBack(question)
    hovered = state.isActive ? answer : nil
    carried = Carried(question: question, x: Spring(drag.translation.x), y: Spring(drag.translation.y))
    if state.isFinal { carried?.release(velocity: drag.velocity, at: context.time, duration: context.duration(0.3)) }
    if state == .ended, let answer { pair(question, with: answer) }
  }

  /// The tiles left in the column that the arrows are in.
  private var openTiles: [Int] {
    guard let board else { return [] }
    let matched = picked == nil ? board.matchedQuestions : board.matchedAnswers
    return board.questions.indices.filter { !matched.contains($0) }
  }

  private func startClock() {
    if start == nil { start = context.time }
  }

  private func pick(_ question: Int) {
    startClock()
    picked = question
    cursor = openTiles.first ?? 0
  }

  private func putBack(_ question: Int) {
    picked = nil
    cursor = question
  }

  private func pair(_ question: Int, with answer: Int) {
    guard var board else { return }
    putBack(question)
    guard board.pair(question: question, answer: answer) else {
      self.board = board
      start? -= Self.penalty
      remark = .notAPair
      return
    }
    let isFirstTry = !board.missedQuestions.contains(question)
    // The board moves on only once the answer is saved.
    guard session.record(board.questions[question].card, isRight: isFirstTry) else { return }
    carried = nil
    remark = isFirstTry ? .pair : .pairAfterMiss
    advance(to: board)
    cursor = openTiles.first ?? 0
    guard self.board == nil else { return }
    session.seconds = elapsed
    done()
  }

  /// A finished board goes into the quiz's results, and the next one, if there is one, takes its place.
  private func advance(to board: MatchBoard) {
    guard board.isFinished else {
      self.board = board
      let matched = board.matchedQuestions
      session.boardProgress = (pairs: matched.count, right: matched.subtracting(board.missedQuestions).count)
      return
    }
    session.boardProgress = (pairs: 0, right: 0)
    for (index, question) in board.questions.enumerated() {
      session.quiz.finish(question.card, isRight: !board.missedQuestions.contains(index))
    }
    self.board = session.quiz.drawBoard(pairs: Self.pairsOnBoard)
    lastTiles = nil
  }
}
