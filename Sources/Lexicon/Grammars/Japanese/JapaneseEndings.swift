import UnicodeText

/// The dictionary forms that a Japanese verb or adjective could have, by its ending alone.
enum JapaneseEndings {
  private static let afterStem: [String] = "ます ました ません ませんでした ましょう まして たい たかった たくない ながら なさい".words
  private static let afterNegative: [String] = "ない なかった なくて なければ ないで ず".words
  private static let afterTe: [String] = [""] + "いる いた います いました いません いない る ください".words
  private static let adjectiveEndings: [String] = "かった くない くなかった くて ければ く かったです くないです いです".words
  /// A row for each kind of godan verb: its last kana, then its stem, negative, imperative, volitional, past and て
  /// forms.
  private static let godan: [[String]] = """
    う い わ え お った って,く き か け こ いた いて,く き か け こ った って,ぐ ぎ が げ ご いだ いで,す し さ せ そ した して,\
    つ ち た て と った って,ぬ に な ね の んだ んで,ぶ び ば べ ぼ んだ んで,む み ま め も んだ んで,る り ら れ ろ った って
    """.pieces(",").map(\.words)

  private static let rules: [(ending: String, base: String, traits: Entry.Traits)] = {
    func verb(_ forms: [String], _ traits: Entry.Traits) -> [(String, String, Entry.Traits)] {
      let endings =
        afterStem.map { forms[1] + $0 } + afterNegative.map { forms[2] + $0 } + afterTe.map { forms[6] + $0 }
        + [forms[3] + "ば", forms[3] + "る", forms[4] + "う", forms[5], forms[5] + "ら"]
      return endings.map { ($0, forms[0], traits) }
    }
    return godan.flatMap { verb($0, .verb) } + verb(["る", "", "", "れ", "よ", "た", "て"], [.verb, .ichidan])
      + verb("する し し すれ しよ した して".words, .verb) + verb("くる き こ くれ こよ きた きて".words, .verb)
      + adjectiveEndings.map { ($0, "い", .adjective) }
  }()

  static func stems(of word: String) -> [(base: String, traits: Entry.Traits)] {
    rules.compactMap { ending, base, traits in
      guard word.ends(ending), case let form = word.dropLast(ending.count) + base, form.count > 1 else { return nil }
      return (String(form), traits)
    }
  }
}
