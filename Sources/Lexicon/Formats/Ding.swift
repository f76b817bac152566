import Platform
import UnicodeText

/// The German dictionary of Debian's `trans-de-en`. A line has a sense, its forms and its examples, with bars between,
/// first in German and then in English: `Haus {n} | Häuser {pl} | frei Haus :: house | houses | carriage free`.
package enum Ding {
  /// One of the synonyms in a bar-separated part of a line.
  private struct Term {
    var word: String
    var mark: String
    var isReflexive: Bool
    /// Whether the term is labelled as belonging to one region, register or subject.
    var isNarrow: Bool
    /// Whether the term comes with a preposition, or with a remark on when it has this sense.
    var isQualified: Bool
  }

  package static let imprint: DictionaryInfo = DictionaryInfo(
    name: "Ding", language: "de", credit: "Frank Richter, TU Chemnitz, GPL")

  private static let articles: [String: String] = ["m": "der", "f": "die", "n": "das", "m,f": "der/die", "pl": "die"]
  private static let objects: Set<String> = Set("etw. jdn. jdm. jds. jd. etw jdn jdm".words)
  private static let subjects: Set<String> = Set("ich du er sie es wir ihr man sich am".words)
  private static let prepositions: Set<String> = Set(
    "an auf aus bei durch für gegen in mit nach über um unter von vor zu als".words)
  /// Labels that do not make a term narrow, and so do not lower its weight.
  private static let broadLabels: Set<String> = Set(
    "Dt. übtr. stud. school anat. soc. psych. cook. textil. zool. bot.".words)

  package static func read(_ text: String, into sink: some EntrySink) throws {
    let lines = text.pieces("\n").filter { !$0.begins("#") }
    var (entries, evidence): ([Entry], SenseEvidence) = ([], SenseEvidence())
    for (number, line) in lines.enumerated() {
      if number % 2000 == 0 { try sink.report(progress: 0.8 * Double(number) / Double(lines.count)) }
      guard let (left, right) = line.cut(at: " :: ") else { continue }
      let parts = Array(zip(left.pieces("|"), right.pieces("|")))
      for (german, english) in parts { evidence.note(german: german, english: english, line: number) }
      entries += try self.entries(in: parts, into: sink)
    }
    for (number, (entry, bonus)) in zip(entries, evidence.weights(of: entries)).enumerated() {
      if number % 5000 == 0 { try sink.report(progress: 0.85 + 0.15 * Double(number) / Double(entries.count)) }
      var weighed = entry
      weighed.weight += bonus
      try sink.add(weighed)
    }
  }

  /// Returns the entries of one line, and adds its inflected forms to `sink`. The first part gives entries, and so does
  /// any later part that names its own part of speech.
  private static func entries(in parts: [(String, String)], into sink: some EntrySink) throws -> [Entry] {
    var (entries, heads, start): ([Entry], [Term], Int) = ([], [], 0)
    for (place, (german, english)) in parts.enumerated() {
      let isVerb = heads.last.map { traits(of: $0).contains(.verb) } == true
      guard place - start <= 2 || german.includes("{") || (isVerb && german.utf8.count < 120) else { continue }
      let terms = terms(in: german)
      guard place == 0 || terms.contains(where: { !$0.mark.isEmpty && $0.mark != "pl" }) else {
        try addForms(terms, of: heads, distance: place - start, english: english, into: sink)
        continue
      }
      (heads, start) = (terms, place)
      let sense = sense(in: english)
      let standing = place > 0 ? -12 : Int(7 * log(Double(parts.count)))
      let isOdd = terms.last?.isNarrow == true || english.includes("[obs.]") || english.includes("[archaic]")
      for (rank, term) in terms.enumerated() where !term.word.isEmpty && term.word.words.count <= 3 && !sense.isEmpty {
        var traits = traits(of: term)
        if german.includes("[geogr.]") || german.includes("[name]") || term.mark.isEmpty,
          term.word.first?.isUppercase == true, sense.first?.isUppercase == true
        {
          traits.insert(.name)
        }
        let weight =
          standing - min(rank, 4) * 5 - (rank > 0 ? 4 : 0) - (term.isNarrow ? 14 : isOdd ? 7 : 0)
          - (term.isQualified ? 4 : 0) - (term.mark == "pl" ? 30 : term.mark == "adv" ? 6 : 0)
        entries.append(
          Entry(
            term.word, reading: (term.isReflexive ? "sich" : articles[term.mark]).map { "\($0) \(term.word)" },
            meanings: [Entry.Meaning(sense, traits)], weight: weight))
      }
    }
    return entries
  }

  /// Adds `terms` to `sink` as forms of `heads`. A form is paired with the headword at the same position in the list of
  /// synonyms, or by its first two letters if the lists differ in length.
  private static func addForms(
    _ terms: [Term], of heads: [Term], distance: Int, english: String, into sink: some EntrySink
  ) throws {
    for (place, term) in terms.enumerated() {
      let alike = heads.count == terms.count ? heads[place] : heads.first { $0.word.prefix(2) == term.word.prefix(2) }
      guard let head = alike ?? (heads.count == 1 ? heads.first : nil), !head.word.includes(" ") else { continue }
      let words = term.word.words.filter { word in
        !subjects.contains(word) && (!word.includes("/") || !word.pieces("/").allSatisfy(subjects.contains))
      }
      guard var form = words.first, form.first?.isLetter == true else { continue }
      let traits = traits(of: head)
      if traits.contains(.verb) {
        // `steht auf` is filed as `aufsteht`, which is how it ends a clause.
        if words.count == 2, head.word.begins(words[1]) { form = words[1] + form } else if words.count > 1 { continue }
        if form.ends("!") { form = String(form.dropLast()).lowercased() }
        guard form.first?.isLowercase == true, form.last?.isLetter == true else { continue }
      } else {
        let isCompared = ["more ", "most ", "er ", "st ", "worse"].contains(where: (english + " ").includes)
        guard words.count == 1,
          traits.contains(.noun) ? term.mark == "pl" && distance == 1 : distance <= 2 && isCompared
        else { continue }
      }
      if form != head.word { try sink.add(form: form, of: head.word) }
    }
  }

  private static func traits(of term: Term) -> Entry.Traits {
    switch term.mark {
    case "adj": .adjective
    case "adv": .adverb
    case "vt", "vi", "v", "vr": term.isReflexive ? [.verb, .reflexive] : .verb
    case "": []
    default: articles[term.mark] != nil || term.mark.includes(",") ? .noun : .phrase
    }
  }

  private static func terms(in part: String) -> [Term] {
    var terms = synonyms(in: part).map { text in
      var words = Gloss.removing("(){}[]<>", from: text).words.filter { !($0.begins("/") && $0.ends("/")) }

      let isReflexive = words.first == "sich" && words.count > 1
      func isObject(_ word: String) -> Bool {
        objects.contains(word) || (word.includes("./") && word.pieces("/").allSatisfy(objects.contains))
      }
      let governed = words.indices.filter {
        prepositions.contains(words[$0]) && words[safe: $0 + 1].map(isObject) == true
      }
      words = words.indices.filter { !isObject(words[$0]) && !governed.contains($0) }.map { words[$0] }
      let labels = Gloss.removing("()", from: text).pieces("[").dropFirst().compactMap { $0.cut(at: "]")?.before }
      let word = words.dropFirst(isReflexive ? 1 : 0).joined(separator: " ")
      return Term(
        word: labels.contains("alt") ? word.substituting("ß", "ss") : word,
        mark: text.cut(at: "{")?.after.cut(at: "}")?.before ?? "", isReflexive: isReflexive,
        isNarrow: !labels.allSatisfy(broadLabels.contains), isQualified: !governed.isEmpty || text.includes("("))
    }
    // A mark after the last of several verbs or adjectives applies to all of them.
    for place in terms.indices.dropLast().reversed()
    where terms[place].mark.isEmpty && terms[place].word.first?.isUppercase == terms[place + 1].word.first?.isUppercase
      && articles[terms[place + 1].mark] == nil
    { terms[place].mark = terms[place + 1].mark }
    return terms
  }

  private static func sense(in part: String) -> String {
    Gloss.joining(
      synonyms(in: part).compactMap { text in
        let words = Gloss.removing("{}[]<>", from: text).words.filter { !($0.begins("/") && $0.ends("/")) }
        return words.joined(separator: " ").substituting(" ()", "").substituting(" ,", ",").nonEmpty
      })
  }

  /// Splits a part at the semicolons that stand outside brackets.
  private static func synonyms(in part: String) -> [String] {
    var (pieces, start, depth): ([String], Int, Int) = ([], 0, 0)
    for (offset, byte) in part.utf8.enumerated() {
      switch Unicode.Scalar(byte) {
      case "(", "{", "[": depth += 1
      case ")", "}", "]": depth = max(0, depth - 1)
      case ";" where depth == 0:
        pieces.append(part.slice(start..<offset))
        start = offset + 1
      default: break
      }
    }
    return pieces + [part.slice(from: start)]
  }
}
