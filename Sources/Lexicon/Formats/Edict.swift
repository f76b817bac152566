import Content
import Platform
import UnicodeText

/// The Japanese dictionary of Debian's `edict`: lines such as
/// `見る [みる] /(v1,vt) (1) to see/to look/(v1) (2) to try/(P)/`.
package enum Edict {
  package static let imprint: DictionaryInfo = DictionaryInfo(
    name: "EDICT", language: "ja", credit: "Electronic Dictionary Research and Development Group, CC BY-SA")

  /// The marks of a spelling or a reading that is seldom used.
  private static let irregular: Set<String> = Set("oK iK ok ik io rK sK rk sk".words)
  /// Marks that mean nothing to a card. `isMark` lists the capitalised ones.
  private static let otherMarks: Set<String> = Set(
    """
    ateji gikun vt vi hanaf unc hon hum pol fam col sl vulg derog abbr on-mim id yoji male fem chn sens joc \
    proverb poet m-sl net-sl form euph ksb hist comp math med food physics chem biol ling music baseb sumo shogi \
    sports law finc econ bus anat astron bot zool geol mil engr archit mahj go gramm quote litf
    """.words)

  package static func read(_ text: String, into sink: some EntrySink) throws {
    let lines = text.pieces("\n")
    var entries: [Entry] = []
    // The first line is the file's own title.
    for (number, line) in lines.enumerated().dropFirst() {
      if number % 2000 == 0 { try sink.report(progress: 0.5 * Double(number) / Double(lines.count)) }
      if let entry = entry(in: line) { entries.append(entry) }
    }
    for (number, (entry, count)) in zip(entries, compoundCounts(of: entries)).enumerated() {
      if number % 2000 == 0 { try sink.report(progress: 0.5 + 0.5 * Double(number) / Double(entries.count)) }
      var weighed = entry
      weighed.weight += Int(4 * log(Double(1 + count)))
      try sink.add(weighed)
      if let reading = entry.reading { try sink.add(form: reading, of: entry.word) }
    }
  }

  /// Returns, for each common word in kanji, how many other entries start or end with its spelling and reading. The
  /// file has no frequencies, and this count ranks 犬 above 戌.
  private static func compoundCounts(of entries: [Entry]) -> [Int] {
    let common = entries.indices.filter { entries[$0].weight >= Entry.common && entries[$0].reading != nil }
    let places = Dictionary(grouping: common) { Digest.number(entries[$0].word) }
    var counts = [Int](repeating: 0, count: entries.count)
    for case (let word, let reading?) in entries.lazy.map({ ($0.word, $0.reading) }) {
      // Kana and kanji take three bytes each.
      for length in stride(from: 3, to: min(word.utf8.count, 10), by: 3) {
        for place in places[Digest.number(word.slice(0..<length))] ?? []
        where reading.begins(entries[place].reading ?? "") { counts[place] += 1 }
        for place in places[Digest.number(word.slice(from: word.utf8.count - length))] ?? []
        where reading.ends(entries[place].reading ?? "") {
          counts[place] += 1
        }
      }
    }
    return counts
  }

  /// The traits of one of JMdict's marks, which Yomitan's dictionaries use too.
  static func traits(of mark: String) -> Entry.Traits? {
    switch mark {
    case "n", "pn", "num", "n-t": .noun
    case "n-adv": [.noun, .adverb]
    case "n-pr": [.noun, .name]
    case "suf", "ctr", "n-suf": .suffix
    case "pref", "n-pref": .prefix
    case "exp", "int", "conj", "prt", "aux", "cop": .phrase
    case "uk": .usuallyKana
    case "arch", "obs", "obsc", "rare", "dated", "Buddh", "X": .rare
    case "v1", "v1-s": [.verb, .ichidan]
    case "vs": .noun
    case "v", "vk", "vz", "vn", "vr", "vs-i", "vs-s", "vs-c": .verb
    case _ where mark.begins("v5") || mark.begins("v2") || mark.begins("v4"): .verb
    case "adj", "adj-i", "adj-ix", "adj-na", "adj-pn", "adj-f", "adj-t", "adj-nari", "adj-ku", "adj-shiku": .adjective
    case "adv", "adv-to": .adverb
    case "adj-no", "aux-v", "aux-adj": []
    default: nil
    }
  }

  private static func entry(in line: String) -> Entry? {
    guard let (head, body) = line.cut(at: " /") else { return nil }
    let spelt = head.cut(at: " [")
    var entry = Entry(spelt?.before ?? head, reading: spelt?.after.cut(at: "]")?.before, meanings: [])
    var senses: [(glosses: [String], traits: Entry.Traits)] = []
    for var gloss in body.pieces("/") where !gloss.isEmpty {
      var (found, isNumbered): (Entry.Traits, Bool) = ([], false)
      while let (inside, rest) = gloss.after("(")?.cut(at: ")"), case let marks = inside.pieces(","),
        marks.allSatisfy(isMark)
      {
        for mark in marks {
          found.formUnion(traits(of: mark) ?? [])
          isNumbered = isNumbered || Int(mark) != nil
          entry.weight += mark == "P" ? Entry.common : irregular.contains(mark) ? -Entry.common / 2 : 0
        }
        gloss = rest.trimmed
      }
      guard !gloss.isEmpty else { continue }
      if isNumbered || senses.isEmpty { senses.append(([], found)) }
      senses[senses.count - 1].glosses.append(withoutOrigin(gloss))
    }
    entry.meanings = senses.map { Entry.Meaning(Gloss.joining($0.glosses), $0.traits) }
    return entry
  }

  private static func isMark(_ text: String) -> Bool {
    traits(of: text) != nil || text == "P" || Int(text) != nil || irregular.contains(text) || otherMarks.contains(text)
      || ["MA", "Shinto", "Christn"].contains(text) || (text.utf8.count == 4 && text.ends("b:"))
  }

  /// Removes a trailing note on a loanword's origin, such as `(por:)` or `(wasei: salary man)`.
  private static func withoutOrigin(_ gloss: String) -> String {
    guard gloss.ends(")"), gloss.includes(":"), case let pieces = gloss.pieces(" ("), pieces.count > 1,
      let code = pieces[pieces.count - 1].cut(at: ":")?.before, code.utf8.count == 3 || code == "wasei"
    else { return gloss }
    return pieces.dropLast().joined(separator: " (")
  }
}
