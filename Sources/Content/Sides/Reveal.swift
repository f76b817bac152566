import Platform
import UnicodeText

/// A question and its answer as one page, on which nothing stands twice: a gap fills where it is, and what the back
/// repeats of the front is shown once.
package struct Reveal: Equatable, Sendable {
  package enum Role: Sendable { case question, answer, commentary }

  package struct Entry: Equatable, Sendable {
    package let role: Role
    package let block: Side.Block
  }

  package private(set) var entries: [Entry] = []

  /// Merges the two sides. What must be scrolled into sight gets the style `focus`, unless some of the answer has that
  /// already.
  package init(question: StyledText, answer: StyledText) {
    var (asked, shown) = (Side(question).blocks, Side(answer).blocks)
    let isOcclusion = Self.moveMasks(from: &shown, to: &asked)
    if Self.beginsWithShorterQuestion(shown, than: asked) { shown.removeFirst() }
    let repeats = Repeats(front: asked, back: shown)
    let (back, isCloze) = (Self.focusedBack(repeats, addingAny: !answer.has(.focus)), repeats.isCloze)
    let restated = Set(
      repeats.repeatIndices.compactMap { $0 }.filter { !back[$0].text.has(.answer) || !back[$0].text.has(.restated) })
    let roles = Self.roles(of: back, restated: restated, isCloze: isCloze, isOcclusion: isOcclusion)
    // A block that only the front has goes after whatever it follows there.
    var (own, previous) = ([Int: [Side.Block]](), -1)
    for (block, partner) in zip(repeats.front, repeats.repeatIndices) {
      previous = max(previous, partner ?? -1)
      let isReplaced = isCloze && block.text.has(.blank)
      if partner == nil, !isReplaced, !block.isDivider || restated.isEmpty { own[previous, default: []].append(block) }
    }
    // A picture of the question comes again only if it is all of the answer.
    let asking = own.values.joined() + back.indices.filter { roles[$0] == .question }.map { back[$0] }
    let pictures = Set(asking.flatMap(\.text.media).map(\.name))
    let again = back.indices.map { roles[$0] != .question && back[$0].media.map { pictures.contains($0.name) } == true }
    let hasOwnAnswer = isCloze || back.indices.contains { !again[$0] && roles[$0] == .answer && !back[$0].isDivider }
    entries = (own[-1] ?? []).map { Entry(role: .question, block: $0) }
    for (place, block) in back.enumerated() where !again[place] || (!hasOwnAnswer && roles[place] == .answer) {
      let text = roles[place] == .answer ? block.text.adding(.focus) : block.text
      entries.append(Entry(role: roles[place], block: Side.Block(block.kind, text)))
      entries += (own[place] ?? []).map { Entry(role: .question, block: $0) }
    }
  }

  /// Moves an occlusion's picture from the back to its place on the front, so that only its masks change. Returns
  /// whether there was such a picture.
  private static func moveMasks(from back: inout [Side.Block], to front: inout [Side.Block]) -> Bool {
    guard let asked = front.firstIndex(where: { $0.media?.isMasked == true }),
      let shown = back.firstIndex(where: { $0.media?.name == front[asked].media?.name })
    else { return false }
    front[asked] = back.remove(at: shown)
    front[asked].text = front[asked].text.adding(.focus)
    return true
  }

  /// Whether the back starts with a shortened copy of the question's first line. A template may leave the end of that
  /// line, such as an instruction, off the back.
  private static func beginsWithShorterQuestion(_ back: [Side.Block], than front: [Side.Block]) -> Bool {
    guard let copy = back.first?.text, let whole = front.first?.text.plain, copy.has(.restated), copy.media.isEmpty,
      ![.answer, .cloze, .furigana].contains(where: copy.has), back.contains(where: { $0.text.has(.answer) })
    else { return false }
    return whole.begins(copy.plain + " ")
  }

  /// Returns the back with `focus` on its gaps, or on the lines of the question that it marks or uncovers.
  private static func focusedBack(_ repeats: Repeats, addingAny isWanted: Bool) -> [Side.Block] {
    var back = repeats.back
    guard isWanted else { return back }
    guard !repeats.isCloze else {
      return back.map { Side.Block($0.kind, $0.text.restyled { $0.contains(.cloze) ? $0.union(.focus) : $0 }) }
    }
    for case (let block, let place?) in zip(repeats.front, repeats.repeatIndices)
    where back[place].text.look != block.text.look {
      back[place].text = back[place].text.adding(.focus)
    }
    // If every line of the question looks different, that is the template's style, and marks nothing.
    let isAll = repeats.repeatIndices.compactMap { $0 }.allSatisfy { back[$0].text.has(.focus) }
    return isAll && back.count > repeats.front.count ? repeats.back : back
  }

  /// Returns the role of each block of the back. A template's own words, such as a label, take the role of the field
  /// that follows them.
  private static func roles(of back: [Side.Block], restated: Set<Int>, isCloze: Bool, isOcclusion: Bool) -> [Role] {
    let main: Role = isOcclusion ? .commentary : isCloze ? .question : .answer
    let isTemplated = back.contains { $0.text.has(.answer) || $0.text.has(.restated) || $0.text.has(.commentary) }
    let hasAnswer = isCloze || back.indices.contains { !restated.contains($0) && back[$0].isMain }
    var roles = back.enumerated().map { place, block -> Role? in
      if restated.contains(place) { return .question }
      if block.isDivider { return nil }
      if block.isMain || !isTemplated { return main }
      return block.text.has(.commentary) ? (hasAnswer ? .commentary : main) : nil
    }
    let isAllRestated = !roles.contains { $0 == main || $0 == .commentary }
    var next: Role = isAllRestated ? main : isTemplated && hasAnswer ? .commentary : main
    for place in roles.indices.reversed() {
      next = roles[place] ?? next
      roles[place] = next
    }
    return roles.compactMap { $0 }
  }
}

extension Side.Block {
  fileprivate var isMain: Bool { text.has(.answer) || text.has(.restated) || text.has(.cloze) }
}
