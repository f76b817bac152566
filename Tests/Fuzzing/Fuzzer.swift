import Content
import DeckFiles
import Learning
import Lexicon
import Mining
import Platform
import Terminal
import UnicodeText

private struct Discarding: EntrySink {
  func add(_ entry: Entry) { _ = entry.meanings.map { Gloss.tidied($0.text) } }
  func add(form: String, of word: String) { _ = Entry.key(of: form) }
  func report(progress: Double) {}
}

/// By each kind of grammar, with no dictionary.
private func mine(_ source: SourceText) {
  _ = LanguageGuess.language(of: source.sentences)
  for language in ["ja", "de", "fr", "zh"] {
    let lexicon = Lexicon(language: language, dictionaries: [], dataFolders: [])
    guard let vocabulary = try? Concordance(of: source, in: lexicon).vocabulary(standing: { _, _ in .unknown }) else {
      continue
    }
    for place in vocabulary.words.indices { _ = vocabulary.example(of: place) }
  }
}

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
      _ = Reveal(question: challenge.question, answer: challenge.answer).entries.map(\.block).withoutDominantSize
      _ = challenge.question.uncovering(challenge.gapCount, from: challenge.answer)
    }
    for media in collector.deck.cards.flatMap(\.challenge.media) {
      _ = media.masks.map { $0.outline(width: 8, height: 8) }
    }
  case "M": mine(MinedFile.read(text: text, path: ""))
  case "B":
    let files = ["META-INF/container.xml": #"<r full-path="o/p"/>"#, "o/p": first, "a b.xhtml": second]
    _ = try? Book.read(files.mapValues { Array($0.utf8) }, path: "")
  case "D":
    try? Edict.read(text, into: Discarding())
    try? Ding.read(text, into: Discarding())
  case "I":
    let (index, body) = text.cut(at: "\n\n") ?? (text, text)
    _ = try? Dictd.read(index: index, text: Array(body.utf8), file: "", into: Discarding())
  case "S":
    let parts = bytes.split(separator: 0x0A, maxSplits: 2, omittingEmptySubsequences: false).map(Array.init) + [[], []]
    let settings = "StarDict's dict ifo file\n" + ["", "sametypesequence=th", "idxoffsetbits=64"][count % 3]
    let files = [".ifo": Array(settings.utf8), ".idx": parts[0], ".dict": parts[1], ".syn": parts[2]]
    try? StarDict(parts: files, file: "").read(into: Discarding())
  case "Y": try? Yomitan.read(bank: JSON(parsing: text), file: "", into: Discarding())
  case "L": _ = Labels.found(in: text)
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
