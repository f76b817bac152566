import UnicodeText

/// How to have some words spoken: by the learner's own command, or else by espeak-ng or `say`.
struct Voice {
  /// Where a language's code is not its voice's name. The plain `cmn` reads tones as English numbers.
  private static let espeakVoices: [String: String] = [
    "zh": "cmn-latn-pinyin", "cmn": "cmn-latn-pinyin", "zh-hk": "yue", "en-us": "en-us", "en-gb": "en-gb",
    "pt-br": "pt-br", "es-mx": "es-419", "es-us": "es-419", "fr-be": "fr-be", "fr-ch": "fr-ch", "no": "nb",
  ]
  private static let longest: Int = 1000

  let text: String
  /// A deck may name it, and it goes into a shell command, so it has only the characters of a language's tag.
  private let language: String

  init(_ text: String, language: String) {
    self.text = String(text.prefix(Self.longest)).pieces("\n").map(\.printable).joined(separator: "\n").trimmed.nfc
    let tag = language.lowercased().substituting("_", "-").filter {
      $0.isASCII && ($0.isLetter || $0.isNumber || "-+".contains($0))
    }
    self.language = String(tag.drop { !$0.isLetter })
  }

  /// The lines that espeak-ng can speak. It would say "Chinese letter" for each kanji, so it gets no line that has any.
  private var linesForEspeak: [String] {
    language.begins("ja") ? text.pieces("\n").filter { !$0.has(.han) }.map(Self.withParticlesAsSaid) : text.pieces("\n")
  }
  var isBeyondEspeak: Bool { linesForEspeak.isEmpty }

  var usualCommands: [[String]] {
    let espeak = ["espeak-ng", "-v", espeakVoice, "-s", "140", "--", linesForEspeak.joined(separator: ". ")]
    return (isBeyondEspeak ? [] : [espeak]) + [
      ["say", "--", text.substituting("\n", ". ")]
    ]
  }

  /// The setting is a shell command, as `$EDITOR` is, so that it can be a pipeline. The text is no part of it.
  func arguments(of command: String) -> [String] { ["/bin/sh", "-c", command.substituting("{language}", language)] }

  /// In kana with spaces, は and へ at the end of a word are the particles "wa" and "e", which espeak-ng does not know.
  private static func withParticlesAsSaid(_ line: String) -> String {
    let words = line.substituting("、", " 、 ").pieces(" ")
    let said = words.enumerated().map { place, word -> String in
      guard place < words.count - 1, word != "はは", place > 0 || word.count > 1 else { return word }
      return word.ends("は") ? word.dropLast() + "わ" : word.ends("へ") ? word.dropLast() + "え" : word
    }
    return said.joined(separator: " ").substituting(" 、 ", "、")
  }

  /// A country that espeak-ng has no voice for is left out. Any other name is taken for one of its voices.
  private var espeakVoice: String {
    let parts = language.pieces("-")
    let isLocale = parts.count == 1 || parts[0] == "zh" || (parts.count == 2 && parts[1].count == 2)
    return Self.espeakVoices[language] ?? (isLocale ? Self.espeakVoices[parts[0]] ?? parts[0] : language)
  }
}
