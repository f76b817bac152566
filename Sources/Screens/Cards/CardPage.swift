import Content
import Learning
import PaintJobs
import Platform
import UnicodeText

/// What one side of a card shows, in the order in which it is read. Cells and pixels both lay this out.
struct CardPage: Equatable {
  /// Past these a side is read rather than seen at a glance: the columns of text and the lines of all of it, and of its
  /// question or its answer alone.
  private static let mostAtAGlance: (all: (width: Int, lines: Int), one: (width: Int, lines: Int)) = (
    (280, 9), (170, 5)
  )

  private(set) var parts: [Face.Part] = []
  var layout: Face.Layout = .card

  init(_ request: CardFace.Request, isRevealed: Bool) {
    var challenge = request.challenge
    if !request.pictures.isEmpty { challenge.mapMedia { $0.found(as: request.pictures[$0]) } }
    let question = request.hidesFurigana && !isRevealed ? challenge.question.withoutFurigana : challenge.question
    var writer = Writer(request: request, isRevealed: isRevealed)
    if isRevealed {
      for entry in Reveal(question: question, answer: challenge.answer).entries {
        writer.add(entry.block, as: entry.role.own)
      }
    } else {
      let shown = request.uncovered > 0 ? question.uncovering(request.uncovered, from: challenge.answer) : question
      for block in Side(shown).blocks { writer.add(block, as: .question) }
    }
    if writer.parts.isEmpty, challenge.details.questionSpeech != nil { writer.add(StyledText("♪"), as: .question) }
    if isRevealed || request.pronouncesOnFront { writer.addPronunciation() }
    if isRevealed { writer.add(challenge.extras) }
    parts = writer.parts.map { Face.Part($0.role, Self.inOwnSize($0.blocks.tidied)) }.filter { !$0.blocks.isEmpty }
    layout = isLong ? .page : blocks.contains { $0.text.runs.contains(where: \.style.isColored) } ? .sheet : .card
  }

  var blocks: [Side.Block] { parts.flatMap(\.blocks) }
  var pictures: [Picture] { blocks.flatMap { $0.text.media.compactMap(\.picture) } }

  /// With a rule above the answer on a page, and above commentary that has no name to set it apart. In pixels, where no
  /// blank row parts them, a sentence gets one above its answer too.
  func divided(inPixels: Bool) -> [Face.Part] {
    let isSentence =
      inPixels && parts.first { $0.role == .question }?.blocks.reduce(0) { $0 + $1.text.text.cellWidth } ?? 0 > 24
      && !parts.contains { $0.role == .pronunciation }
    var (divided, last) = ([Face.Part](), Face.Role.question)
    for part in parts {
      let role = part.role == .heading ? .commentary : part.role
      if role == .answer || role == .commentary, role != last, !divided.isEmpty,
        layout.isPage || part.role == .commentary || (role == .answer && isSentence)
      {
        divided.append(Face.Part(.divider, [Side.Block(.rule, StyledText())]))
      }
      if [.question, .answer, .commentary].contains(role) { last = role }
      divided.append(part)
    }
    return divided
  }

  /// kuchi chooses the size of each part, so an author's sizes count only where they set some of its words apart.
  private static func inOwnSize(_ blocks: [Side.Block]) -> [Side.Block] {
    let sizes: TextStyle = [.large, .small]
    guard blocks.contains(where: { $0.text.has(.large) || $0.text.has(.small) }) else { return blocks }
    let spans = blocks.flatMap(\.text.spans).filter { !$0.style.contains(.ornament) }
    func bytes(_ size: TextStyle) -> Int {
      spans.reduce(0) { $1.style.contains(size) ? $0 + $1.text.trimmed.utf8.count : $0 }
    }
    let usual: TextStyle = bytes(.small) * 3 > bytes([]) * 2 ? .small : bytes(.large) * 3 > bytes([]) * 2 ? .large : []
    return blocks.map { block in
      Side.Block(block.kind, block.text.restyled { $0.subtracting(block.lead == nil ? sizes : usual) })
    }
  }

  private var isLong: Bool {
    func exceeds(_ roles: [Face.Role], _ most: (width: Int, lines: Int)) -> Bool {
      let blocks = parts.filter { roles.contains($0.role) }.flatMap(\.blocks).filter {
        !$0.isDivider && $0.media == nil
      }
      // A formula's text is far longer than its print.
      let widths = blocks.map {
        $0.lead == nil ? min(20, $0.text.text.utf8.count) : $0.text.text(without: .furigana).cellWidth
      }
      return blocks.count > most.lines || widths.reduce(0, +) > most.width
    }
    let (all, one) = Self.mostAtAGlance
    return blocks.contains { $0.kind == .table || ($0.isCode && $0.text.text.includes("\n")) }
      || blocks.count { $0.media != nil } > 3 || exceeds([.question, .pronunciation, .answer, .commentary], all)
      || exceeds([.question], one) || exceeds([.answer], one)
  }
}

extension CardPage {
  /// Gathers blocks into parts, and puts words in the place of what cannot be drawn.
  private struct Writer {
    let request: CardFace.Request
    let isRevealed: Bool
    private(set) var parts: [Face.Part] = []

    init(request: CardFace.Request, isRevealed: Bool) { (self.request, self.isRevealed) = (request, isRevealed) }

    mutating func add(_ text: StyledText, as role: Face.Role) { parts.append(Face.Part(role, text)) }

    mutating func add(_ block: Side.Block, as role: Face.Role) {
      var block = block
      // What the learner has unfolded takes the focus, and a card that is only looked at has none.
      if block.text.has(.focus), !request.hasGrades || (request.isUnfolded && isRevealed) {
        block.text = block.text.restyled { $0.subtracting(.focus) }
      }
      append(block, as: role)
    }

    private mutating func append(_ block: Side.Block, as role: Face.Role) {
      var block = block
      if let media = block.media, media.path == nil {
        // A sound that is the whole question is what the card shows.
        let isWhole =
          !isRevealed && media.kind == .sound && request.challenge.question.media.count == 1
          && !request.challenge.question.hasWords
        return add(
          StyledText(caption(of: media), style: block.text.commonStyle.intersection(.focus)),
          as: isWhole ? role : .caption)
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

    /// Under the words that it belongs to, which answer-first are the answer's.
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

    /// Each under its name, and then one line for those that are folded.
    mutating func add(_ extras: [Extra]) {
      let asked = request.challenge.question.media.map(\.name)
      var hasFocus = !request.hasGrades
      for extra in extras where !extra.isFolded || request.isUnfolded {
        // A list often names recordings that were never copied with it, which is nothing to see.
        let text = extra.text.removingMedia { asked.contains($0.name) || ($0.kind == .sound && !extra.isFolded) }
        guard !text.isEmpty else { continue }
        let focus: TextStyle = extra.isFolded && !exchange(&hasFocus, with: true) ? .focus : []
        // An empty heading still parts it from the extra before.
        add(StyledText(extra.name?.substituting("_", " ") ?? "", style: focus), as: .heading)
        for block in Side(text.adding(focus)).blocks { append(block, as: .commentary) }
      }
      if !request.isUnfolded, let line = extras.foldedLine(keys: request.keys) { add(StyledText(line), as: .heading) }
    }

    private func caption(of media: Media) -> String { media.caption(isNamed: isRevealed, keys: request.keys) }
  }
}

extension Reveal.Role {
  fileprivate var own: Face.Role {
    switch self {
    case .question: .question
    case .answer: .answer
    case .commentary: .commentary
    }
  }
}
