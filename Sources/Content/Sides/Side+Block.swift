import UnicodeText

extension Side {
  package struct Block: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
      case paragraph
      /// A line of a list, or an indented line. Wrapped lines hang under the end of `lead`, its indent and bullet.
      case item(lead: String)
      case code(language: String)
      case formula(source: String, isDisplayed: Bool)
      case table
      case media(Media)
      case rule, space
    }

    package var kind: Kind
    /// The block's stretch of the side's text.
    package var text: StyledText

    package init(_ kind: Kind, _ text: StyledText) { (self.kind, self.text) = (kind, text) }

    package var media: Media? { if case .media(let media) = kind { media } else { nil } }
    /// An item's indent and bullet. Empty for a paragraph, and nil for any other block.
    package var lead: String? { if case .item(let lead) = kind { lead } else { kind == .paragraph ? "" : nil } }
    package var isCode: Bool { if case .code = kind { true } else { false } }
    /// Whether the block only separates other blocks.
    package var isDivider: Bool { kind == .rule || kind == .space }

    /// Splits a paragraph or an item, so that the media which `standsAlone` accepts become blocks of their own.
    package func split(at standsAlone: (Media, TextStyle) -> Bool) -> [Block] {
      let anchors =
        lead == nil
        ? []
        : text.inlays.filter { inlay in inlay.media.map { standsAlone($0, text.slice(inlay.bytes).commonStyle) } == true
        }
      guard !anchors.isEmpty else { return [self] }
      var (blocks, start) = ([Block](), 0)
      for anchor in anchors + [Inlay(.rule, bytes: text.text.utf8.count..<text.text.utf8.count)] {
        let words = text.slice(start..<anchor.bytes.lowerBound)
        if !words.trimmed.isEmpty { blocks.append(start == 0 ? Block(kind, words) : Block(.paragraph, words.trimmed)) }
        if let media = anchor.media { blocks.append(Block(.media(media), text.slice(anchor.bytes))) }
        start = anchor.bytes.upperBound
      }
      return blocks
    }
  }
}

extension [Side.Block] {
  private static let longestLabel: Int = 60

  /// The blocks without the size that most of their words have. kuchi chooses the size of each part, so an author's
  /// sizes count only where they set some words apart.
  package var withoutDominantSize: [Side.Block] {
    let sizes: TextStyle = [.huge, .large, .small]
    guard contains(where: { $0.text.runs.contains { !$0.style.isDisjoint(with: sizes) } }) else { return self }
    let spans = flatMap(\.text.spans).filter { !$0.style.contains(.ornament) }
    func bytes(_ size: TextStyle) -> Int {
      spans.reduce(0) { $1.style.contains(size) ? $0 + $1.text.trimmed.utf8.count : $0 }
    }
    // A few small words beside large ones are their label.
    let isLabelled = bytes(.small) <= Self.longestLabel && bytes(.large) + bytes(.huge) > 0
    let candidates: [TextStyle] = isLabelled ? [.large, .huge] : [.small, .large, .huge]
    let usual = candidates.first { bytes($0) * 3 > bytes([]) * 2 } ?? []
    return map { block in
      Side.Block(block.kind, block.text.restyled { $0.subtracting(block.lead == nil ? sizes : usual) })
    }
  }

  /// The blocks with no divider at either end or beside another, and no space beside a picture, which has its own
  /// margin.
  package var tidied: [Side.Block] {
    var kept: [Side.Block] = []
    for block in self {
      if block.kind == .rule || block.media != nil, kept.last?.kind == .space { kept.removeLast() }
      let isIdle = kept.last.map { $0.isDivider || (block.kind == .space && $0.media != nil) } ?? true
      if !block.isDivider || !isIdle { kept.append(block) }
    }
    return kept.last?.isDivider == true ? kept.dropLast() : kept
  }
}
