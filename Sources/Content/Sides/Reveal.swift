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

  private static let gapKey: String = "\0gap"

  package private(set) var entries: [Entry] = []

  /// What has to be in sight gets the style `focus`.
  package init(question: StyledText, answer: StyledText) {
    var (front, back) = (Side(question).blocks, Side(answer).blocks)
    let isOcclusion = Self.moveMasks(from: &back, to: &front)
    let isCloze = question.has([.cloze, .blank]) && answer.has(.cloze)
    let partners = Self.partners(of: front, in: back, isCloze: isCloze)
    let restated = Set(partners.compactMap { $0 })
    let roles = Self.roles(of: back, restated: restated, isCloze: isCloze, isOcclusion: isOcclusion)
    // What only the front has goes after whatever it follows there.
    var own: [Int: [Side.Block]] = [:]
    var previous = -1
    for (block, partner) in zip(front, partners) {
      previous = max(previous, partner ?? -1)
      let isReplaced = isCloze && block.text.has(.blank)
      if partner == nil, !isReplaced, !block.isDivider || restated.isEmpty { own[previous, default: []].append(block) }
    }
    let pictures = Set(own.values.joined().compactMap(\.media?.name))
    let repeats = back.map { $0.media.map { pictures.contains($0.name) } == true }
    let hasOwnAnswer = back.indices.contains { !repeats[$0] && !back[$0].isDivider }
    entries = (own[-1] ?? []).map { Entry(role: .question, block: $0) }
    for (place, block) in back.enumerated() where !repeats[place] || !hasOwnAnswer {
      entries.append(Entry(role: roles[place], block: Self.focused(block, role: roles[place], isCloze: isCloze)))
      entries += (own[place] ?? []).map { Entry(role: .question, block: $0) }
    }
  }

  /// An occlusion's picture stays where it is, and only its masks change. Says whether there is one.
  private static func moveMasks(from back: inout [Side.Block], to front: inout [Side.Block]) -> Bool {
    guard let asked = front.firstIndex(where: { $0.media?.isMasked == true }),
      let shown = back.firstIndex(where: { $0.media?.name == front[asked].media?.name })
    else { return false }
    front[asked] = back.remove(at: shown)
    front[asked].text = front[asked].text.adding(.focus)
    return true
  }

  /// What two blocks share if one repeats the other. A back may add furigana.
  private static func key(of block: Side.Block, isCloze: Bool) -> String? {
    guard !block.isDivider else { return nil }
    if isCloze, block.text.has(.cloze) { return gapKey }
    return block.text.text(without: [.ornament, .furigana]).collapsed + block.text.media.map(\.name).joined()
  }

  /// For each block of the front, the place of the one that repeats it. An answer may be one of its question's lines,
  /// so words alone show a repeat only where the whole question comes again, with something more.
  private static func partners(of front: [Side.Block], in back: [Side.Block], isCloze: Bool) -> [Int?] {
    let (asked, shown) = (front.map { key(of: $0, isCloze: isCloze) }, back.map { key(of: $0, isCloze: isCloze) })
    func pairs(among mayRepeat: (Side.Block) -> Bool) -> [Int?] {
      var places = Dictionary(grouping: back.indices.reversed().filter { mayRepeat(back[$0]) }) { shown[$0] }
      return asked.map { $0 == nil ? nil : places[$0]?.popLast() }
    }
    let byWords = pairs { _ in true }
    if isCloze { return byWords }
    let isWhole = zip(asked, byWords).allSatisfy { $0 == nil || $1 != nil }
    let isTemplated = back.contains { $0.text.has(.answer) || $0.text.has(.restated) }
    let found = isWhole ? byWords : pairs { isTemplated && !$0.text.has(.answer) }
    let leavesAnswer =
      found.count { $0 != nil } < shown.count { $0 != nil } || front.contains { $0.media?.isMasked == true }
    let marksAnswer = zip(front, found).contains { block, place in
      place.map { back[$0].text.look != block.text.look } == true
    }
    return leavesAnswer || marksAnswer ? found : front.map { _ in nil }
  }

  /// A template's own words, such as a label, go with the field that follows them, or else with the last one.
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

  private static func focused(_ block: Side.Block, role: Role, isCloze: Bool) -> Side.Block {
    guard isCloze else { return role == .answer ? Side.Block(block.kind, block.text.adding(.focus)) : block }
    return Side.Block(block.kind, block.text.restyled { $0.contains(.cloze) ? $0.union(.focus) : $0 })
  }
}

extension Side.Block {
  fileprivate var isMain: Bool { text.has(.answer) || text.has(.restated) || text.has(.cloze) }
}

extension StyledText {
  /// Its words in the styles that can be seen.
  fileprivate var look: StyledText {
    withoutAnchors.restyled {
      TextStyle(
        flags: $0.intersection([.bold, .italic, .underline, .struck, .furigana]).flags, ink: $0.ink,
        highlight: $0.highlight)
    }
  }
}
