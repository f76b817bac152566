import Content
import Learning
import Lexicon
import Platform
import UnicodeText
import Zip

/// Reads a file of any kind that can be mined, going by its content.
package enum MinedFile {
  package static let suffixes: Set<String> = Set("txt epub srt vtt ass ssa db md".words)

  /// Whether a file is a book, subtitles or a Kindle's words, and so cannot be a deck.
  package static func isOnlyForMining(_ path: String) -> Bool {
    guard Files.status(of: path).isRegular, let opening = try? Files.bytes(of: path, atMost: 4000) else { return false }
    if opening.starts(with: Archive.zipMagic) { return Book.recognizes(zip: path) }
    return ["srt", "vtt", "ass", "ssa", "epub"].contains(Path.suffix(of: path)) || Kindle.recognizes(path)
      || Subtitles.recognizes(String(decoding: opening, as: UTF8.self))
  }

  /// Reads a file for mining. The text's language is empty if none is given and its words do not tell.
  package static func read(_ path: String, language: String?, encoding: String?) throws -> SourceText {
    let status = Files.status(of: path)
    guard status.exists else { throw Failure("no such file; check the path", file: path) }
    guard status.isRegular else { throw Failure("is not a plain file; name one text", file: path) }
    let opening = try Files.bytes(of: path, atMost: 1000)
    var source: SourceText
    if opening.starts(with: Archive.zipMagic) {
      guard try Archive.names(in: path).contains("META-INF/container.xml") else { throw unreadable(path) }
      source = try Book.read(path)
    } else if status.size > InputLimits.minedBytes {
      throw tooLarge(path)
    } else if Kindle.recognizes(path) {
      source = try Kindle.read(path, language: language)
    } else if opening.starts(with: Kindle.magic) {
      throw Failure("is damaged, or no Kindle's vocab.db; copy it again", file: path)
    } else {
      let isWide = encoding != nil || opening.starts(with: [0xFF, 0xFE]) || opening.starts(with: [0xFE, 0xFF])
      guard isWide || !opening.contains(0), !opening.starts(with: "%PDF".utf8) else { throw unreadable(path) }
      source = read(text: try Files.text(of: path, encoding: encoding).text, path: path)
    }
    let all = source.sentences + source.picks.map(\.word)
    guard all.contains(where: { $0.script != nil && $0.script != .digit }) else {
      throw Failure("has no words in it", file: path)
    }
    source.language =
      language ?? source.language.nonEmpty
      ?? (source.picks.isEmpty ? LanguageGuess.language(of: all) : LanguageGuess.language(byScriptOf: all)) ?? ""
    return source
  }

  static func read(text marked: String, path: String) -> SourceText {
    let text = marked.after("\u{FEFF}") ?? marked
    guard !Subtitles.recognizes(text) else { return SourceText(path: path, sentences: Subtitles.sentences(in: text)) }
    return PlainText.read(text, path: path)
  }

  static func tooLarge(_ path: String) -> Failure {
    Failure("has more than \(byteSize(InputLimits.minedBytes)) of text; split it", file: path)
  }

  private static func unreadable(_ path: String) -> Failure {
    Failure("is no text, EPUB, subtitles or Kindle's vocab.db; save it as plain text", file: path)
  }
}
