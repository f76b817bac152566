import Content
import Learning
import UnicodeText

/// Finding cards by their text.
extension Selection {
  /// About `limit` cards at most that have one of these texts as a side, going by their folded forms.
  package func cards(withSideAmong sides: [StyledText], isReversed: Bool, limit: Int) throws -> [FlashCard] {
    let wanted = Set(sides.map { Array(CardPage.folded($0).utf8) })
    // Most sides differ from all of these in their first three bytes, which is quicker to tell than by hashing them.
    var outlines = [Bool](repeating: false, count: 1 << 16)
    func outline(at start: Int, in text: UnsafeRawBufferPointer) -> Int {
      var (outline, index) = (0, start)
      while index < min(start + 3, text.count), text[index] != UInt8(ascii: "\n") {
        outline = (outline * 251 + Int(text[index])) & 0xFFFF
        index += 1
      }
      return outline
    }
    for side in wanted { side.withUnsafeBytes { outlines[outline(at: 0, in: $0)] = true } }
    func isWanted(at start: Int, in text: UnsafeRawBufferPointer) -> Bool {
      outlines[outline(at: start, in: text)]
        && wanted.contains(Array(text.dropFirst(start).prefix { $0 != UInt8(ascii: "\n") }))
    }
    var found: [CardHandle] = []
    for file in files where found.count < limit {
      try scanPages(of: file, columns: "search") { first, row in
        PageTexts(bytes: row.bytes(2)).forEachText { place, text in
          let answer = (text.firstIndex(of: UInt8(ascii: "\n")) ?? text.count) + 1
          if isWanted(at: 0, in: text) || isWanted(at: answer, in: text) {
            found.append(CardHandle(key: first + place, isReversed: isReversed))
          }
        }
        return found.count < limit
      }
    }
    return try cards(found)
  }

  /// How many of the members' cards have each tag.
  package func tagCounts() throws -> [String: Int] {
    var counts: [String: Int] = [:]
    for file in files {
      try scanPages(of: file, columns: "tags") { _, row in
        PageTexts(bytes: row.bytes(2)).forEachText { _, text in
          let tags = String(decoding: text, as: UTF8.self).words
          for tag in Self.joiningNumbers(in: tags) { counts[tag, default: 0] += 1 }
        }
        return true
      }
    }
    return counts
  }

  /// Joins each number to the tag before it, since the two tags of "Week 2" mean little apart.
  private static func joiningNumbers(in tags: [String]) -> [String] {
    var joined: [String] = []
    for tag in tags {
      if Int(tag) != nil, let last = joined.last, !last.contains(where: \.isNumber) {
        joined[joined.count - 1] += "_" + tag
      } else {
        joined.append(tag)
      }
    }
    return joined
  }
}
