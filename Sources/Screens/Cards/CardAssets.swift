import Content
import Learning
import Platform
import UnicodeText

/// What showing a card needs from outside it. It is fetched before a frame, so that laying out needs no file.
struct CardAssets {
  /// The most pictures that are loaded for one card. Further ones are shown as captions.
  private static let mostPictures: Int = 40

  private let id: CardID
  private let challenge: Challenge
  private let chosenLanguage: String
  /// The card's pictures whose files were found.
  private(set) var pictures: [Media: Picture] = [:]
  private(set) var missing: [Media] = []
  /// The language tag that decides the forms of the card's Han characters. Empty for a card without East Asian text.
  let language: String
  /// The question's text, if it is suitable for drawing in large characters.
  let headword: String?

  init(_ card: FlashCard, context: Context) {
    id = card.id
    challenge = card.challenge
    chosenLanguage = context.settings(for: card.deck).language
    for media in challenge.media.filter({ $0.kind == .picture }).uniqued().prefix(Self.mostPictures) {
      pictures[media] = context.library.media.picture(media)
      if pictures[media] == nil, !media.isOnWeb { missing.append(media) }
    }
    language = Self.language(of: card, chosen: chosenLanguage) { context.library.cards.languages(of: card) }
    headword = language.isEmpty ? nil : LargeText.headword(of: challenge)
  }

  func belong(to card: FlashCard) -> Bool { id == card.id }

  func areCurrent(for card: FlashCard, context: Context) -> Bool {
    id == card.id && challenge == card.challenge && chosenLanguage == context.settings(for: card.deck).language
  }

  private static func language(of card: FlashCard, chosen: String, ofFile: () -> Languages) -> String {
    let challenge = card.challenge
    let texts = [challenge.question.text, challenge.pronunciation ?? "", challenge.answer.text]
    let scripts = Set(
      (texts + challenge.extras.map(\.text.text)).flatMap { $0.unicodeScalars.prefix(500).compactMap(\.script) })
    guard scripts.contains(where: { $0.isJapanese || $0 == .hangul }) else { return "" }
    if let tag = tag(for: chosen) { return tag }
    if scripts.contains(where: \.isKana) { return "ja" }
    if scripts.contains(.hangul) { return "ko" }
    let file = ofFile()
    let named = [file.question, file.answer, file.isJapanese ? "ja" : nil, Languages.code(namedIn: card.deck)]
    return named.lazy.compactMap { $0.flatMap(tag) }.first ?? "zh-cn"
  }

  /// Returns fontconfig's tag for a language code; nil for a language that is not written with Han characters.
  private static func tag(for code: String) -> String? {
    let parts = code.lowercased().substituting("_", "-").pieces("-")
    switch parts[0] {
    case "ja", "ko": return parts[0]
    case "yue": return "zh-hk"
    case "zh", "cmn":
      return parts.contains("hk") ? "zh-hk" : parts.contains("tw") || parts.contains("hant") ? "zh-tw" : "zh-cn"
    default: return nil
    }
  }
}
