import Canvas
import Content
import Gestures
import Keymap
import Learning
import Platform
import UnicodeText

/// Shows answers to pick from. Where several are right, the verdict waits for as many picks, and picking an answer
/// again takes it back.
final class ChoicePresenter: Presenter {
  private static let widths: ClosedRange<Int> = 48...100
  /// The columns of a choice that are not its text.
  private static let padding: Int = 8
  /// The rows that the choices leave to the card and to what stands round it.
  private static let otherRows: Int = 11
  private static let letters: [Character] = Array("abcdefghijklmnopqrstuvwxyz")

  private let asking: Asking
  private let choices: [Challenge.Choice]
  /// Whether the choices are labelled with letters. A card's own choices are, since they may refer to each other so.
  private let hasLetters: Bool
  private var selected: Int?
  private var picked: Set<Int> = []
  private var isOver: Bool = false
  private(set) var verdict: Verdict?

  init(_ asking: Asking) {
    (self.asking, choices) = (asking, asking.choices())
    hasLetters = choices == asking.card.challenge.details.choices
    selected = asking.isQuiz ? 0 : nil
  }

  /// Takes the choices off the card, unless the list under it would cut one short, join its lines or lose its media.
  static func face(of challenge: Challenge, in area: Rect) -> Challenge {
    let texts = challenge.details.choices.map(\.text)
    guard !texts.isEmpty, !texts.contains(where: { $0.includes("\n") }),
      challenge.stem.media == challenge.asked.media
    else { return challenge }
    let (frame, width) = (area.row(0, height: room(in: area)), width(of: texts, in: area) - padding)
    let whole = TextLine.abridge(texts.map(\.collapsed), width: width, height: frame.height + 1, reorders: false)
    var face = challenge
    if lines(of: texts, in: frame, reorders: false) == whole { face.question = challenge.stem }
    return face
  }

  func undo() -> PresenterUndo { picked.isEmpty ? .passedOn : .askAgain }

  var instructions: (String, String) {
    (
      rightCount > 1 ? "Pick the \(rightCount) right answers" : "Pick an answer, by a click or its letter",
      "Enter accepts the grade, or swipe"
    )
  }

  var keymap: [Binding] {
    guard !isOver else { return [] }
    let marked = selected.map { index in
      Binding(asking.isQuiz ? .proceed : .accept, "choose", help: "Choose the marked answer", gesture: "click", rank: 0)
      {
        [self] in pick(index)
      }
    }
    let each = choices.indices.map { index in
      let name = label(of: index)
      var binding = Binding(
        asking.isQuiz ? Action.answers[safe: index] : nil, "answer \(name)", help: "Choose answer \(name)", rank: nil
      ) { [self] in pick(index) }
      if hasLetters, let letter = Self.letters[safe: index] {
        binding.keys = [.character(letter), .character(Character(letter.uppercased()))]
      }
      return binding
    }
    return [marked].compactMap { $0 } + each
  }

  var correction: StyledText? {
    verdict == .correct ? nil : StyledText("The answer is: " + asking.card.challenge.answerLine)
  }

  func move(by step: Int) -> Bool {
    guard !isOver else { return false }
    let next = (selected ?? -1) + step
    guard choices.indices.contains(next) || (next == -1 && !asking.isQuiz) else { return false }
    selected = next < 0 ? nil : next
    return true
  }

  func cardWasRevealed() { isOver = true }

  func rows(in area: Rect, scene: Scene) -> ClosedRange<Int> {
    let room = Self.room(in: area)
    let count = lines(in: area.row(0, height: room), scene: scene).reduce(1) { $0 + $1.count }
    return min(count, room)...(count == choices.count + 1 && 2 * count - 1 <= room ? 2 * count - 1 : min(count, room))
  }

  /// Where the choices do not all fit, those round the marked one are shown.
  func layOut(in frame: Rect, advice: String, scene: inout Scene) {
    let wrapped = lines(in: frame, scene: scene)
    let isCramped = choices.count >= frame.height
    let shown = isCramped ? frame.height - (verdict == nil ? 0 : 1) : choices.count
    let focus = isOver ? choices.firstIndex(where: \.isRight) : selected
    let first = ((focus ?? 0) + 1 - shown).clamped(to: 0...max(0, choices.count - shown))
    let spacing = frame.height > 2 * choices.count && wrapped.allSatisfy { $0.count == 1 } ? 1 : 0
    var rest = frame.centered(width: Self.width(of: choices.map(\.text), in: frame))
    for index in choices.indices.dropFirst(first).prefix(shown) {
      let place = rest.row(0, height: wrapped[index].count)
      let row = ChoiceRow(
        label: label(of: index), lines: wrapped[index], mark: mark(of: index, isFocused: scene.isFocused),
        hasMoreBelow: index == first + shown - 1 && index < choices.count - 1)
      scene.add("choice \(index)", in: place, model: row) { [theme = scene.theme] in
        row.draw(in: place, theme: theme, on: &$0)
      }
      if !isOver { scene.onTap(place) { [self] in pick(index) } }
      rest = rest.dropping(rows: place.height + spacing)
    }
    verdict?.layOut(in: frame.lastRow, advice: advice, scene: &scene)
  }

  private var rightCount: Int { choices.count(where: \.isRight) }

  private static func room(in area: Rect) -> Int { max(min(5, area.height - 5), area.height - otherRows) }

  private func label(of index: Int) -> String {
    (hasLetters ? Self.letters[safe: index]?.uppercased() : nil) ?? String(index + 1)
  }

  private static func width(of texts: [String], in frame: Rect) -> Int {
    min(frame.width - 2, ((texts.map(\.cellWidth).max() ?? 0) + padding).clamped(to: widths))
  }

  private func lines(in frame: Rect, scene: Scene) -> [[TextLine]] {
    Self.lines(of: choices.map(\.text), in: frame, reorders: scene.reordersText)
  }

  /// Returns each choice's lines. The longest choices are cut until all fit above the verdict.
  private static func lines(of texts: [String], in frame: Rect, reorders: Bool) -> [[TextLine]] {
    var most = max(1, frame.height - texts.count)
    while true {
      let wrapped = TextLine.abridge(
        texts.map(\.collapsed), width: width(of: texts, in: frame) - padding, height: most, reorders: reorders)
      guard most > 1, wrapped.reduce(0, { $0 + $1.count }) >= frame.height else { return wrapped }
      most = (wrapped.map(\.count).max() ?? 1) - 1
    }
  }

  private func mark(of index: Int, isFocused: Bool) -> ChoiceRow.Mark {
    guard isOver else {
      let isSelected = index == selected && isFocused
      return picked.contains(index) ? .picked(isSelected: isSelected) : isSelected ? .selected : .plain
    }
    if picked.contains(index), !choices[index].isRight { return .wrong }
    return choices[index].isRight ? .right : .passedOver
  }

  private func pick(_ index: Int) {
    selected = index
    picked.formSymmetricDifference([index])
    guard picked.count >= rightCount else { return }
    let new: Verdict = picked.allSatisfy { choices[$0].isRight } ? .correct : .notQuite
    (verdict, isOver) = (new, true)
    guard !asking.conclude(new) else { return }
    (verdict, isOver) = (nil, false)
    picked.remove(index)
  }
}
