import Content
import Learning
import Packing
import Platform
import UnicodeText

/// What a page of the index keeps of one card: all that no query looks at.
struct CardRecord {
  let challenge: Challenge
  let tags: [String]
  let origin: Origin

  static func pack(_ card: borrowing FlashCard, into packer: inout Packer) {
    packer.put(Int(card.origin.format.rawValue))
    pack(card.origin.span, into: &packer)
    packer.put(card.origin.repeats.count)
    for span in card.origin.repeats { pack(span, into: &packer) }
    packer.put(card.tags)
    packer.put(card.challenge.question)
    packer.put(optional: card.challenge.pronunciation)
    packer.put(card.challenge.answer)
    if card.challenge.hasDetails || !card.challenge.media.isEmpty {
      packer.put(detailsOf: card.challenge, in: Path.folder(of: card.origin.file))
    }
  }

  init(unpacking record: consuming Unpacker, of file: String) {
    let format = DeckFormat(rawValue: UInt8(clamping: record.number())) ?? .text
    var origin = Origin(file: file, format: format, span: Self.span(from: &record))
    for _ in 0..<record.count() { origin.repeats.append(Self.span(from: &record)) }
    self.origin = origin
    tags = record.texts()
    let question = record.styledText()
    let pronunciation = record.optionalText()
    var challenge = Challenge(question: question, pronunciation: pronunciation, answer: record.styledText())
    if !record.isAtEnd { record.readDetails(of: &challenge, in: Path.folder(of: file)) }
    self.challenge = challenge
  }

  /// Packs a span: its first line, then the number of further lines with a bit that says whether columns follow.
  private static func pack(_ span: SourceSpan, into packer: inout Packer) {
    packer.put(span.lines.lowerBound)
    packer.put((span.lines.count - 1) << 1 | (span.columns == nil ? 0 : 1))
    guard let columns = span.columns else { return }
    packer.put(columns.start)
    packer.put(columns.end)
  }

  private static func span(from record: inout Unpacker) -> SourceSpan {
    let first = Int(Int32(truncatingIfNeeded: record.number()))
    let rest = Int(UInt32(truncatingIfNeeded: record.number()))
    return SourceSpan(
      lines: first...first + rest >> 1, columns: rest & 1 == 0 ? nil : (record.number(), record.number()))
  }
}
