import Platform
import UnicodeText

/// Finds the blocks of a back that repeat those of its front.
struct Repeats {
  private static let gapKey: String = "\0gap"
  private static let writtenGap: String = "[...]"
  /// A front with more blocks than this is not searched for a literal `[...]`.
  private static let mostBlocksWithWrittenGaps: Int = 200

  private(set) var front: [Side.Block]
  private(set) var back: [Side.Block]
  /// For each block of the front, the index of the back's block that repeats it, if any.
  private(set) var repeatIndices: [Int?] = []
  private(set) var isCloze: Bool

  init(front: [Side.Block], back: [Side.Block]) {
    (self.front, self.back) = (front, back)
    isCloze = front.contains { $0.text.has([.cloze, .blank]) } && back.contains { $0.text.has(.cloze) }
    if !isCloze { isCloze = markWrittenGaps() }
    repeatIndices = pairs()
  }

  /// Returns a key that two blocks share if one repeats the other. Furigana is ignored, since a back may add it.
  private func key(of block: Side.Block) -> String? {
    guard !block.isDivider else { return nil }
    if isCloze, block.text.has(.cloze) || block.text.has(.focus) { return Self.gapKey }
    return Self.key(of: block.text)
  }

  private static func key(of text: StyledText) -> String {
    text.text(without: [.ornament, .furigana]).collapsed + text.media.map(\.name).joined()
  }

  /// Finds the back's repeat of each block of the front. An answer may equal one of its question's lines, so equal
  /// words count as a repeat only where the whole question comes again, with something more.
  private func pairs() -> [Int?] {
    let (asked, shown) = (front.map(key), back.map(key))
    func pairs(by keys: [String?]) -> [Int?] {
      var places = Dictionary(grouping: back.indices.reversed()) { keys[$0] }
      return asked.map { $0 == nil ? nil : places[$0]?.popLast() }
    }
    let byWords = pairs(by: shown)
    if isCloze { return byWords }
    let isWhole = zip(asked, byWords).allSatisfy { $0 == nil || $1 != nil }
    let isTemplated = back.contains { $0.text.has(.answer) || $0.text.has(.restated) }
    // A line of a template may have a field of the front beside the answer.
    let byFields = zip(back, shown).map { block, key -> String? in
      guard block.text.has(.answer) else { return isTemplated ? key : nil }
      return Self.key(of: StyledText(spans: block.text.spans.filter { $0.style.contains(.restated) })).nonEmpty
    }
    let found = isWhole ? byWords : pairs(by: byFields)
    let leavesAnswer =
      found.count { $0 != nil } < shown.count { $0 != nil } || (!isWhole && back.contains { $0.text.has(.answer) })
      || front.contains { $0.media?.isMasked == true }
    let isChanged = zip(front, found).contains { block, place in
      place.map { back[$0].text.look != block.text.look || back[$0].text.has(.furigana) != block.text.has(.furigana) }
        == true
    }
    return leavesAnswer || isChanged ? found : front.map { _ in nil }
  }

  /// Styles a literal `[...]` on the front, and the words that fill it on the back, as a cloze, and returns whether
  /// there was one. That is all that a plain format keeps of a cloze.
  private mutating func markWrittenGaps() -> Bool {
    var gapped = front.indices.filter { front[$0].text.text.includes(Self.writtenGap) }
    guard !gapped.isEmpty, front.count <= Self.mostBlocksWithWrittenGaps else { return false }
    let plains = back.map(\.text.plain.collapsed)
    // A `[...]` that the back leaves unfilled stands for words left out of a quotation or a listing.
    gapped.removeAll { plains.contains(front[$0].text.plain.collapsed) }
    var (places, next) = ([Int](), 0)
    for pieces in gapped.map({ front[$0].text.plain.collapsed.pieces(Self.writtenGap) }) {
      // A gap with nothing round it would fit any answer.
      guard front.count > 1 || !pieces.joined().isEmpty,
        let place = plains[next...].firstIndex(where: { Self.fillings(between: pieces, in: $0) != nil })
      else { return false }
      (places, next) = (places + [place], place + 1)
    }
    for (asked, place) in zip(gapped, places) {
      let (pieces, filled) = (front[asked].text.text.pieces(Self.writtenGap), back[place].text)
      let fillings = back[place].lead == nil ? nil : Self.fillings(between: pieces, in: filled.text)
      back[place].text =
        fillings.map { filled.replacing($0.map { ($0, filled.slice($0).adding(.cloze)) }) } ?? filled.adding(.focus)
      front[asked].text = front[asked].text.adding([.cloze, .blank])
    }
    return !gapped.isEmpty
  }

  /// Returns the byte ranges between the pieces. Nil unless the text is the pieces in order, with something between
  /// each and the next.
  private static func fillings(between pieces: [String], in text: String) -> [Range<Int>]? {
    guard pieces.count > 1, let last = pieces.last, text.begins(pieces[0]), text.ends(last) else { return nil }
    var (fillings, start) = ([Range<Int>](), pieces[0].utf8.count)
    for (number, piece) in pieces.enumerated().dropFirst() {
      guard start < text.utf8.count,
        let end = number == pieces.count - 1
          ? text.utf8.count - last.utf8.count : text.offset(of: piece, from: start + 1),
        end > start, text.withBytes({ end == $0.count || !UTF8.isContinuation($0[end]) })
      else { return nil }
      (fillings, start) = (fillings + [start..<end], end + piece.utf8.count)
    }
    return fillings
  }
}
