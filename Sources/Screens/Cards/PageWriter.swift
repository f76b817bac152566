import Content
import Learning
import PaintJobs
import Platform
import UnicodeText

/// Gathers blocks into parts, and puts words in the place of what cannot be drawn.
struct PageWriter {
  let request: CardFace.Request
  let isRevealed: Bool
  private(set) var parts: [Face.Part] = []

  init(request: CardFace.Request, isRevealed: Bool) { (self.request, self.isRevealed) = (request, isRevealed) }

  mutating func add(_ text: StyledText, as role: Face.Role) { parts.append(Face.Part(role, text)) }

  mutating func add(_ block: Side.Block, as role: Face.Role) {
    var block = block
    // Unfolded extras take the focus from this block, and a card without grades has no focus at all.
    if block.text.has(.focus), !request.hasGrades || (request.isUnfolded && isRevealed) {
      block.text = block.text.restyled { $0.subtracting(.focus) }
    }
    append(block, as: role)
  }

  private mutating func append(_ block: Side.Block, as role: Face.Role) {
    var block = block
    if let media = block.media, media.path == nil {
      // When a sound is the whole question, its caption is shown as the question.
      let isWholeQuestion =
        !isRevealed && media.kind == .sound && request.challenge.question.media.count == 1
        && !request.challenge.question.hasWords
      return add(
        StyledText(caption(of: media), style: block.text.commonStyle.intersection(.focus)),
        as: isWholeQuestion ? role : .caption)
    }
    let absent = block.text.inlays.filter { $0.media != nil && $0.media?.path == nil }
    block.text = block.text.replacing(
      absent.map { ($0.bytes, StyledText($0.media.map(caption) ?? "", style: .italic)) })
    if case .code(let language) = block.kind { block.text = CodeLexer.colored(block.text, language: language) }
    if parts.last?.role == role {
      parts[parts.count - 1].blocks.append(block)
    } else {
      parts.append(Face.Part(role, [block]))
    }
  }

  /// Inserts the pronunciation under the words that it belongs to, which on an answer-first card are the answer's.
  mutating func addPronunciation() {
    guard let pronunciation = request.pronunciation else { return }
    let role: Face.Role = request.challenge.isReversed && !request.pronouncesOnFront ? .answer : .question
    guard let place = parts.lastIndex(where: { $0.role == role }) else {
      return parts.insert(Face.Part(.pronunciation, StyledText(pronunciation)), at: 0)
    }
    let blocks = parts[place].blocks
    let end = blocks.lastIndex { $0.media == nil }.map { $0 + 1 } ?? blocks.count
    parts[place...place] = [
      Face.Part(role, Array(blocks[..<end])), Face.Part(.pronunciation, StyledText(pronunciation)),
      Face.Part(role, Array(blocks[end...])),
    ]
  }

  /// Adds each extra under its name, and then one line that names the folded ones.
  mutating func add(_ extras: [Extra]) {
    let asked = request.challenge.question.media.map(\.name)
    var hasFocus = !request.hasGrades
    for extra in extras where !extra.isFolded || request.isUnfolded {
      // Leave out media that the question has too, and the sounds of an extra that is not folded: a list often names
      // recordings that were never copied with it, and their captions would be clutter.
      let text = extra.text.removingMedia { asked.contains($0.name) || ($0.kind == .sound && !extra.isFolded) }
      guard !text.isEmpty else { continue }
      let focus: TextStyle = extra.isFolded && !exchange(&hasFocus, with: true) ? .focus : []
      // An extra with no name gets an empty heading, which separates it from the extra before.
      add(StyledText(extra.name?.substituting("_", " ") ?? "", style: focus), as: .heading)
      for block in Side(text.adding(focus)).blocks { append(block, as: .commentary) }
    }
    if !request.isUnfolded, let line = extras.foldedLine(keys: request.keys) { add(StyledText(line), as: .heading) }
  }

  private func caption(of media: Media) -> String { media.caption(isNamed: isRevealed, keys: request.keys) }
}

extension Reveal.Role {
  var own: Face.Role {
    switch self {
    case .question: .question
    case .answer: .answer
    case .commentary: .commentary
    }
  }
}
