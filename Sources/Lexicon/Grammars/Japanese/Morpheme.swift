import Platform
import UnicodeText

/// What MeCab says of a piece of a Japanese sentence, in kuchi's terms.
final class Morpheme {
  enum Role {
    case word, name, number, punctuation
    /// A particle or an ending.
    case particle
    /// A verb or an adjective that is a word by itself, but only an auxiliary after て.
    case helper
    case prefix, suffix
  }

  private static let grammaticalNouns: Set<String> = ["の", "ん", "よう", "そう", "みたい", "もん"]

  let surface: String
  let base: String
  /// The readings of `surface` and of `base`, in hiragana. Both are empty for a word that MeCab does not know.
  let reading: String
  let baseReading: String
  let role: Role
  let traits: Entry.Traits
  let key: String

  init(_ token: MeCab.Token) {
    let features = token.features.pieces(",")
    let (part, kind, conjugation) = (features[0], features[safe: 1] ?? "", features[safe: 4] ?? "")
    surface = token.surface
    base = features[safe: 6].flatMap { $0 == "*" ? nil : $0 } ?? surface
    reading = features[safe: 7]?.hiragana ?? ""
    let shared = zip(surface, base).prefix(while: ==).count
    let stem = reading.dropLast(surface.count - shared)
    // The stem of 来る changes its sound.
    let spoken = conjugation.begins("カ変") ? "\(stem.dropLast())くる" : "\(stem)\(base.dropFirst(shared))"
    (baseReading, key) = (reading.isEmpty ? "" : spoken.hiragana, Entry.key(of: surface))
    let isJapanese = surface.unicodeScalars.contains { $0.script?.isJapanese == true }
    role =
      switch (part, kind) {
      case _ where !isJapanese: kind == "数" ? .number : .punctuation
      case ("記号", _): .punctuation
      case ("助詞", _), ("助動詞", _), ("フィラー", _), ("その他", _), ("動詞", "接尾"), ("形容詞", "接尾"), ("名詞", "特殊"): .particle
      case ("名詞", "非自立") where Self.grammaticalNouns.contains(base): .particle
      // MeCab takes a word that it does not know for a name, though it may be a new loan.
      case ("名詞", "固有名詞") where !reading.isEmpty: .name
      case ("名詞", "数"): .number
      case ("名詞", "接尾"): .suffix
      case ("接頭詞", _): .prefix
      case ("動詞", "非自立"), ("形容詞", "非自立"): .helper
      default: .word
      }
    traits =
      switch (part, kind) {
      case ("動詞", _): conjugation.begins("一段") ? [.verb, .ichidan] : .verb
      case ("形容詞", _), ("連体詞", _), ("名詞", "形容動詞語幹"): .adjective
      case ("副詞", _): .adverb
      case ("感動詞", _), ("接続詞", _): .phrase
      case ("接頭詞", _): .prefix
      case ("名詞", "接尾"): .suffix
      case ("名詞", "副詞可能"), ("名詞", "非自立"): [.noun, .adverb]
      case ("名詞", _): .noun
      default: []
      }
  }

  var isLoneKanji: Bool {
    (role == .word || role == .name) && traits == .noun && surface.utf8.count == 3 && surface.has(.han)
  }

  /// Whether this is a verb, or an adjective that changes its ending.
  var inflects: Bool { traits.contains(.verb) || (traits == .adjective && base.ends("い")) }
}
