import Content
import UnicodeText

/// What the copy key takes from the side in sight: each block of code in turn, the answer's first, then all the text.
struct CardClipping {
  let text: String
  /// What to tell the learner.
  let notice: String

  /// `turn` counts the presses so far. Nil if the side has no text.
  init?(_ page: CardPage, turn: Int, key: String) {
    let answering = page.parts.filter { $0.role == .answer } + page.parts.filter { $0.role != .answer }
    let code = answering.flatMap(\.blocks).filter(\.isCode).map(\.text.wording)
    let blocks = page.parts.filter { $0.role != .caption && $0.role != .heading }.flatMap(\.blocks)
    let whole = blocks.filter { $0.media == nil }.map(Self.text).joined(separator: "\n").trimmed
    guard !whole.isEmpty else { return nil }
    let place = turn % (code.count + 1)
    // What is pasted into a shell must hold no control character that a card brought.
    text = (place < code.count ? code[place] : whole).keeping { !$0.isControl || $0 == "\n" || $0 == "\t" }
    let next = place + 1 < code.count ? "the next block" : "all the text"
    notice = place < code.count ? "Copied the code. Press \(key) again for \(next)." : "Copied the card's text."
  }

  private static func text(of block: Side.Block) -> String {
    block.isCode ? block.text.wording : block.text.wording.substituting("▏", "> ")
  }
}
