import Learning
import Platform
import UnicodeText

extension Context {
  /// Plays the card's own sound if it has one, and otherwise has it spoken.
  func pronounce(_ card: FlashCard, isRevealed: Bool) {
    let extras = card.challenge.extras
    let sides = (isRevealed ? [extras.answerMedia, extras.questionMedia] : [extras.questionMedia, extras.answerMedia])
    guard let sounds = sides.map({ $0.filter { $0.kind == .sound } }).first(where: { !$0.isEmpty }) else {
      let speech = Speech(
        card.challenge, isRevealed: isRevealed, language: library.settings(for: card.deck)[.language].nonEmpty)
      return requests.append(.speak(speech.text, language: speech.language))
    }
    let paths = sounds.compactMap(locate)
    if !paths.isEmpty { requests.append(.play(paths)) }
  }

  func openMedia(of card: FlashCard, isRevealed: Bool) {
    let extras = card.challenge.extras
    let media = isRevealed ? extras.answerMedia + extras.questionMedia : extras.questionMedia + extras.answerMedia
    guard let first = media.first(where: { $0.kind == .picture }) ?? media.first else {
      notice = "This card has no picture or sound."
      return
    }
    // A deck from elsewhere must not get the desktop to run a file by calling it a picture.
    let viewable = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "avif", "tif", "tiff", "heic", "pdf"]
    guard let path = locate(first) else { return }
    if first.kind == .sound || viewable.contains(Path.suffix(of: path)) {
      requests.append(.open(path))
    } else {
      notice = "\(first.name) is not a picture or a sound."
    }
  }

  private func locate(_ media: Media) -> String? {
    let path = library.locate(media)
    if path == nil { notice = "\(media.name) is missing." }
    return path
  }
}

/// What to have a speech synthesiser say for a card.
struct Speech: Equatable {
  private static let languages: [Script: String] = [
    .hiragana: "ja", .katakana: "ja", .han: "cmn", .hangul: "ko", .cyrillic: "ru", .greek: "el", .hebrew: "he",
    .arabic: "ar",
    .devanagari: "hi", .thai: "th",
  ]

  let text: String
  let language: String

  init(_ challenge: Challenge, isRevealed: Bool, language chosen: String?) {
    // The deck's language is that of its questions. Answer-first, saying one before the reveal would give it away.
    let isForeignSide = !challenge.isReversed || isRevealed
    let side = challenge.isReversed && isRevealed ? challenge.answer : challenge.question
    let (written, reading) = (
      side.text(without: [.ornament, .reading]), isForeignSide ? challenge.pronunciation ?? "" : ""
    )
    let hasKana = (side.text + reading).unicodeScalars.contains { $0.script?.isKana == true }
    language =
      (isForeignSide ? chosen : nil) ?? (hasKana ? "ja" : written.script.flatMap { Self.languages[$0] } ?? "en")
    guard language.begins("ja") else {
      text = written
      return
    }
    // espeak-ng cannot read kanji, and says the particle は as "ha", so a reading or romaji serves better.
    let kana = reading.pieces("·")[0].keeping { $0 != "(" && $0 != ")" }.trimmed
    let spelt = Kana.hiragana(fromRomaji: reading)
    text = kana.isKana ? kana : spelt.isKana ? spelt : side.readingText ?? written
  }
}
