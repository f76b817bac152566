import Content
import Learning
import PaintJobs
import Platform
import UnicodeText

/// What one side of a card shows, in the order in which it is read. Cells and pixels both lay this out.
struct CardPage: Equatable {
  /// The most text, in total columns and in lines, before a side is laid out as a long page. `all` limits the whole
  /// side, and `one` its question or its answer alone.
  private static let longPageLimits: (all: (width: Int, lines: Int), one: (width: Int, lines: Int)) = (
    (280, 9), (170, 5)
  )

  private(set) var parts: [Face.Part] = []
  var layout: Face.Layout = .card

  init(_ request: CardFace.Request, isRevealed: Bool) {
    var challenge = request.challenge
    if !request.pictures.isEmpty { challenge.mapMedia { $0.found(as: request.pictures[$0]) } }
    var writer = PageWriter(request: request, isRevealed: isRevealed)
    if isRevealed {
      let reveal = Reveal(question: challenge.asked, answer: Self.back(of: challenge, uncovered: request.uncovered))
      for entry in reveal.entries { writer.add(entry.block, as: entry.role.own) }
      if challenge.isReversed {
        for block in Side(challenge.question.commentary).blocks { writer.add(block, as: .commentary) }
      }
    } else {
      for block in Side(Self.front(of: challenge, for: request)).blocks { writer.add(block, as: .question) }
    }
    if writer.parts.isEmpty, challenge.details.questionSpeech != nil { writer.add(StyledText("♪"), as: .question) }
    if isRevealed || request.pronouncesOnFront { writer.addPronunciation() }
    if isRevealed { writer.add(challenge.extras) }
    parts = writer.parts.map { Face.Part($0.role, $0.blocks.tidied.withoutDominantSize) }.filter { !$0.blocks.isEmpty }
    layout = isLong ? .page : blocks.contains { $0.text.runs.contains(where: \.style.isColored) } ? .sheet : .card
  }

  var blocks: [Side.Block] { parts.flatMap(\.blocks) }

  /// Returns the parts with rules between them: above the answer on a long page, and above commentary with no heading.
  /// Pixels have no blank row above the answer, so there it also gets a rule if either side is more than a word or two.
  func divided(inPixels: Bool) -> [Face.Part] {
    let isPhrase =
      inPixels
      && parts.contains {
        [.question, .answer].contains($0.role)
          && $0.blocks.reduce(0) { $0 + $1.text.text(without: [.furigana, .ornament]).cellWidth } > 16
      }
      && !parts.contains { $0.role == .pronunciation }
    var (divided, last) = ([Face.Part](), Face.Role.question)
    for part in parts {
      let role = part.role == .heading ? .commentary : part.role
      if role == .answer || role == .commentary, role != last, !divided.isEmpty,
        layout.isPage || part.role == .commentary || (role == .answer && isPhrase)
      {
        divided.append(Face.Part(.divider, [Side.Block(.rule, StyledText())]))
      }
      if [.question, .answer, .commentary].contains(role) { last = role }
      divided.append(part)
    }
    return divided
  }

  /// Returns the front's text. The focus is on the gap that a hint has just filled, or else on the gaps that are asked.
  private static func front(of challenge: Challenge, for request: CardFace.Request) -> StyledText {
    let whole = challenge.asked.concealing(onLight: request.isOnLight)
    let question = request.hidesFurigana ? whole.withoutFurigana : whole
    guard request.uncovered == 0 else { return question.uncovering(request.uncovered, from: challenge.answer) }
    return request.fillsGaps ? question.restyled { $0.contains([.cloze, .blank]) ? $0.union(.focus) : $0 } : question
  }

  /// Returns the back's text. If hints have filled some gaps, the focus is on the remaining ones.
  private static func back(of challenge: Challenge, uncovered: Int) -> StyledText {
    let answer = challenge.answer
    if let marked = challenge.details.markedQuestion { return StyledText(joining: [marked, answer], with: "\n") }
    return uncovered == 0
      ? answer : answer.replacing(answer.gaps.dropFirst(uncovered).map { ($0, answer.slice($0).adding(.focus)) })
  }

  private var isLong: Bool {
    func exceeds(_ roles: [Face.Role], _ most: (width: Int, lines: Int)) -> Bool {
      let blocks = parts.filter { roles.contains($0.role) }.flatMap(\.blocks).filter {
        !$0.isDivider && $0.media == nil
      }
      // A formula's text is far wider than the typeset formula, so a block that is not prose counts as 20 at most.
      let widths = blocks.map {
        $0.lead == nil ? min(20, $0.text.text.utf8.count) : $0.text.text(without: .furigana).cellWidth
      }
      return blocks.count > most.lines || widths.reduce(0, +) > most.width
    }
    let (all, one) = Self.longPageLimits
    return blocks.contains { $0.kind == .table || ($0.isCode && $0.text.text.includes("\n")) }
      || blocks.count { $0.media != nil } > 3 || exceeds([.question, .pronunciation, .answer, .commentary], all)
      || exceeds([.question], one) || exceeds([.answer], one)
  }
}
