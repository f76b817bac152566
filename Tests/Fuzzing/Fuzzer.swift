import Content
import DeckFiles
import Learning
import Platform
import Terminal
import UnicodeText

/// libFuzzer's entry point. The first byte picks the parser, and the rest is its input.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard count > 1 else { return 0 }
  let bytes = Array(UnsafeBufferPointer(start: start + 1, count: count - 1))
  let text = String(decoding: bytes, as: UTF8.self)
  let (first, second) = text.cut(at: "\n") ?? (text, text)
  switch Unicode.Scalar(start[0]) {
  case "k":
    var decoder = InputDecoder()
    _ =
      decoder.decode(bytes[..<(count / 2)], at: 0) + decoder.flush(at: 1) + decoder.decode(bytes[(count / 2)...], at: 1)
  case "a": _ = AnswerJudge(Challenge("?", first)).verdict(on: second)
  case "q": _ = try? Search(text)
  case "l":
    var latex = LaTeX()
    _ = try? latex.text(of: text, as: count % 2 == 0 ? .prose : .inline)
  case "h": _ = try? HTMLText.render(text, isFront: count % 2 == 0).text.withoutFurigana
  case "w": _ = (try? MarkdownText.render(text).text).map { (HTMLText.html($0), MarkdownText.written($0)) }
  case "s": _ = MaskFile.masks(in: bytes)?.map { $0.outline(width: 8, height: 8) }
  case "p": _ = Protobuf(bytes).messages(1)
  case "n": _ = NumberFormat(first).text(for: Double(second) ?? 1234.5)
  case "x": try? XML.parse(bytes, file: "") { _ in }
  case "e": _ = EventRecord(line: text).map { CardHistory([$0.event]).schedule(using: MemoryModel()) }
  case "o": _ = ConfigFile(text: text)
  case "t":
    let type = NoteType(
      id: 0, name: "", isCloze: first.includes("{{G}}"), fields: ["F", "G"],
      templates: [NoteType.Template(name: "", question: first, answer: first)],
      css: first)
    var collector = CardCollector(format: .apkg, path: "")
    try? collector.add(
      AnkiNote(
        guid: "g", type: "", tags: [], fields: [second, "<img src=a>"], cards: [AnkiNote.Card(ordinal: 0, deck: "")]),
      renderedBy: NoteRenderer(type), span: SourceSpan(line: 1))
    for challenge in collector.deck.cards.map(\.challenge) {
      _ = Reveal(question: challenge.question, answer: challenge.answer).entries.map(\.block).inOwnSize
      _ = challenge.question.uncovering(challenge.gapCount, from: challenge.answer)
    }
    for media in collector.deck.cards.flatMap(\.challenge.media) {
      _ = media.masks.map { $0.outline(width: 8, height: 8) }
    }
  case "z": _ = try? OpenDocument.read(content: bytes, path: "", Reading())
  case "f":
    let options = ReadingOptions([.format: DeckFormat.names[Int(bytes[0]) % DeckFormat.names.count]])
    _ = try? DeckFile.read(text: second, path: "/nowhere/d", Reading(options))
  case "u":
    for format in DeckFormat.names {
      guard
        let file = try? ParsedFile(
          DeckFile.normalized(text), path: "/nowhere/d", Reading(ReadingOptions([.format: format])))
      else { continue }
      for place in file.notes.indices { _ = file.fields(at: place, ordinal: 0, wanting: Field.optional) }
    }
  case let letter:
    _ = try? DeckFile.read(
      text: text,
      path: "/nowhere/d." + (["m": "md", "c": "csv", "j": "json", "y": "yaml", "g": "org"][letter] ?? "txt"))
  }
  return 0
}
